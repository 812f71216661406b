#include "assembler.h"

#include "model/class.h"

static void add(Buffer *buffer, Bytes bytes) {
  buffer_add(buffer, bytes.data, bytes.size);
}

static void add_section(Buffer *buffer, const Section *section) {
  add(buffer, BYTES(U2(section->count)));
  add(buffer, buffer_bytes(&section->bytes));
}

Assembler *assembler_new(Arena *arena, uint32_t major, uint32_t minor) {
  Assembler *file = ARENA_NEW(arena, Assembler);
  Section empty = {.bytes.arena = arena};
  file->pool = file->fields = file->methods = file->attributes = empty;
  file->handlers = file->code_attributes = empty;
  file->arena = arena;
  file->version = major << 16 | minor;
  file->flags = ACC_PUBLIC;
  file->pool.count = 1;
  file->self = assemble_named(file, TAG_CLASS, "T");
  file->super = assemble_named(file, TAG_CLASS, "java/lang/Object");
  return file;
}

void section_add(Section *section, Bytes entry) {
  add(&section->bytes, entry);
  section->count++;
}

uint32_t assemble_constant(Assembler *file, Tag tag, Bytes content) {
  add(&file->pool.bytes, BYTES((uint8_t)tag));
  section_add(&file->pool, content);
  return file->pool.count - 1;
}

uint32_t assemble_text(Assembler *file, const char *text) {
  Bytes bytes = bytes_of_text(text);
  uint32_t index = assemble_constant(file, TAG_UTF8, BYTES(U2(bytes.size)));
  add(&file->pool.bytes, bytes);
  return index;
}

uint32_t assemble_named(Assembler *file, Tag tag, const char *text) {
  uint32_t index = assemble_text(file, text);
  return assemble_constant(file, tag, BYTES(U2(index)));
}

uint32_t assemble_reference(Assembler *file, Tag tag, uint32_t first, const char *name,
                            const char *descriptor) {
  uint32_t name_index = assemble_text(file, name);
  uint32_t type_index = assemble_text(file, descriptor);
  uint32_t pair = assemble_constant(file, TAG_NAME_AND_TYPE, BYTES(U2(name_index), U2(type_index)));
  return assemble_constant(file, tag, BYTES(U2(first), U2(pair)));
}

void assemble_attribute(Assembler *file, Section *to, const char *name, Bytes content) {
  uint32_t index = assemble_text(file, name);
  section_add(to, BYTES(U2(index), U4(content.size)));
  add(&to->bytes, content);
}

void assemble_member(Assembler *file, uint32_t flags, const char *name, const char *descriptor,
                     const char *attribute, Bytes content) {
  Section *members = *descriptor == '(' ? &file->methods : &file->fields;
  uint32_t name_index = assemble_text(file, name);
  uint32_t type_index = assemble_text(file, descriptor);
  section_add(members, BYTES(U2(flags), U2(name_index), U2(type_index)));
  Section attributes = {.bytes.arena = file->arena};
  if (attribute)
    assemble_attribute(file, &attributes, attribute, content);
  add_section(&members->bytes, &attributes);
}

void assemble_run(Assembler *file, Bytes instructions) {
  Buffer code = {.arena = file->arena};
  add(&code, BYTES(U2(2), U2(4), U4(instructions.size)));
  add(&code, instructions);
  add_section(&code, &file->handlers);
  add_section(&code, &file->code_attributes);
  assemble_member(file, ACC_STATIC, "run", "()V", "Code", buffer_bytes(&code));
}

Bytes assemble(Assembler *file) {
  Buffer out = {.arena = file->arena};
  add(&out, BYTES(U4(0xCAFEBABE), U2(file->version), U2(file->version >> 16)));
  add_section(&out, &file->pool);
  add(&out, BYTES(U2(file->flags), U2(file->self), U2(file->super), U2(0)));
  add_section(&out, &file->fields);
  add_section(&out, &file->methods);
  add_section(&out, &file->attributes);
  return bytes_copy(file->arena, out.data, out.size);
}
