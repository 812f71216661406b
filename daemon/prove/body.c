#include "prove/body.h"

// No step budget covers a frame's size, or the search for live variables.
enum { SLOT_LIMIT = 2048, LIVENESS_BUDGET = 20000000 };

typedef struct Liveness {
  Arena *arena;
  const Code *code;
  Bitset *live; // For each instruction.
  uint64_t work;
} Liveness;

bool opcode_is_conditional(Opcode opcode) {
  return (opcode >= OP_IFEQ && opcode <= OP_IF_ACMPNE) || opcode == OP_IFNULL ||
         opcode == OP_IFNONNULL;
}

bool opcode_is_switch(Opcode opcode) {
  return opcode == OP_TABLESWITCH || opcode == OP_LOOKUPSWITCH;
}

bool opcode_is_return(Opcode opcode) {
  return opcode >= OP_IRETURN && opcode <= OP_RETURN;
}

static bool jumps(Opcode opcode) {
  return opcode_is_conditional(opcode) || opcode_is_switch(opcode) || opcode == OP_GOTO;
}

static bool falls_through(Opcode opcode) {
  return opcode != OP_GOTO && opcode != OP_ATHROW && !opcode_is_switch(opcode) &&
         !opcode_is_return(opcode);
}

static bool is_understood(const Code *code) {
  LIST_EACH (instruction, code->instructions)
    if (instruction->opcode == OP_JSR || instruction->opcode == OP_RET)
      return false;
  size_t count = code->instructions.count;
  return count && !code->unknown_attributes && code->max_locals + code->max_stack <= SLOT_LIMIT &&
         !falls_through(code->instructions.items[count - 1].opcode);
}

// Adds all that is live at `from` but `except`, and returns whether that at `into` grew.
static bool add_live(Liveness *search, uint32_t into, uint32_t from, uint32_t except) {
  bool grew = false;
  search->work++;
  BITSET_EACH (slot, &search->live[from]) {
    grew |= slot != except && bitset_add(search->arena, &search->live[into], slot);
    search->work++;
  }
  return grew;
}

static bool update_live(Liveness *search, uint32_t index) {
  const Instruction *instruction = &search->code->instructions.items[index];
  Opcode opcode = instruction->opcode;
  uint32_t slot = (uint32_t)instruction->operand;
  uint32_t written = opcode >= OP_ISTORE && opcode <= OP_ASTORE ? slot : BITSET_END;
  bool reads = (opcode >= OP_ILOAD && opcode <= OP_ALOAD) || opcode == OP_IINC;
  bool grew = reads && bitset_add(search->arena, &search->live[index], slot);
  if (falls_through(opcode))
    grew |= add_live(search, index, index + 1, written);
  if (jumps(opcode))
    grew |= add_live(search, index, instruction->target, written);
  LIST_EACH (each, instruction->cases)
    grew |= add_live(search, index, each->target, written);
  LIST_EACH (handler, search->code->handlers)
    if (handler->start <= index && index < handler->end)
      grew |= add_live(search, index, handler->target, BITSET_END);
  search->work += 1 + search->code->handlers.count;
  return grew;
}

// NULL if that is over the budget.
static Bitset *find_live(const Code *code, Arena *arena) {
  Liveness search = {arena, code, ARENA_ARRAY(arena, Bitset, code->instructions.count), 0};
  for (bool grew = true; grew;) {
    grew = false;
    for (size_t index = code->instructions.count; index--;) {
      grew |= update_live(&search, (uint32_t)index);
      if (search.work > LIVENESS_BUDGET)
        return NULL;
    }
  }
  return search.live;
}

static void mark_loop(Body *body, uint32_t head, uint32_t back, Arena *arena) {
  for (uint32_t index = head; index <= back; index++) {
    const Instruction *instruction = &body->code->instructions.items[index];
    if (opcode_is_conditional(instruction->opcode) &&
        (index == back || instruction->target > back || instruction->target < head))
      bitset_add(arena, &body->loop_tests, index);
  }
}

static void mark_blocks(Body *body, Arena *arena) {
  const Code *code = body->code;
  bitset_add(arena, &body->leaders, 0);
  for (uint32_t index = 0; index < code->instructions.count; index++) {
    const Instruction *instruction = &code->instructions.items[index];
    if (!jumps(instruction->opcode))
      continue;
    bitset_add(arena, &body->leaders, index + 1);
    bitset_add(arena, &body->leaders, instruction->target);
    LIST_EACH (each, instruction->cases)
      bitset_add(arena, &body->leaders, each->target);
    if (instruction->target <= index)
      mark_loop(body, instruction->target, index, arena);
  }
  LIST_EACH (handler, code->handlers)
    bitset_add(arena, &body->leaders, handler->target);
}

static Body *analyse(const Member *method, const Code *code, Arena *arena) {
  Body *body = ARENA_NEW(arena, Body);
  *body = (Body){.method = method, .code = code, .live = find_live(code, arena)};
  mark_blocks(body, arena);
  return body;
}

const Body *body_of_adapter(const Member *creator, const Code *code, Arena *arena) {
  Body *body = analyse(creator, code, arena);
  body->is_adapter = true;
  return body;
}

const Body *bodies_get(Bodies *bodies, const Member *method) {
  Bytes key = {(const uint8_t *)&method, sizeof(const Member *)};
  const TableEntry *known = table_find(&bodies->by_method, key);
  if (known)
    return known->value;
  const Code *code;
  Error unreadable;
  Body *body = NULL;
  if (method->code && code_decode(method, bodies->arena, &code, &unreadable) && is_understood(code))
    body = analyse(method, code, bodies->arena);
  if (body && !body->live)
    body = NULL;
  table_enter(bodies->arena, &bodies->by_method, key)->value = body;
  return body;
}
