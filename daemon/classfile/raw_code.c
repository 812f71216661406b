#include "classfile/raw_code.h"

#include "base/text.h"
#include "classfile/attribute.h"

enum { VERSION_45_3 = 45 << 16 | 3, CODE_SIZE_LIMIT = 65535, HANDLER_SIZE = 8 };

// Before version 45.3 the three sizes were half as wide, but JVMs since 14 expect them in full even
// there. In the full layout, bytes 4 and 5 are the upper half of the code's length, and so zero.
static bool has_narrow_sizes(const Member *method) {
  Bytes content = method->code->content;
  return method->owner->version < VERSION_45_3 && content.size > 5 &&
         (content.data[4] || content.data[5]);
}

CodeSections raw_code_open(const Member *method, Error *fault) {
  fault->kind = 0;
  Cursor in = {method->code->content, "Code", (ConstantPool *)method->owner->pool, fault};
  bool narrow = has_narrow_sizes(method);
  CodeSections sections;
  sections.max_stack = narrow ? cursor_u1(&in) : cursor_u2(&in);
  sections.max_locals = narrow ? cursor_u1(&in) : cursor_u2(&in);
  uint32_t size = narrow ? cursor_u2(&in) : cursor_u4(&in);
  if (!size || size > CODE_SIZE_LIMIT)
    cursor_fail(&in, "illegal code length %u", size);
  sections.instructions = cursor_on(&in, cursor_bytes(&in, size), "instruction");
  Bytes handlers = cursor_bytes(&in, HANDLER_SIZE * (size_t)cursor_u2(&in));
  sections.handlers = cursor_on(&in, handlers, "exception table");
  sections.attributes = in;
  return sections;
}

static uint32_t lower_line(Cursor *table, uint32_t lowest) {
  for (uint32_t left = cursor_u2(table); left && cursor_ok(table); left--) {
    cursor_u2(table);
    uint32_t line = cursor_u2(table);
    if (line && (!lowest || line < lowest))
      lowest = line;
  }
  return lowest;
}

uint32_t raw_code_lowest_line(const Member *method) {
  Error ignored;
  Cursor in = raw_code_open(method, &ignored).attributes;
  uint32_t lowest = 0;
  for (uint32_t left = cursor_u2(&in); left && cursor_ok(&in); left--) {
    Attribute attribute = attribute_next(&in);
    if (text_equal(attribute.name, "LineNumberTable"))
      lowest = lower_line(&attribute.content, lowest);
  }
  return lowest;
}
