#include "bytecode.h"

#include <string.h>

#include "base/file.h"
#include "base/table.h"
#include "base/text.h"
#include "classfile/opcodes.h"
#include "java.h"
#include "model/class.h"

enum { POOL_UTF8 = 1, POOL_CLASS = 7, POOL_FIELD = 9, POOL_METHOD = 10, POOL_NAME_AND_TYPE = 12 };
enum { JAVA_8 = 52, SUPER_FLAG = 0x20, MAX_STACK = 5, SAME_FRAME_EXTENDED = 251 };

typedef struct Writer {
  Model *model;
  uint32_t class;
  Arena *arena;
  Table pool; // The keys are the entries, as the class file has them.
  Buffer fields, methods;
  uint32_t field_count, method_count;
} Writer;

// A method's code while it is written.
typedef struct Body {
  Buffer code;
  uint32_t line;
  uint32_t target; // Of its jump, where the next line starts; or 0.
} Body;

static void put(Buffer *out, uint32_t value, int size) {
  while (size-- > 0)
    buffer_add(out, &(uint8_t){(uint8_t)(value >> 8 * size)}, 1);
}

static uint32_t enter(Writer *writer, const Buffer *entry) {
  return table_number(writer->arena, &writer->pool, buffer_bytes(entry)) + 1;
}

static uint32_t pool_text(Writer *writer, const char *text) {
  Buffer entry = {.arena = writer->arena};
  put(&entry, POOL_UTF8, 1);
  put(&entry, (uint32_t)strlen(text), 2);
  buffer_add(&entry, text, strlen(text));
  return enter(writer, &entry);
}

// `second` is 0 for an entry with one part.
static uint32_t pool_entry(Writer *writer, uint32_t tag, uint32_t first, uint32_t second) {
  Buffer entry = {.arena = writer->arena};
  put(&entry, tag, 1);
  put(&entry, first, 2);
  put(&entry, second, second ? 2 : 0);
  return enter(writer, &entry);
}

static uint32_t pool_class(Writer *writer, const char *name) {
  return pool_entry(writer, POOL_CLASS, pool_text(writer, name), 0);
}

static void emit(Body *body, uint32_t opcode, uint32_t operand, int operand_size) {
  put(&body->code, opcode, 1);
  put(&body->code, operand, operand_size);
}

static void emit_member(Writer *writer, Body *body, uint32_t opcode, const char *owner,
                        const char *name, const char *descriptor) {
  uint32_t class = pool_class(writer, owner), text = pool_text(writer, name);
  uint32_t pair = pool_entry(writer, POOL_NAME_AND_TYPE, text, pool_text(writer, descriptor));
  emit(body, opcode, pool_entry(writer, *descriptor == '(' ? POOL_METHOD : POOL_FIELD, class, pair),
       2);
}

// In a test there is no argument to add the shift to.
static void emit_call(Writer *writer, Body *body, Call call, bool has_argument) {
  uint32_t class = call.method / SLOTS, slot = call.method % SLOTS;
  const char *owner = writer->model->names[class];
  bool is_static = model_role(writer->model, class) == ROLE_UTILITY;
  if (!is_static) {
    emit(body, OP_NEW, pool_class(writer, owner), 2);
    emit(body, OP_DUP, 0, 0);
    emit_member(writer, body, OP_INVOKESPECIAL, owner, "<init>", "()V");
  }
  emit(body, OP_BIPUSH, call.shift, 1);
  if (has_argument) {
    emit(body, OP_ILOAD, 1, 1);
    emit(body, OP_IADD, 0, 0);
  }
  emit_member(writer, body, is_static ? OP_INVOKESTATIC : OP_INVOKEVIRTUAL, owner,
              slot == STEP ? "apply" : model_slot_name(slot), "(I)I");
}

static void put_attribute(Writer *writer, Buffer *out, const char *name, const Buffer *content) {
  put(out, pool_text(writer, name), 2);
  put(out, (uint32_t)content->size, 4);
  buffer_add(out, content->data, content->size);
}

static void put_code(Writer *writer, Buffer *out, const Body *body) {
  Buffer code = {.arena = writer->arena}, lines = code, frames = code;
  put(&code, MAX_STACK, 2);
  put(&code, 2, 2);
  put(&code, (uint32_t)body->code.size, 4);
  buffer_add(&code, body->code.data, body->code.size);
  put(&code, 0, 2);
  put(&code, body->target ? 2 : 1, 2);
  put(&lines, body->target ? 2 : 1, 2);
  put(&lines, body->line, 4);
  put(&lines, body->target << 16 | (body->line + 1), body->target ? 4 : 0);
  put_attribute(writer, &code, "LineNumberTable", &lines);
  put(&frames, 1, 2);
  put(&frames, SAME_FRAME_EXTENDED << 16 | body->target, 3);
  if (body->target)
    put_attribute(writer, &code, "StackMapTable", &frames);
  put_attribute(writer, out, "Code", &code);
}

static void put_heading(Writer *writer, Buffer *out, uint32_t flags, const char *name,
                        const char *descriptor, uint32_t attribute_count) {
  put(out, flags, 2);
  put(out, pool_text(writer, name), 2);
  put(out, pool_text(writer, descriptor), 2);
  put(out, attribute_count, 2);
  ++*(out == &writer->fields ? &writer->field_count : &writer->method_count);
}

static void add_method(Writer *writer, uint32_t flags, const char *name, const char *descriptor,
                       const Body *body) {
  put_heading(writer, &writer->methods, flags, name, descriptor, 1);
  put_code(writer, &writer->methods, body);
}

static void emit_branch(Writer *writer, Body *body, Branch *branch, bool is_static) {
  branch->start = (uint16_t)body->code.size;
  emit(body, is_static ? OP_ILOAD : OP_ALOAD, 0, 1);
  if (!is_static)
    emit_member(writer, body, OP_GETFIELD, writer->model->names[writer->class], "bias", "I");
  for (unsigned i = 0; i < branch->call_count; i++) {
    emit_call(writer, body, branch->calls[i], true);
    emit(body, OP_IADD, 0, 0);
  }
  emit(body, OP_SIPUSH, branch->constant, 2);
  emit(body, OP_IADD, 0, 0);
  emit(body, OP_IRETURN, 0, 0);
  branch->end = (uint16_t)body->code.size;
}

static void add_operation(Writer *writer, uint32_t slot) {
  Method *method = &writer->model->methods[writer->class * SLOTS + slot];
  bool is_static = model_role(writer->model, writer->class) == ROLE_UTILITY;
  Body body = {{.arena = writer->arena}, FIRST_METHOD_LINE + slot * LINES_PER_METHOD + 1, 0};
  emit(&body, OP_ILOAD, !is_static, 1);
  emit(&body, OP_BIPUSH, 7, 1);
  emit(&body, OP_IAND, 0, 0);
  emit(&body, OP_BIPUSH, method->residue, 1);
  size_t jump = body.code.size;
  emit(&body, OP_IF_ICMPNE, 0, 2);
  emit_branch(writer, &body, &method->branches[BRANCH_RARE], is_static);
  body.target = (uint32_t)body.code.size;
  body.code.data[jump + 2] = (uint8_t)(body.target - jump);
  emit_branch(writer, &body, &method->branches[BRANCH_COMMON], is_static);
  add_method(writer, ACC_PUBLIC | (is_static ? ACC_STATIC : 0), model_slot_name(slot), "(I)I",
             &body);
}

static void add_test(Writer *writer, uint32_t place) {
  uint32_t test = (writer->class - writer->model->main_count) * TESTS_PER_CLASS + place;
  Body body = {{.arena = writer->arena}, FIRST_METHOD_LINE + place * LINES_PER_METHOD + 2, 0};
  for (unsigned i = 0; i < writer->model->tests[test].call_count; i++) {
    emit_call(writer, &body, writer->model->tests[test].calls[i], false);
    emit(&body, OP_POP, 0, 0);
  }
  emit(&body, OP_RETURN, 0, 0);
  put_heading(writer, &writer->methods, ACC_PUBLIC, model_test_method(test, writer->arena), "()V",
              2);
  put_code(writer, &writer->methods, &body);
  Buffer annotations = {.arena = writer->arena};
  put(&annotations, 1, 2);
  put(&annotations, pool_text(writer, "Lorg/junit/jupiter/api/Test;"), 2);
  put(&annotations, 0, 2);
  put_attribute(writer, &writer->methods, "RuntimeVisibleAnnotations", &annotations);
}

static void add_constructor(Writer *writer, const char *super) {
  const char *name = writer->model->names[writer->class];
  Role role = model_role(writer->model, writer->class);
  Body body = {{.arena = writer->arena}, 3, 0};
  emit(&body, OP_ALOAD, 0, 1);
  emit_member(writer, &body, OP_INVOKESPECIAL, super, "<init>", "()V");
  if (role == ROLE_HEIR || role == ROLE_PLAIN) {
    put_heading(writer, &writer->fields, ACC_PRIVATE, "bias", "I", 0);
    emit(&body, OP_ALOAD, 0, 1);
    if (model_has_initialiser(writer->model, writer->class))
      emit_member(writer, &body, OP_GETSTATIC, name, "limit", "I");
    else
      emit(&body, OP_BIPUSH, 7, 1);
    emit_member(writer, &body, OP_PUTFIELD, name, "bias", "I");
  }
  emit(&body, OP_RETURN, 0, 0);
  add_method(writer, ACC_PUBLIC, "<init>", "()V", &body);
}

static void add_initialiser(Writer *writer) {
  Body body = {{.arena = writer->arena}, 4, 0};
  put_heading(writer, &writer->fields, ACC_PRIVATE | ACC_STATIC, "limit", "I", 0);
  emit(&body, OP_BIPUSH, 7, 1);
  emit_member(writer, &body, OP_PUTSTATIC, writer->model->names[writer->class], "limit", "I");
  emit(&body, OP_RETURN, 0, 0);
  add_method(writer, ACC_STATIC, "<clinit>", "()V", &body);
}

static void add_template(Writer *writer) {
  Body body = {{.arena = writer->arena}, FIRST_METHOD_LINE + 1, 0};
  emit(&body, OP_ALOAD, 0, 1);
  emit(&body, OP_ILOAD, 1, 1);
  emit_member(writer, &body, OP_INVOKEVIRTUAL, writer->model->names[writer->class], "step", "(I)I");
  emit(&body, OP_IRETURN, 0, 0);
  add_method(writer, ACC_PUBLIC, "apply", "(I)I", &body);
  put_heading(writer, &writer->methods, ACC_PUBLIC | ACC_ABSTRACT, "step", "(I)I", 0);
}

// All that follows the constant pool, which it fills.
static Buffer write_declarations(Writer *writer) {
  const Model *model = writer->model;
  Role role = model_role(model, writer->class);
  const char *name = model->names[writer->class];
  const char *super =
      role == ROLE_HEIR ? model->names[model_base_of(writer->class)] : "java/lang/Object";
  if (model_has_initialiser(model, writer->class))
    add_initialiser(writer);
  add_constructor(writer, super);
  if (role == ROLE_BASE)
    add_template(writer);
  for (uint32_t slot = 0; slot < model_slot_count(model, writer->class); slot++)
    add_operation(writer, slot);
  for (uint32_t place = 0; role == ROLE_TEST && place < TESTS_PER_CLASS; place++)
    add_test(writer, place);

  Buffer out = {.arena = writer->arena}, source = out;
  put(&out, ACC_PUBLIC | SUPER_FLAG | (role == ROLE_BASE ? ACC_ABSTRACT : 0), 2);
  put(&out, pool_class(writer, name), 2);
  put(&out, pool_class(writer, super), 2);
  put(&out, 0, 2);
  put(&out, writer->field_count, 2);
  buffer_add(&out, writer->fields.data, writer->fields.size);
  put(&out, writer->method_count, 2);
  buffer_add(&out, writer->methods.data, writer->methods.size);
  put(&out, 1, 2);
  put(&source, pool_text(writer, text_format(writer->arena, "%s.java", path_name(name))), 2);
  put_attribute(writer, &out, "SourceFile", &source);
  return out;
}

Bytes bytecode_of(Model *model, uint32_t class, Arena *arena) {
  Writer writer = {model, class, arena, .fields.arena = arena, .methods.arena = arena};
  Buffer declarations = write_declarations(&writer), out = {.arena = arena};
  put(&out, 0xCAFEBABE, 4);
  put(&out, JAVA_8, 4);
  put(&out, (uint32_t)writer.pool.entries.count + 1, 2);
  TABLE_EACH (entry, writer.pool)
    buffer_add(&out, entry->key.data, entry->key.size);
  buffer_add(&out, declarations.data, declarations.size);
  return buffer_bytes(&out);
}
