#include "classfile/instruction.h"

#include "base/text.h"
#include "classfile/constant.h"

enum { FIRST_ARRAY_TYPE = 4, LAST_ARRAY_TYPE = 11, SHORT_FORMS_PER_TYPE = 4 };

// What the opcodes from iconst_m1 to dconst_1 push.
static const Constant implicit_numbers[] = {
    {CONSTANT_INT, .number = -1},
    {CONSTANT_INT, .number = 0},
    {CONSTANT_INT, .number = 1},
    {CONSTANT_INT, .number = 2},
    {CONSTANT_INT, .number = 3},
    {CONSTANT_INT, .number = 4},
    {CONSTANT_INT, .number = 5},
    {CONSTANT_LONG, .number = 0},
    {CONSTANT_LONG, .number = 1},
    {CONSTANT_FLOAT, .number = 0},
    {CONSTANT_FLOAT, .number = 0x3F800000},
    {CONSTANT_FLOAT, .number = 0x40000000},
    {CONSTANT_DOUBLE, .number = 0},
    {CONSTANT_DOUBLE, .number = 0x3FF0000000000000},
};

static bool is_between(uint32_t opcode, Opcode first, Opcode last) {
  return opcode >= first && opcode <= last;
}

static bool names_local(uint32_t opcode) {
  return is_between(opcode, OP_ILOAD, OP_ALOAD) || is_between(opcode, OP_ISTORE, OP_ASTORE) ||
         opcode == OP_IINC || opcode == OP_RET;
}

static bool is_short_jump(Opcode opcode) {
  return is_between(opcode, OP_IFEQ, OP_JSR) || is_between(opcode, OP_IFNULL, OP_IFNONNULL);
}

bool instruction_jumps(const Instruction *instruction) {
  return is_short_jump(instruction->opcode) ||
         is_between(instruction->opcode, OP_TABLESWITCH, OP_LOOKUPSWITCH);
}

static int32_t read_signed(Cursor *in, bool two_bytes) {
  return two_bytes ? (int16_t)cursor_u2(in) : (int8_t)cursor_u1(in);
}

static bool takes_two_slots(const Constant *constant) {
  if (constant->kind == CONSTANT_DYNAMIC)
    return *constant->descriptor == 'J' || *constant->descriptor == 'D';
  return constant->kind == CONSTANT_LONG || constant->kind == CONSTANT_DOUBLE;
}

static const Constant *read_pushed(Cursor *in, Opcode opcode, Arena *arena) {
  if (opcode < OP_BIPUSH)
    return &implicit_numbers[opcode - OP_ICONST_M1];
  if (opcode < OP_LDC) {
    Constant number = {CONSTANT_INT, .number = read_signed(in, opcode == OP_SIPUSH)};
    return arena_copy(arena, &number, sizeof number);
  }
  uint32_t index = opcode == OP_LDC ? cursor_u1(in) : cursor_u2(in);
  const Constant *constant = constant_at(in, index, CONSTANTS_LOADABLE);
  if (constant && takes_two_slots(constant) != (opcode == OP_LDC2_W))
    cursor_fail(in, "constant %u is of the wrong size", index);
  return constant;
}

static void read_local(Cursor *in, Instruction *out, bool wide) {
  out->operand = (int32_t)(wide ? cursor_u2(in) : cursor_u1(in));
  if (out->opcode == OP_IINC)
    out->increment = read_signed(in, wide);
}

static void read_wide(Cursor *in, Instruction *out) {
  uint32_t opcode = cursor_u1(in);
  if (!names_local(opcode))
    cursor_fail(in, "opcode %u cannot be wide", opcode);
  out->opcode = cursor_ok(in) ? (Opcode)opcode : OP_NOP;
  read_local(in, out, true);
}

static void expand_short_form(Instruction *out, Opcode first_short, Opcode first_long) {
  uint32_t offset = out->opcode - first_short;
  out->opcode = (Opcode)(first_long + offset / SHORT_FORMS_PER_TYPE);
  out->operand = (int32_t)(offset % SHORT_FORMS_PER_TYPE);
}

static void check_local(Cursor *in, const Instruction *instruction, uint32_t max_locals) {
  Opcode opcode = instruction->opcode;
  bool pair =
      opcode == OP_LLOAD || opcode == OP_DLOAD || opcode == OP_LSTORE || opcode == OP_DSTORE;
  if ((uint32_t)instruction->operand + pair >= max_locals)
    cursor_fail(in, "local variable %d is out of range", instruction->operand);
}

static void read_table_cases(Cursor *in, Instruction *out, Arena *arena) {
  int64_t low = (int32_t)cursor_u4(in);
  int64_t high = (int32_t)cursor_u4(in);
  if (low > high)
    cursor_fail(in, "a switch has an empty range");
  for (int64_t key = low; key <= high && cursor_ok(in); key++)
    LIST_PUSH(arena, &out->cases, (SwitchCase){(int32_t)key, out->pc + cursor_u4(in)});
}

static void read_lookup_cases(Cursor *in, Instruction *out, Arena *arena) {
  int64_t previous = INT64_MIN;
  for (uint32_t left = cursor_u4(in); left && cursor_ok(in); left--) {
    int32_t key = (int32_t)cursor_u4(in);
    if (key <= previous)
      cursor_fail(in, "the keys of a switch are out of order");
    previous = key;
    LIST_PUSH(arena, &out->cases, (SwitchCase){key, out->pc + cursor_u4(in)});
  }
}

static void read_switch(Cursor *in, Instruction *out, Arena *arena) {
  cursor_bytes(in, 3 - out->pc % 4);
  out->target = out->pc + cursor_u4(in);
  if (out->opcode == OP_TABLESWITCH)
    read_table_cases(in, out, arena);
  else
    read_lookup_cases(in, out, arena);
}

static ConstantKinds callees_of(Opcode opcode) {
  switch (opcode) {
  case OP_INVOKEVIRTUAL:
    return CONSTANT_BIT(CONSTANT_METHOD);
  case OP_INVOKEINTERFACE:
    return CONSTANT_BIT(CONSTANT_INTERFACE_METHOD);
  case OP_INVOKEDYNAMIC:
    return CONSTANT_BIT(CONSTANT_CALL_SITE);
  default:
    return CONSTANTS_OF_METHODS;
  }
}

static void read_call(Cursor *in, Instruction *out) {
  const Constant *callee = out->constant = constant_at(in, cursor_u2(in), callees_of(out->opcode));
  if (callee && *callee->name == '<' &&
      !(out->opcode == OP_INVOKESPECIAL && text_equal(callee->name, "<init>")))
    cursor_fail(in, "illegal call of %s", callee->name);
  if (out->opcode < OP_INVOKEINTERFACE)
    return;
  bool has_count = cursor_u1(in) != 0;
  if (cursor_u1(in) || has_count != (out->opcode == OP_INVOKEINTERFACE))
    cursor_fail(in, "a call has malformed operands");
}

static void read_class_operand(Cursor *in, Instruction *out) {
  out->constant = constant_at(in, cursor_u2(in), CONSTANT_BIT(CONSTANT_CLASS));
  if (out->opcode != OP_MULTIANEWARRAY)
    return;
  out->operand = (int32_t)cursor_u1(in);
  if (!out->operand)
    cursor_fail(in, "a new array has no dimensions");
}

static void read_array_type(Cursor *in, Instruction *out) {
  out->operand = (int32_t)cursor_u1(in);
  if (out->operand < FIRST_ARRAY_TYPE || out->operand > LAST_ARRAY_TYPE)
    cursor_fail(in, "unknown array type %d", out->operand);
}

static bool names_class(Opcode opcode) {
  return opcode == OP_NEW || opcode == OP_ANEWARRAY || opcode == OP_CHECKCAST ||
         opcode == OP_INSTANCEOF || opcode == OP_MULTIANEWARRAY;
}

static void read_operands(Cursor *in, Instruction *out, Arena *arena) {
  Opcode opcode = out->opcode;
  if (is_between(opcode, OP_ICONST_M1, OP_LDC2_W)) {
    out->opcode = OP_LDC;
    out->constant = read_pushed(in, opcode, arena);
  } else if (is_between(opcode, OP_ILOAD_0, OP_ALOAD_3)) {
    expand_short_form(out, OP_ILOAD_0, OP_ILOAD);
  } else if (is_between(opcode, OP_ISTORE_0, OP_ASTORE_3)) {
    expand_short_form(out, OP_ISTORE_0, OP_ISTORE);
  } else if (names_local(opcode)) {
    read_local(in, out, false);
  } else if (opcode == OP_WIDE) {
    read_wide(in, out);
  } else if (is_short_jump(opcode)) {
    out->target = out->pc + (uint32_t)read_signed(in, true);
  } else if (is_between(opcode, OP_GOTO_W, OP_JSR_W)) {
    out->opcode = opcode == OP_GOTO_W ? OP_GOTO : OP_JSR;
    out->target = out->pc + cursor_u4(in);
  } else if (is_between(opcode, OP_TABLESWITCH, OP_LOOKUPSWITCH)) {
    read_switch(in, out, arena);
  } else if (is_between(opcode, OP_GETSTATIC, OP_PUTFIELD)) {
    out->constant = constant_at(in, cursor_u2(in), CONSTANT_BIT(CONSTANT_FIELD));
  } else if (is_between(opcode, OP_INVOKEVIRTUAL, OP_INVOKEDYNAMIC)) {
    read_call(in, out);
  } else if (names_class(opcode)) {
    read_class_operand(in, out);
  } else if (opcode == OP_NEWARRAY) {
    read_array_type(in, out);
  }
}

Instruction instruction_read(Cursor *in, uint32_t pc, uint32_t max_locals, Arena *arena) {
  Instruction instruction = {.pc = pc};
  uint32_t opcode = cursor_u1(in);
  if (opcode >= OP_COUNT) {
    cursor_fail(in, "unknown opcode %u", opcode);
    return instruction;
  }
  instruction.opcode = (Opcode)opcode;
  read_operands(in, &instruction, arena);
  if (names_local(instruction.opcode))
    check_local(in, &instruction, max_locals);
  return instruction;
}
