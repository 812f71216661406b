#include "select/explain/steps.h"

#include "base/file.h"
#include "base/text.h"
#include "prove/body.h"

static bool ends_flow(Opcode opcode) {
  return opcode == OP_GOTO || opcode == OP_ATHROW || opcode_is_switch(opcode) ||
         opcode_is_return(opcode);
}

static bool has_target(Opcode opcode) {
  return opcode == OP_GOTO || opcode_is_conditional(opcode) || opcode_is_switch(opcode);
}

static Bitset find_leaders(const Code *code, Arena *arena) {
  Bitset leaders = {0};
  for (uint32_t index = 0; index < code->instructions.count; index++) {
    const Instruction *instruction = &code->instructions.items[index];
    if (has_target(instruction->opcode))
      bitset_add(arena, &leaders, instruction->target);
    if (has_target(instruction->opcode) || ends_flow(instruction->opcode))
      bitset_add(arena, &leaders, index + 1);
    LIST_EACH (each, instruction->cases)
      bitset_add(arena, &leaders, each->target);
  }
  LIST_EACH (handler, code->handlers)
    bitset_add(arena, &leaders, handler->target);
  return leaders;
}

// Two cases that lead to one place are one way.
static void add_way(Steps *steps, Way way, Arena *arena) {
  for (size_t i = steps->ways.count; i-- && steps->ways.items[i].from == way.from;)
    if (steps->ways.items[i].to == way.to)
      return;
  LIST_PUSH(arena, &steps->ways, way);
}

static void add_ways(Steps *steps, uint32_t step, const Bitset *leaders, Arena *arena) {
  const Instruction *last = steps_last(steps, step);
  if (!ends_flow(last->opcode) && step + 1 < steps->firsts.count)
    add_way(steps,
            (Way){step, step + 1, "",
                  .is_in_block = !bitset_has(leaders, steps->firsts.items[step + 1])},
            arena);
  if (has_target(last->opcode))
    add_way(steps,
            (Way){step, steps->step_of[last->target],
                  .label = opcode_is_switch(last->opcode) ? "default" : ""},
            arena);
  LIST_EACH (each, last->cases)
    add_way(steps, (Way){step, steps->step_of[each->target], .label = ""}, arena);
}

// One way from where the guarded code begins stands for those from all of it.
static void add_handlers(Steps *steps, Arena *arena) {
  Bitset entered = {0};
  LIST_EACH (handler, steps->code->handlers)
    if (handler->start != handler->target && bitset_add(arena, &entered, handler->target))
      LIST_PUSH(arena, &steps->ways,
                (Way){steps->step_of[handler->start], steps->step_of[handler->target],
                      handler->caught ? path_name(handler->caught) : "finally",
                      .is_handler = true});
}

const Steps *steps_of(const Member *method, Arena *arena) {
  const Code *code;
  Error unreadable;
  if (!method || !method->code || !code_decode(method, arena, &code, &unreadable) ||
      !code->instructions.count)
    return NULL;
  Steps *steps = ARENA_NEW(arena, Steps);
  *steps = (Steps){method, code, .step_of = ARENA_ARRAY(arena, uint32_t, code->instructions.count)};
  Bitset leaders = find_leaders(code, arena);
  const Instruction *instructions = code->instructions.items;
  for (uint32_t index = 0; index < code->instructions.count; index++) {
    if (!index || bitset_has(&leaders, index) ||
        instructions[index].line != instructions[index - 1].line)
      LIST_PUSH(arena, &steps->firsts, index);
    steps->step_of[index] = (uint32_t)steps->firsts.count - 1;
  }
  for (uint32_t step = 0; step < steps->firsts.count; step++)
    add_ways(steps, step, &leaders, arena);
  add_handlers(steps, arena);
  return steps;
}

uint32_t steps_at(const Steps *steps, uint32_t pc) {
  uint32_t low = 0, high = (uint32_t)steps->firsts.count;
  while (high - low > 1) {
    uint32_t middle = (low + high) / 2;
    if (steps_first(steps, middle)->pc <= pc)
      low = middle;
    else
      high = middle;
  }
  return low;
}

const Instruction *steps_first(const Steps *steps, uint32_t step) {
  return &steps->code->instructions.items[steps->firsts.items[step]];
}

const Instruction *steps_last(const Steps *steps, uint32_t step) {
  size_t end = step + 1 < steps->firsts.count ? steps->firsts.items[step + 1]
                                              : steps->code->instructions.count;
  return &steps->code->instructions.items[end - 1];
}
