#include "classfile/classfile.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "classfile/attribute.h"
#include "classfile/constant.h"

#define MAGIC 0xCAFEBABEU

enum {
  OLDEST_MAJOR = 45,
  NEWEST_MAJOR = 69,
  MAJOR_BEFORE_JAVA = 44, // Java N has this major version plus N.
  JAVA_6_MAJOR = 50,
  JAVA_7_MAJOR = 51,
  ACC_SUPER = 0x0020,
  SMALLEST_MEMBER_SIZE = 8,
};

static void read_version(Cursor *in, Class *class) {
  if (cursor_u4(in) != MAGIC)
    cursor_fail(in, "not a class file: bad magic number");
  uint32_t minor = cursor_u2(in);
  uint32_t major = cursor_u2(in);
  if (major < OLDEST_MAJOR)
    cursor_fail(in, "illegal class file version %u.%u", major, minor);
  if (major > NEWEST_MAJOR)
    cursor_fail(in, "class file version %u (Java %u) is newer than the supported %d (Java %d)",
                major, major - MAJOR_BEFORE_JAVA, NEWEST_MAJOR, NEWEST_MAJOR - MAJOR_BEFORE_JAVA);
  class->version = major << 16 | minor;
}

static void read_header(Cursor *in, Class *class) {
  uint32_t flags = cursor_u2(in) & ~(uint32_t)ACC_SUPER;
  // The JVM supplies the flag that old compilers left out.
  if (flags & ACC_INTERFACE && class->version >> 16 < JAVA_6_MAJOR)
    flags |= ACC_ABSTRACT;
  class->declaration.flags = flags;
  class->name = pool_class(in, cursor_u2(in), SYNTAX_CLASS_NAME);
  uint32_t super = cursor_u2(in);
  if (super)
    class->super = pool_class(in, super, SYNTAX_CLASS_NAME);
  else if (!(flags & ACC_MODULE) && !text_equal(class->name, "java/lang/Object"))
    cursor_fail(in, "class '%s' has no superclass", class->name);
  pool_read_classes(in, &class->interfaces);
  if (text_equal(class->super, class->name) || text_list_has(&class->interfaces, class->name))
    cursor_fail(in, "class '%s' is its own supertype", class->name);
}

static void read_field(Cursor *in, Class *class, Member *field) {
  field->declaration.flags = cursor_u2(in);
  field->name = pool_text(in, cursor_u2(in), SYNTAX_FIELD_NAME);
  field->descriptor = pool_text(in, cursor_u2(in), SYNTAX_FIELD_DESCRIPTOR);
  attributes_read_member(in, class, field);
}

static void read_method(Cursor *in, Class *class, Member *method) {
  method->declaration.flags = cursor_u2(in);
  method->name = pool_text(in, cursor_u2(in), SYNTAX_METHOD_NAME);
  method->descriptor = pool_text(in, cursor_u2(in), SYNTAX_METHOD_DESCRIPTOR);
  // Before Java 7 the JVM ignored the flags of a class initialiser.
  if (member_is_class_initialiser(method) && class->version >> 16 < JAVA_7_MAJOR)
    method->declaration.flags = ACC_STATIC;
  attributes_read_member(in, class, method);
  bool needs_code = !member_has(method, ACC_ABSTRACT | ACC_NATIVE);
  if (needs_code != (method->code != NULL))
    cursor_fail(in, "method '%s%s' %s", method->name, method->descriptor,
                needs_code ? "has no code" : "is abstract or native but has code");
}

static int compare_members(const void *left, const void *right) {
  const Member *a = *(const Member *const *)left, *b = *(const Member *const *)right;
  int order = strcmp(a->name, b->name);
  return order ? order : strcmp(a->descriptor, b->descriptor);
}

static void check_distinct(Cursor *in, const MemberList *members) {
  const Member **sorted = ARENA_ARRAY(in->pool->arena, const Member *, members->count);
  for (size_t i = 0; i < members->count; i++)
    sorted[i] = &members->items[i];
  qsort((void *)sorted, members->count, sizeof(const Member *), compare_members);
  for (size_t i = 1; i < members->count; i++)
    if (compare_members((const void *)&sorted[i - 1], (const void *)&sorted[i]) == 0)
      cursor_fail(in, "duplicate member '%s %s'", sorted[i]->name, sorted[i]->descriptor);
}

static void read_members(Cursor *in, Class *class, MemberList *members,
                         void (*read_member)(Cursor *, Class *, Member *)) {
  uint32_t count = cursor_u2(in);
  if (count > in->rest.size / SMALLEST_MEMBER_SIZE) {
    cursor_fail(in, "truncated class file");
    return;
  }
  members->items = ARENA_ARRAY(in->pool->arena, Member, count);
  members->capacity = count;
  for (uint32_t left = count; left && cursor_ok(in); left--) {
    Member *member = &members->items[members->count++];
    member->owner = class;
    read_member(in, class, member);
  }
  check_distinct(in, members);
}

bool classfile_read(Bytes bytes, Arena *arena, const Class **out, Error *err) {
  Error fault = {0};
  Cursor in = {.rest = bytes, .subject = "class file", .fault = &fault};
  Class *class = ARENA_NEW(arena, Class);
  class->origin = ORIGIN_CLASS_FILE;
  read_version(&in, class);
  pool_read(&in, arena);
  class->pool = in.pool;
  read_header(&in, class);
  read_members(&in, class, &class->fields, read_field);
  read_members(&in, class, &class->methods, read_method);
  attributes_read_class(&in, class);
  cursor_end(&in);
  if (cursor_ok(&in))
    *out = class;
  else
    *err = fault;
  return cursor_ok(&in);
}

static bool check_method(const Member *method, Error *err) {
  Arena *arena = arena_new();
  const Code *code;
  bool ok = code_decode(method, arena, &code, err);
  arena_free(arena);
  return ok;
}

bool classfile_check_code(const Class *class, Error *err) {
  LIST_EACH (method, class->methods)
    if (method->code && !check_method(method, err))
      return false;
  Error fault = {0};
  Cursor in = {.pool = (ConstantPool *)class->pool, .fault = &fault};
  constant_check_all(&in);
  if (!cursor_ok(&in))
    *err = fault;
  return cursor_ok(&in);
}

bool classfile_has_text(const Class *class, const char *text) {
  return pool_has_text(class->pool, text);
}

bool classfile_only_metadata_differs(const Class *old, const Class *new) {
  return old->pool->kotlin_metadata != new->pool->kotlin_metadata &&
         old->pool->other_annotations == new->pool->other_annotations;
}

bool classfile_has_fragment(const Class *class, const char *text) {
  Bytes pool = class->pool->bytes, wanted = bytes_of_text(text);
  return !syntax_is_modified_utf8(wanted) || memmem(pool.data, pool.size, wanted.data, wanted.size);
}
