#include "prove/machine.h"

#include "prove/step.h"

Thread *machine_thread(const Machine *machine) {
  return &machine->state->sides[machine->side];
}

Frame *machine_frame(const Machine *machine) {
  return thread_top(machine_thread(machine));
}

Terms *machine_terms(const Machine *machine) {
  return machine->world->terms;
}

void machine_fail(Machine *machine, const char *cause) {
  machine->stop = STUCK;
  if (!machine->effort->failure)
    machine->effort->failure = cause;
}

const Term *const *machine_top(Machine *machine, uint32_t count) {
  const Frame *frame = machine_frame(machine);
  if (count <= frame->height)
    return frame->stack + frame->height - count;
  machine_fail(machine, "the code does not verify");
  const Term **padding = ARENA_ARRAY(machine_terms(machine)->arena, const Term *, count);
  for (uint32_t i = 0; i < count; i++)
    padding[i] = term_null(machine_terms(machine));
  return padding;
}

const Term *machine_peek(Machine *machine, uint32_t below) {
  return machine_top(machine, below + 1)[0];
}

void machine_push(Machine *machine, const Term *value) {
  Frame *frame = machine_frame(machine);
  if (value && frame->height < frame->body->code->max_stack)
    frame->stack[frame->height++] = value;
  else
    machine_fail(machine, "the code does not verify");
}

static void pop(Machine *machine, uint32_t count) {
  machine_top(machine, count);
  if (machine->stop != STUCK)
    machine_frame(machine)->height -= count;
}

static void note_edge(Machine *machine, const Frame *from, const Body *body, uint32_t index) {
  Thread *thread = machine_thread(machine);
  Trail edge = {{from->body, body}, {from->index, index}, thread->trail};
  if (machine->effort->keeps_trails)
    thread->trail = arena_copy(machine_terms(machine)->arena, &edge, sizeof edge);
}

void machine_jump(Machine *machine, uint32_t index) {
  Frame *frame = machine_frame(machine);
  if (bitset_has(&frame->body->leaders, index))
    note_edge(machine, frame, frame->body, index);
  frame->index = index;
  frame->stage = 0;
}

void machine_finish(Machine *machine, uint32_t pops, const Term *result) {
  pop(machine, pops);
  if (result)
    machine_push(machine, result);
  machine_jump(machine, machine_frame(machine)->index + 1);
}

void machine_stop_at(Machine *machine, Event event) {
  event.operands = arena_copy(machine_terms(machine)->arena, (const void *)event.operands,
                              event.count * sizeof(const Term *));
  machine->event = event;
  machine->stop = machine->stop == STUCK ? STUCK : AT_EVENT;
}

static bool is_at_loop_test(const Machine *machine) {
  const Frame *frame = machine_frame(machine);
  return !machine_thread(machine)->thrown && bitset_has(&frame->body->loop_tests, frame->index);
}

Answer machine_ask(Machine *machine, Condition question) {
  Thread *thread = machine_thread(machine);
  Answer answer = thread->given;
  thread->given = UNKNOWN;
  if (question.a->sort != question.b->sort)
    machine_fail(machine, "the code does not verify");
  if (machine->stop == STUCK)
    return UNKNOWN;
  if (answer == UNKNOWN && !is_at_loop_test(machine))
    answer = facts_decide(machine->world, machine->state->facts, question);
  if (answer == UNKNOWN) {
    machine->stop = AT_QUESTION;
    machine->question = question;
  }
  return answer;
}

bool machine_has_passed(Machine *machine) {
  return machine->checks++ < machine_frame(machine)->stage;
}

bool machine_require(Machine *machine, Condition condition, const char *exception) {
  if (machine_has_passed(machine))
    return true;
  Answer answer = machine_ask(machine, condition);
  if (answer == NO)
    machine_thread(machine)->raising = terms_intern(machine_terms(machine), exception);
  machine_frame(machine)->stage += answer == YES;
  return answer == YES;
}

bool machine_require_not_null(Machine *machine, const Term *reference) {
  Condition is_null = condition_is_null(machine_terms(machine), reference);
  return machine_require(machine, condition_negated(is_null), "java/lang/NullPointerException");
}

bool machine_require_born(Machine *machine, uint32_t count) {
  const Term **values = (const Term **)machine_top(machine, count);
  for (uint32_t i = 0; i < count; i++)
    if (term_is_unborn(values[i])) {
      machine_stop_at(machine,
                      (Event){EVENT_ALLOCATE, TERM_OPERANDS(values[i]), .slot = &values[i]});
      return false;
    }
  return machine->stop != STUCK;
}

void machine_enter(Machine *machine, const Body *body, const Term *const *arguments,
                   uint32_t count) {
  Terms *terms = machine_terms(machine);
  if (!thread_enter(machine_thread(machine), body, arguments, count, terms->arena)) {
    machine_fail(machine, "the code does not verify");
    return;
  }
  const Member *method = body->method;
  if (body->is_adapter || !member_has(method, ACC_SYNCHRONIZED))
    return;
  const char *class = world_class_name(machine->world, machine->side, method->owner->name);
  machine_frame(machine)->lock = member_has(method, ACC_STATIC) || !count
                                     ? term_named(terms, TERM_CLASS, SORT_REFERENCE, class)
                                     : arguments[0];
}

void machine_inline(Machine *machine, const Body *body) {
  note_edge(machine, machine_frame(machine), body, 0);
  pop(machine, machine->event.pops);
  machine_enter(machine, body, machine->event.operands, machine->event.count);
}

void machine_throw(Machine *machine, const Term *exception) {
  Thread *thread = machine_thread(machine);
  thread->raising = NULL;
  thread->thrown = exception;
  thread->handler = 0;
  thread_top(thread)->height = 0;
}

static void replace_uninitialised(Frame *frame, const Term *placeholder, const Term *object) {
  for (uint32_t i = 0; i < frame->height; i++)
    frame->stack[i] = frame->stack[i] == placeholder ? object : frame->stack[i];
  for (uint32_t i = 0; i < frame->body->code->max_locals; i++)
    frame->locals[i] = frame->locals[i] == placeholder ? object : frame->locals[i];
}

static bool is_on_method_lock(const Machine *machine) {
  const Event *event = &machine->event;
  return (event->kind == EVENT_LOCK || event->kind == EVENT_UNLOCK) && !event->pops;
}

void machine_complete(Machine *machine, const Term *result) {
  const Event *event = &machine->event;
  Frame *frame = machine_frame(machine);
  if (event->kind == EVENT_RAISE) {
    machine_throw(machine, result);
  } else if (event->kind == EVENT_ALLOCATE && (*event->slot)->op == TERM_UNINITIALISED) {
    replace_uninitialised(frame, *event->slot, result);
  } else if (event->slot) {
    *event->slot = result;
    frame->stage += event->kind == EVENT_TO_TEXT;
  } else if (event->kind == EVENT_INITIALISE) {
    frame->stage++;
  } else if (is_on_method_lock(machine)) {
    frame->is_locked = event->kind == EVENT_LOCK;
    frame->lock = frame->is_locked ? frame->lock : NULL;
  } else {
    machine_finish(machine, event->pops, result);
  }
}

// Returns false if the frame must first give up its lock.
static bool is_free_to_leave(Machine *machine) {
  const Frame *frame = machine_frame(machine);
  if (frame->lock)
    machine_stop_at(machine, (Event){EVENT_UNLOCK, TERM_OPERANDS(frame->lock)});
  return !frame->lock;
}

static void leave(Machine *machine, uint32_t results) {
  Thread *thread = machine_thread(machine);
  const Term *const *result = machine_top(machine, results);
  if (!is_free_to_leave(machine))
    return;
  if (thread->depth == 1) {
    machine_stop_at(machine, (Event){EVENT_RETURN, .operands = result, .count = results});
    return;
  }
  const Frame *callee = thread_top(thread);
  thread->depth--;
  note_edge(machine, callee, thread_top(thread)->body, thread_top(thread)->index);
  machine_finish(machine, 0, results ? result[0] : NULL);
}

static Answer catches(Machine *machine, const Handler *handler) {
  uint32_t index = machine_frame(machine)->index;
  if (index < handler->start || index >= handler->end)
    return NO;
  if (!handler->caught)
    return YES;
  Terms *terms = machine_terms(machine);
  const char *class = world_class_name(machine->world, machine->side, handler->caught);
  Term test = {TERM_INSTANCE_OF, SORT_INT, .name = class,
               TERM_OPERANDS(machine_thread(machine)->thrown)};
  return machine_ask(machine, condition_is_true(terms, term_make(terms, test)));
}

static void unwind(Machine *machine) {
  Thread *thread = machine_thread(machine);
  const Code *code = thread_top(thread)->body->code;
  const Term *exception = thread->thrown;
  for (; thread->handler < code->handlers.count; thread->handler++) {
    const Handler *handler = &code->handlers.items[thread->handler];
    Answer answer = catches(machine, handler);
    if (answer == YES) {
      thread->thrown = NULL;
      machine_push(machine, exception);
      machine_jump(machine, handler->target);
    }
    if (answer != NO)
      return;
  }
  if (!is_free_to_leave(machine))
    return;
  if (thread->depth == 1) {
    machine_stop_at(machine, (Event){EVENT_THROW, TERM_OPERANDS(exception)});
    return;
  }
  thread->depth--;
  machine_throw(machine, exception);
}

static void advance(Machine *machine) {
  const Thread *thread = machine_thread(machine);
  const Frame *frame = machine_frame(machine);
  Opcode opcode = frame_instruction(frame)->opcode;
  machine->checks = 0;
  if (thread->raising)
    machine_stop_at(machine, (Event){EVENT_RAISE, .name = thread->raising});
  else if (frame->lock && !frame->is_locked)
    machine_stop_at(machine, (Event){EVENT_LOCK, TERM_OPERANDS(frame->lock)});
  else if (thread->thrown)
    unwind(machine);
  else if (opcode_is_return(opcode))
    leave(machine, opcode != OP_RETURN);
  else
    step(machine, frame_instruction(frame));
}

bool machine_run(Machine *machine) {
  Effort *effort = machine->effort;
  bool was_answered = machine_thread(machine)->given != UNKNOWN;
  uint64_t tries = 0;
  for (machine->stop = effort->failure ? STUCK : RUNNING; machine->stop == RUNNING; tries++) {
    if (++effort->steps > effort->budget)
      machine_fail(machine, "the proof is over its budget");
    else if (machine_terms(machine)->too_deep)
      machine_fail(machine, "an expression is too deep");
    else
      advance(machine);
  }
  machine_thread(machine)->given = UNKNOWN;
  return was_answered || tries > 1;
}
