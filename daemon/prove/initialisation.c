#include "prove/initialisation.h"

#include "base/text.h"

typedef struct Pending {
  Machine *machine;
  Table seen;
  LIST(const Term *) classes; // As INITIALISED terms, in the order of their initialisers.
} Pending;

static void add_unless_known(Pending *pending, const char *name) {
  Machine *machine = pending->machine;
  Terms *terms = machine_terms(machine);
  const Term *done = term_named(terms, TERM_INITIALISED, SORT_INT, name);
  if (facts_decide(machine->world, machine->state->facts, condition_is_true(terms, done)) != YES)
    LIST_PUSH(terms->arena, &pending->classes, done);
}

static void find_pending(Pending *pending, const char *name, bool is_requested) {
  Machine *machine = pending->machine;
  if (world_is_jdk(machine->world, machine->side, name) ||
      !table_add(machine_terms(machine)->arena, &pending->seen, name))
    return;
  const Class *class = world_class(machine->world, machine->side, name);
  bool is_interface = class && (class->declaration.flags & ACC_INTERFACE);
  if (class && !(is_interface && is_requested)) {
    if (class->super)
      find_pending(pending, class->super, false);
    LIST_EACH (interface, class->interfaces)
      find_pending(pending, *interface, false);
  }
  if (!class || class_initialises_with_subtypes(class) ||
      (is_requested && class_method(class, "<clinit>", "()V")))
    add_unless_known(pending, world_class_name(machine->world, machine->side, name));
}

static bool require_done(Machine *machine, const Pending *pending) {
  if (pending->classes.count)
    machine_stop_at(machine, (Event){EVENT_INITIALISE, .operands = pending->classes.items,
                                     .count = (uint32_t)pending->classes.count, .may_throw = true});
  else
    machine_frame(machine)->stage++;
  return !pending->classes.count;
}

bool initialisation_require(Machine *machine, const char *class_name) {
  if (machine_has_passed(machine))
    return true;
  Pending pending = {.machine = machine};
  find_pending(&pending, class_name, true);
  return require_done(machine, &pending);
}

bool initialisation_require_loaded(Machine *machine, const char *class_name) {
  if (machine_has_passed(machine))
    return true;
  Pending pending = {.machine = machine};
  if (*class_name != '[' && !world_is_jdk(machine->world, machine->side, class_name) &&
      !world_class(machine->world, machine->side, class_name))
    add_unless_known(&pending, text_format(machine_terms(machine)->arena, "loaded %s", class_name));
  return require_done(machine, &pending);
}

void initialisation_assume(Machine *machine, const char *class_name) {
  Pending pending = {.machine = machine};
  find_pending(&pending, class_name, true);
  LIST_EACH (done, pending.classes)
    machine->state->facts = facts_assume(machine->world, machine->state->facts,
                                         condition_is_true(machine_terms(machine), *done));
}
