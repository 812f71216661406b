#include "classfile/code.h"

#include "base/text.h"
#include "classfile/attribute.h"
#include "classfile/instruction.h"
#include "classfile/raw_code.h"
#include "model/names.h"

#define NO_INSTRUCTION UINT32_MAX

// What is known of one byte of the code.
typedef struct Position {
  uint32_t index; // Of the instruction that starts here, or NO_INSTRUCTION.
  bool has_line;
  uint16_t first_line, last_line; // Of the line tables' entries that start here.
} Position;

typedef struct Decoder {
  Arena *arena;
  Code *code;
  uint32_t size;
  Position *positions; // One for each byte.
} Decoder;

static void read_instructions(Decoder *decoder, Cursor *in) {
  Code *code = decoder->code;
  for (uint32_t pc = 0; pc < decoder->size; pc++)
    decoder->positions[pc].index = NO_INSTRUCTION;
  code->instructions.capacity = decoder->size / 2 + 2; // Enough for most methods.
  code->instructions.items = ARENA_ARRAY(decoder->arena, Instruction, code->instructions.capacity);
  while (in->rest.size && cursor_ok(in)) {
    uint32_t pc = decoder->size - (uint32_t)in->rest.size;
    decoder->positions[pc].index = (uint32_t)code->instructions.count;
    LIST_PUSH(decoder->arena, &code->instructions,
              instruction_read(in, pc, code->max_locals, decoder->arena));
    if (!cursor_ok(in))
      error_wrap(in->fault, "at pc %u", pc);
  }
}

static uint32_t index_at(const Decoder *decoder, Cursor *in, uint32_t pc, const char *role) {
  uint32_t index = pc < decoder->size ? decoder->positions[pc].index : NO_INSTRUCTION;
  if (index == NO_INSTRUCTION)
    cursor_fail(in, "%s %d is not the start of an instruction", role, (int32_t)pc);
  return index;
}

static void resolve_jumps(const Decoder *decoder, Cursor *in) {
  LIST_EACH (instruction, decoder->code->instructions) {
    if (instruction_jumps(instruction))
      instruction->target = index_at(decoder, in, instruction->target, "jump target");
    LIST_EACH (branch, instruction->cases)
      branch->target = index_at(decoder, in, branch->target, "jump target");
  }
}

static Handler read_handler(const Decoder *decoder, Cursor *in) {
  Handler handler = {.start = index_at(decoder, in, cursor_u2(in), "handler start")};
  uint32_t end = cursor_u2(in);
  handler.end = end == decoder->size ? (uint32_t)decoder->code->instructions.count
                                     : index_at(decoder, in, end, "handler end");
  handler.target = index_at(decoder, in, cursor_u2(in), "handler target");
  uint32_t caught = cursor_u2(in);
  handler.caught = caught ? pool_class(in, caught, SYNTAX_CLASS_NAME) : NULL;
  if (handler.start >= handler.end)
    cursor_fail(in, "an exception handler covers nothing");
  return handler;
}

static void read_lines(Decoder *decoder, Cursor *in) {
  for (uint32_t left = cursor_u2(in); left && cursor_ok(in); left--) {
    uint32_t pc = cursor_u2(in);
    uint16_t line = (uint16_t)cursor_u2(in);
    if (pc >= decoder->size) {
      cursor_fail(in, "line %u starts beyond the code", line);
      return;
    }
    Position *position = &decoder->positions[pc];
    if (!position->has_line)
      position->first_line = line;
    position->last_line = line;
    position->has_line = true;
  }
  cursor_end(in);
}

// As HotSpot does: the first entry for exactly this pc, or else the last for the nearest before it.
static void assign_lines(const Decoder *decoder) {
  uint32_t running = 0;
  for (const Position *at = decoder->positions; at < decoder->positions + decoder->size; at++) {
    if (at->index != NO_INSTRUCTION)
      decoder->code->instructions.items[at->index].line = at->has_line ? at->first_line : running;
    if (at->has_line)
      running = at->last_line;
  }
}

static uint64_t hash_locals(Cursor *in, uint64_t hash) {
  for (uint32_t left = cursor_u2(in); left && cursor_ok(in); left--) {
    cursor_u4(in); // The range of pcs, which depends on encodings.
    hash = pool_hash_next(in, hash, TAG_UTF8);
    hash = pool_hash_next(in, hash, TAG_UTF8);
    hash = hash_number(hash, cursor_u2(in));
  }
  cursor_end(in);
  return hash;
}

static bool is_ignored(const char *name) {
  return text_equal(name, "StackMapTable") || text_equal(name, "RuntimeVisibleTypeAnnotations") ||
         text_equal(name, "RuntimeInvisibleTypeAnnotations");
}

static void read_attributes(Decoder *decoder, Cursor *in) {
  Code *code = decoder->code;
  for (uint32_t left = cursor_u2(in); left && cursor_ok(in); left--) {
    Attribute attribute = attribute_next(in);
    const char *name = attribute.name;
    if (text_equal(name, "LineNumberTable"))
      read_lines(decoder, &attribute.content);
    else if (text_equal(name, "LocalVariableTable") || text_equal(name, "LocalVariableTypeTable"))
      code->local_names = hash_locals(&attribute.content, code->local_names);
    else if (!is_ignored(name))
      code->unknown_attributes = attribute_hash_unknown(&attribute, code->unknown_attributes);
  }
  cursor_end(in);
}

static Code *read_sections(CodeSections *sections, Arena *arena) {
  Arena *scratch = arena_new();
  Code *code = ARENA_NEW(arena, Code);
  code->max_stack = sections->max_stack;
  code->max_locals = sections->max_locals;
  uint32_t size = (uint32_t)sections->instructions.rest.size;
  Decoder decoder = {arena, code, size, ARENA_ARRAY(scratch, Position, size)};
  read_instructions(&decoder, &sections->instructions);
  resolve_jumps(&decoder, &sections->instructions);
  while (sections->handlers.rest.size && cursor_ok(&sections->handlers))
    LIST_PUSH(arena, &code->handlers, read_handler(&decoder, &sections->handlers));
  read_attributes(&decoder, &sections->attributes);
  assign_lines(&decoder);
  arena_free(scratch);
  return code;
}

static bool method_failed(const Member *method, const char *cause, Arena *arena, Error *err) {
  return error_set(err, ERROR_BAD_INPUT, "method '%s': %s",
                   name_of_member(arena, method->owner->name, method->name, method->descriptor),
                   cause);
}

bool code_decode(const Member *method, Arena *arena, const Code **out, Error *err) {
  if (!method->code)
    return method_failed(method, "it has no code", arena, err);
  Error fault;
  CodeSections sections = raw_code_open(method, &fault);
  const Code *code = read_sections(&sections, arena);
  if (fault.kind)
    return method_failed(method, fault.message, arena, err);
  *out = code;
  return true;
}
