#include "prove/inert.h"

#include "base/text.h"
#include "prove/events.h"
#include "prove/heap.h"
#include "prove/initialisation.h"
#include "prove/jdk.h"

enum { STEP_BUDGET = 6000, NESTING_LIMIT = 8 };

// Given no null, these touch only their operands, call no other code and do not throw.
static const char *const QUIET_CALLS[] = {
    "java/lang/Class.desiredAssertionStatus()Z",
    "java/lang/Enum.<init>(Ljava/lang/String;I)V",
    "java/lang/ThreadLocal.withInitial(Ljava/util/function/Supplier;)Ljava/lang/ThreadLocal;",
    "java/util/Arrays.asList([Ljava/lang/Object;)Ljava/util/List;",
    "java/util/Arrays.sort([C)V",
    "java/util/Arrays.sort([I)V",
    "java/util/Collections.emptyList()Ljava/util/List;",
    "java/util/Collections.emptyMap()Ljava/util/Map;",
    "java/util/Collections.emptySet()Ljava/util/Set;",
};

typedef struct Trial {
  World *world;
  Side side;
  const Class *class;
  Effort effort;
  LIST(State *) paths;
} Trial;

// Reads are silent, so they are looked for in the code.
static const Body *body_within_class(const Trial *trial, const Member *method) {
  const Body *body = bodies_get(trial->world->bodies, method);
  if (!body)
    return NULL;
  LIST_EACH (instruction, body->code->instructions) {
    if (instruction->opcode != OP_GETSTATIC && instruction->opcode != OP_PUTSTATIC)
      continue;
    const Member *field = world_resolve(trial->world, trial->side, instruction->constant);
    if (!field || field->owner != trial->class)
      return NULL;
  }
  return body;
}

// Another class's code may be mocked just while the initialiser runs. An enum's constants are its
// own.
static bool enter_own_method(const Trial *trial, Machine *machine) {
  const Member *callee = machine->event.callee;
  const Class *owner = callee->owner, *class = trial->class;
  bool is_constant = class->declaration.flags & ACC_ENUM && text_equal(owner->super, class->name);
  if (machine->event.is_virtual || (owner != class && !is_constant) ||
      machine_thread(machine)->depth == FRAME_LIMIT)
    return false;
  const Body *body = body_within_class(trial, callee);
  if (body)
    machine_inline(machine, body);
  return body;
}

static bool is_quiet_call(const Machine *machine) {
  const Event *call = &machine->event;
  for (uint32_t i = 0; i < call->count; i++)
    if (call->operands[i]->sort == SORT_REFERENCE && !call->operands[i]->traits.is_not_null)
      return false;
  const char *name =
      text_format(machine_terms(machine)->arena, "%s.%s%s", call->callee->owner->name,
                  call->callee->name, call->callee->descriptor);
  for (size_t i = 0; i < COUNT_OF(QUIET_CALLS); i++)
    if (text_equal(QUIET_CALLS[i], name))
      return true;
  return jdk_is_plain_constructor(call->callee);
}

// Whether storing the value cannot throw an ArrayStoreException.
static bool fits_array(World *world, const Term *array, const Term *value) {
  if (value->op == TERM_NULL)
    return true;
  if (array->op != TERM_ARRAY || !value->traits.type)
    return false;
  const char *element = traits_of_descriptor(world->terms, array->traits.type + 1).type;
  // The verifier does not check that a value has the interface that it is declared with.
  const char *name = element ? world_name_on(world, SIDE_NEW, element) : NULL;
  const Class *class = name && *name != '[' ? world_class(world, SIDE_NEW, name) : NULL;
  bool is_trusted =
      value->traits.is_exact || (class && !(class->declaration.flags & ACC_INTERFACE));
  return element && is_trusted && world_is_subtype(world, value->traits.type, element) == YES;
}

// The memory holds the class's static fields, and nothing else.
static bool write(Machine *machine) {
  const Event *event = &machine->event;
  const Term *const *operands = event->operands;
  Terms *terms = machine_terms(machine);
  State *state = machine->state;
  state->memory = operands[0]->op == TERM_NULL
                      ? heap_preset(terms, state->memory,
                                    (Location){event->name, operands[0], operands[1]}, operands[2])
                      : heap_keep_presets(terms, state->memory);
  return !event->may_throw || fits_array(machine->world, operands[0], operands[2]);
}

// Returns false if the event may be observed.
static bool go_past(const Trial *trial, Machine *machine) {
  const Event *event = &machine->event;
  Terms *terms = machine_terms(machine);
  bool is_quiet = event->kind == EVENT_ALLOCATE || event->kind == EVENT_NEW_ARRAY;
  if (event->kind == EVENT_CALL && event->callee) {
    if (!is_quiet_call(machine))
      return enter_own_method(trial, machine);
    machine->state->memory = heap_keep_presets(terms, machine->state->memory);
    is_quiet = true;
  } else if (event->kind == EVENT_LAMBDA) {
    // Linking it initialises some of the interfaces that it implements.
    const char *type = traits_of_descriptor(terms, event->result).type;
    is_quiet = type && world_is_jdk(trial->world, SIDE_NEW, type) &&
               text_equal(event->reference->target->target->name, "metafactory");
  } else if (event->kind == EVENT_WRITE) {
    is_quiet = write(machine);
  }
  if (is_quiet)
    machine_complete(machine, events_result(terms, event));
  return is_quiet;
}

static void answer(Trial *trial, const Machine *machine) {
  Arena *arena = trial->world->terms->arena;
  Answer known = facts_decide(trial->world, machine->state->facts, machine->question);
  for (Answer each = NO; each <= YES; each++) {
    if (known != UNKNOWN && known != each)
      continue;
    State *state = known == UNKNOWN ? state_copy(machine->state, arena) : machine->state;
    state->sides[trial->side].given = each;
    LIST_PUSH(arena, &trial->paths, state);
  }
}

// Loops are unrolled, so one that may not end runs out of the budget.
static bool all_paths_return(Trial *trial) {
  while (trial->paths.count) {
    Machine machine = {trial->world, &trial->effort, trial->paths.items[--trial->paths.count],
                       .side = trial->side};
    do {
      machine_run(&machine);
    } while (machine.stop == AT_EVENT && go_past(trial, &machine));
    if (machine.stop == AT_QUESTION)
      answer(trial, &machine);
    else if (machine.stop != AT_EVENT || machine.event.kind != EVENT_RETURN)
      return false;
  }
  return true;
}

static bool runs_unobserved(World *world, Side side, const Class *class) {
  const Member *initialiser = class_method(class, "<clinit>", "()V");
  if (!initialiser)
    return true;
  Terms *terms = world->terms;
  Trial trial = {world, side, class, .effort = {.budget = STEP_BUDGET}};
  const Body *body = body_within_class(&trial, initialiser);
  if (!body || terms->too_deep)
    return false;
  State *state = ARENA_NEW(terms->arena, State);
  state->memory = heap_unknown(terms);
  state->sides[side].given = UNKNOWN;
  Machine machine = {world, &trial.effort, state, .side = side};
  machine_enter(&machine, body, NULL, 0);
  initialisation_assume(&machine, class->name);
  LIST_PUSH(terms->arena, &trial.paths, state);
  bool returns = !trial.effort.failure && all_paths_return(&trial) && !terms->too_deep;
  terms->too_deep = false; // None of these terms is kept.
  return returns;
}

static bool is_inert(World *world, Side side, const char *name, int nesting);

// A supertype's initialiser runs while the class's is under way, and could see it half done.
static bool examine(World *world, Side side, const char *name, int nesting) {
  const Class *class =
      world_is_in_project(world, side, name) ? world_class(world, side, name) : NULL;
  if (!class || (class->super && !is_inert(world, side, class->super, nesting + 1)))
    return false;
  LIST_EACH (interface, class->interfaces)
    if (!is_inert(world, side, *interface, nesting + 1))
      return false;
  return runs_unobserved(world, side, class);
}

static bool is_inert(World *world, Side side, const char *name, int nesting) {
  Arena *arena = world->terms->arena;
  Table *known = &world->inert[side];
  if (world_is_jdk(world, side, name))
    return true;
  if (nesting < NESTING_LIMIT && table_add(arena, known, name) &&
      examine(world, side, name, nesting))
    table_put(arena, known, name, world);
  return table_get(known, name);
}

bool inert_initialisation(const Machine *machine) {
  const Event *event = &machine->event;
  for (uint32_t i = 0; event->kind == EVENT_INITIALISE && i < event->count; i++) {
    const char *name = world_name_on(machine->world, machine->side, event->operands[i]->name);
    if (!name || !is_inert(machine->world, machine->side, name, 0))
      return false;
  }
  return event->kind == EVENT_INITIALISE;
}
