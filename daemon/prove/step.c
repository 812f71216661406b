#include "prove/step.h"

#include "base/text.h"
#include "change/descriptor.h"
#include "prove/arithmetic.h"
#include "prove/initialisation.h"

static const Term *class_constant(Machine *machine, TermOp op, const char *name, int64_t number) {
  return term_make(machine_terms(machine),
                   (Term){op, SORT_REFERENCE, number,
                          .name = world_class_name(machine->world, machine->side, name)});
}

static void load_constant(Machine *machine, const Constant *constant) {
  static const Sort sorts[] = {SORT_INT, SORT_FLOAT, SORT_LONG, SORT_DOUBLE};
  Terms *terms = machine_terms(machine);
  if (constant->kind <= CONSTANT_DOUBLE)
    machine_finish(machine, 0, term_number(terms, sorts[constant->kind], constant->number));
  else if (constant->kind == CONSTANT_STRING)
    machine_finish(machine, 0, term_named(terms, TERM_STRING, SORT_REFERENCE, constant->text));
  else if (constant->kind != CONSTANT_CLASS)
    step_dynamic(machine, constant);
  else if (initialisation_require_loaded(machine, constant->owner))
    machine_finish(machine, 0, class_constant(machine, TERM_CLASS, constant->owner, 0));
}

static const Term **local_slot(Machine *machine, const Instruction *instruction) {
  Frame *frame = machine_frame(machine);
  if ((uint32_t)instruction->operand < frame->body->code->max_locals)
    return &frame->locals[instruction->operand];
  machine_fail(machine, "the code does not verify");
  return ARENA_NEW(machine_terms(machine)->arena, const Term *);
}

static void load_local(Machine *machine, const Instruction *instruction) {
  const Frame *frame = machine_frame(machine);
  const Term **slot = local_slot(machine, instruction), *value = *slot;
  bool is_read_again =
      bitset_has(&frame->body->live[frame->index + 1], (uint32_t)instruction->operand);
  if (!value)
    machine_fail(machine, "the code does not verify");
  else if (term_is_unborn(value) && is_read_again)
    machine_stop_at(machine, (Event){EVENT_ALLOCATE, TERM_OPERANDS(value), .slot = slot});
  else
    machine_finish(machine, 0, value);
}

static void increment(Machine *machine, const Instruction *instruction) {
  Terms *terms = machine_terms(machine);
  const Term **slot = local_slot(machine, instruction);
  if (!*slot) {
    machine_fail(machine, "the code does not verify");
    return;
  }
  *slot =
      arithmetic_apply(terms, OP_IADD, *slot, term_number(terms, SORT_INT, instruction->increment));
  machine_finish(machine, 0, NULL);
}

// How many values, from `below` downwards, fill so many slots.
static uint32_t values_in(Machine *machine, uint32_t below, uint32_t slots) {
  return slots == 2 && term_is_wide(machine_peek(machine, below)) ? 1 : slots;
}

static void duplicate(Machine *machine, Opcode opcode) {
  uint32_t copied = values_in(machine, 0, opcode >= OP_DUP2 ? 2 : 1);
  uint32_t passed = values_in(machine, copied, (opcode - OP_DUP) % 3);
  if (!machine_require_born(machine, copied))
    return;
  const Term *values[4];
  for (uint32_t i = 0; i < copied + passed; i++)
    values[i] = machine_peek(machine, copied + passed - 1 - i);
  machine_finish(machine, copied + passed, NULL);
  for (uint32_t i = 0; i < copied; i++)
    machine_push(machine, values[passed + i]);
  for (uint32_t i = 0; i < copied + passed; i++)
    machine_push(machine, values[i]);
}

static void swap(Machine *machine) {
  const Term *lower = machine_peek(machine, 1);
  machine_finish(machine, 2, machine_peek(machine, 0));
  machine_push(machine, lower);
}

static void calculate(Machine *machine, Opcode opcode) {
  Terms *terms = machine_terms(machine);
  uint32_t count = arithmetic_is_unary(opcode) ? 1 : 2;
  const Term *const *operands = machine_top(machine, count), *last = operands[count - 1];
  bool divides = opcode == OP_IDIV || opcode == OP_LDIV || opcode == OP_IREM || opcode == OP_LREM;
  if (divides && !machine_require(
                     machine, (Condition){last, term_number(terms, last->sort, 0), LESS | GREATER},
                     "java/lang/ArithmeticException"))
    return;
  machine_finish(machine, count,
                 arithmetic_apply(terms, opcode, operands[0], count == 2 ? last : NULL));
}

static void branch(Machine *machine, const Instruction *instruction) {
  static const Relations relations[] = {
      EQUAL, LESS | GREATER | UNORDERED, LESS, GREATER | EQUAL, GREATER, LESS | EQUAL};
  Terms *terms = machine_terms(machine);
  Opcode opcode = instruction->opcode;
  bool tests_null = opcode >= OP_IFNULL;
  uint32_t count = tests_null || opcode <= OP_IFLE ? 1 : 2;
  if (count == 2 && !machine_require_born(machine, count))
    return;
  Condition condition = {machine_peek(machine, count - 1),
                         tests_null ? term_null(terms) : term_number(terms, SORT_INT, 0),
                         relations[(opcode - (tests_null ? OP_IFNULL : OP_IFEQ)) % 6]};
  condition.b = count == 2 ? machine_peek(machine, 0) : condition.b;
  Answer taken = machine_ask(machine, condition);
  if (taken == UNKNOWN)
    return;
  machine_frame(machine)->height -= count;
  machine_jump(machine, taken == YES ? instruction->target : machine_frame(machine)->index + 1);
}

// The stage counts the cases that have been ruled out.
static void choose_case(Machine *machine, const Instruction *instruction) {
  Frame *frame = machine_frame(machine);
  const Term *key = machine_peek(machine, 0);
  uint32_t target = instruction->target;
  for (; frame->stage < instruction->cases.count; frame->stage++) {
    const SwitchCase *each = &instruction->cases.items[frame->stage];
    if (each->target == instruction->target)
      continue;
    const Term *label = term_number(machine_terms(machine), SORT_INT, each->key);
    Answer answer = machine_ask(machine, (Condition){key, label, EQUAL});
    if (answer == UNKNOWN)
      return;
    if (answer == YES) {
      target = each->target;
      break;
    }
  }
  frame->height -= machine->stop != STUCK;
  machine_jump(machine, target);
}

static const Term *instance_test(Machine *machine, const Constant *class) {
  return term_make(machine_terms(machine),
                   (Term){TERM_INSTANCE_OF, SORT_INT,
                          .name = world_class_name(machine->world, machine->side, class->owner),
                          TERM_OPERANDS(machine_peek(machine, 0))});
}

static void cast(Machine *machine, const Constant *class) {
  Terms *terms = machine_terms(machine);
  const Term *object = machine_peek(machine, 0), *test = instance_test(machine, class);
  if (!machine_has_passed(machine)) {
    bool cannot_fail = object->traits.type &&
                       world_is_subtype(machine->world, object->traits.type, test->name) == YES;
    Answer is_null = cannot_fail && machine_thread(machine)->given == UNKNOWN
                         ? YES
                         : machine_ask(machine, condition_is_null(terms, object));
    if (is_null == YES)
      machine_finish(machine, 0, NULL);
    if (is_null != NO)
      return;
    machine_frame(machine)->stage++;
  }
  if (machine_require(machine, condition_is_true(terms, test), "java/lang/ClassCastException"))
    machine_finish(machine, 0, NULL);
}

static void use_monitor(Machine *machine, EventKind kind) {
  if (machine_require_born(machine, 1) &&
      machine_require_not_null(machine, machine_peek(machine, 0)))
    machine_stop_at(machine, (Event){kind, TERM_OPERANDS(machine_peek(machine, 0)), .pops = 1});
}

static void step_on_object(Machine *machine, const Instruction *instruction) {
  const Constant *class = instruction->constant;
  Opcode opcode = instruction->opcode;
  bool only_names_class = opcode == OP_CHECKCAST || opcode == OP_INSTANCEOF ||
                          opcode == OP_ANEWARRAY || opcode == OP_MULTIANEWARRAY;
  if (only_names_class && !initialisation_require_loaded(machine, class->owner))
    return;
  switch (opcode) {
  case OP_NEW:
    if (initialisation_require(machine, class->owner))
      machine_finish(machine, 0,
                     class_constant(machine, TERM_UNINITIALISED, class->owner, instruction->pc));
    break;
  case OP_ARRAYLENGTH:
    if (machine_require_not_null(machine, machine_peek(machine, 0)))
      machine_finish(
          machine, 1,
          term_make(machine_terms(machine),
                    (Term){TERM_LENGTH, SORT_INT, TERM_OPERANDS(machine_peek(machine, 0))}));
    break;
  case OP_ATHROW:
    if (machine_require_not_null(machine, machine_peek(machine, 0)))
      machine_throw(machine, machine_peek(machine, 0));
    break;
  case OP_CHECKCAST:
    cast(machine, class);
    break;
  case OP_INSTANCEOF:
    machine_finish(machine, 1, instance_test(machine, class));
    break;
  case OP_MONITORENTER:
  case OP_MONITOREXIT:
    use_monitor(machine, opcode == OP_MONITORENTER ? EVENT_LOCK : EVENT_UNLOCK);
    break;
  case OP_NEWARRAY:
  case OP_ANEWARRAY:
  case OP_MULTIANEWARRAY:
    step_new_array(machine, instruction);
    break;
  default:
    machine_fail(machine, "an instruction is not understood");
  }
}

static bool is_between(Opcode opcode, Opcode first, Opcode last) {
  return opcode >= first && opcode <= last;
}

static void check_access(const Constant *constant, void *context) {
  Machine *machine = context;
  const Class *from = machine_frame(machine)->body->method->owner;
  bool may_name =
      !constant->owner || world_may_name(machine->world, machine->side, from, constant->owner);
  // Only the types of a call site and its arguments are resolved.
  bool is_resolved = constant->kind == CONSTANT_METHOD_TYPE || constant->kind >= CONSTANT_DYNAMIC;
  Bytes type;
  for (const char *rest = constant->descriptor; is_resolved && descriptor_next_class(&rest, &type);)
    may_name &= world_may_name(
        machine->world, machine->side, from,
        text_slice(machine_terms(machine)->arena, (const char *)type.data, type.size));
  if (!may_name)
    machine_fail(machine, "the code would not link");
}

void step(Machine *machine, const Instruction *instruction) {
  Opcode opcode = instruction->opcode;
  constant_visit(instruction->constant, check_access, machine);
  if (opcode == OP_NOP || opcode == OP_ACONST_NULL) {
    machine_finish(machine, 0, opcode == OP_NOP ? NULL : term_null(machine_terms(machine)));
  } else if (opcode == OP_LDC) {
    load_constant(machine, instruction->constant);
  } else if (is_between(opcode, OP_ILOAD, OP_ALOAD)) {
    load_local(machine, instruction);
  } else if (is_between(opcode, OP_ISTORE, OP_ASTORE)) {
    *local_slot(machine, instruction) = machine_peek(machine, 0);
    machine_finish(machine, 1, NULL);
  } else if (is_between(opcode, OP_IALOAD, OP_SALOAD) ||
             is_between(opcode, OP_IASTORE, OP_SASTORE)) {
    step_element(machine, opcode);
  } else if (opcode == OP_POP || opcode == OP_POP2) {
    machine_finish(machine, values_in(machine, 0, opcode == OP_POP ? 1 : 2), NULL);
  } else if (is_between(opcode, OP_DUP, OP_DUP2_X2)) {
    duplicate(machine, opcode);
  } else if (opcode == OP_SWAP) {
    swap(machine);
  } else if (opcode == OP_IINC) {
    increment(machine, instruction);
  } else if (is_between(opcode, OP_IADD, OP_DCMPG)) {
    calculate(machine, opcode);
  } else if (opcode_is_conditional(opcode)) {
    branch(machine, instruction);
  } else if (opcode == OP_GOTO) {
    machine_jump(machine, instruction->target);
  } else if (opcode_is_switch(opcode)) {
    choose_case(machine, instruction);
  } else if (is_between(opcode, OP_GETSTATIC, OP_PUTFIELD)) {
    step_field(machine, instruction);
  } else if (is_between(opcode, OP_INVOKEVIRTUAL, OP_INVOKEINTERFACE)) {
    step_invoke(machine, instruction);
  } else if (opcode == OP_INVOKEDYNAMIC) {
    step_dynamic(machine, instruction->constant);
  } else {
    step_on_object(machine, instruction);
  }
}
