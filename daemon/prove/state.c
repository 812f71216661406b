#include "prove/state.h"

static const Term **copy_slots(const Term **slots, size_t count, Arena *arena) {
  return arena_copy(arena, (const void *)slots, count * sizeof(const Term *));
}

State *state_copy(const State *state, Arena *arena) {
  State *copy = arena_copy(arena, state, sizeof *state);
  for (Side side = 0; side < SIDE_COUNT; side++)
    for (uint32_t i = 0; i < copy->sides[side].depth; i++) {
      Frame *frame = &copy->sides[side].frames[i];
      frame->locals = copy_slots(frame->locals, frame->body->code->max_locals, arena);
      frame->stack = copy_slots(frame->stack, frame->body->code->max_stack, arena);
    }
  return copy;
}

bool term_is_unborn(const Term *term) {
  return term->op > TERM_UNINITIALISED;
}

static uint64_t hash_slot(uint64_t hash, const Term *term) {
  if (!term)
    return hash * 31;
  if (term->op < TERM_UNINITIALISED)
    return hash * 31 + term->sort + 1;
  return hash_number(hash_number(hash + term->op, (uintptr_t)term->name), (uint64_t)term->number);
}

static void add_frame(Buffer *key, Frame *frame) {
  uint64_t shape = hash_slot(frame->is_locked, frame->lock);
  for (uint32_t slot = 0; slot < frame->body->code->max_locals; slot++) {
    if (!bitset_has(&frame->body->live[frame->index], slot))
      frame->locals[slot] = NULL;
    shape = hash_slot(shape, frame->locals[slot]);
  }
  for (uint32_t i = 0; i < frame->height; i++)
    shape = hash_slot(shape, frame->stack[i]);
  uint64_t words[] = {(uintptr_t)frame->body, (uint64_t)frame->index << 32 | frame->stage,
                      (uint64_t)frame->height << 1 | frame->is_locked, shape};
  buffer_add(key, words, sizeof words);
}

Bytes state_control(State *state, Arena *arena) {
  Buffer key = {.arena = arena};
  for (Side side = 0; side < SIDE_COUNT; side++) {
    Thread *thread = &state->sides[side];
    uint64_t words[] = {(uint64_t)thread->depth << 32 | (thread->thrown ? thread->handler + 1 : 0),
                        (uintptr_t)thread->raising};
    buffer_add(&key, words, sizeof words);
    for (uint32_t i = 0; i < thread->depth; i++)
      add_frame(&key, &thread->frames[i]);
  }
  return buffer_bytes(&key);
}

Frame *thread_top(Thread *thread) {
  return &thread->frames[thread->depth - 1];
}

const Instruction *frame_instruction(const Frame *frame) {
  return &frame->body->code->instructions.items[frame->index];
}

bool frame_is_guarded(const Frame *frame) {
  LIST_EACH (handler, frame->body->code->handlers)
    if (handler->start <= frame->index && frame->index < handler->end)
      return true;
  return false;
}

bool thread_enter(Thread *thread, const Body *body, const Term *const *arguments, uint32_t count,
                  Arena *arena) {
  Frame frame = {.body = body,
                 .locals = ARENA_ARRAY(arena, const Term *, body->code->max_locals),
                 .stack = ARENA_ARRAY(arena, const Term *, body->code->max_stack)};
  for (uint32_t i = 0, slot = 0; i < count; slot += term_is_wide(arguments[i++]) ? 2 : 1) {
    if (slot >= body->code->max_locals)
      return false;
    frame.locals[slot] = arguments[i];
  }
  if (thread->depth == FRAME_LIMIT)
    return false;
  thread->frames[thread->depth++] = frame;
  return true;
}
