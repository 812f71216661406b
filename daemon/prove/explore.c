#include "prove/explore.h"

#include "base/cancel.h"
#include "base/text.h"
#include "change/descriptor.h"
#include "model/names.h"
#include "prove/blank.h"
#include "prove/events.h"
#include "prove/heap.h"
#include "prove/inert.h"
#include "prove/initialisation.h"
#include "prove/inline.h"
#include "prove/join.h"

// What joining or copying a state costs of the budget. Large frames cost more.
enum { STEPS_PER_VISIT = 4, SLOTS_PER_STEP = 128 };

typedef unsigned Sides; // A bit for each.
enum { BOTH_SIDES = 1 << SIDE_OLD | 1 << SIDE_NEW };

// A state from which all paths are explored, at a place where both sides stopped.
typedef struct Visit {
  const State *state;
  LIST(struct Visit *) alone[SIDE_COUNT]; // The visits that follow while only that side moves.
  enum { UNSEEN, OPEN, CLOSED } marks[SIDE_COUNT];
} Visit;

typedef LIST(Visit *) Visits;

typedef struct Path {
  State *state;
  Visit *from;
  Sides moved; // Since then.
} Path;

typedef struct Exploration {
  const Search *search;
  Arena *arena;
  LIST(Path) paths;
  Table places; // Control key to Visits.
  Visits visits;
} Exploration;

static Machine machine_for(const Search *search, State *state, Side side) {
  return (Machine){.world = search->world, .effort = search->effort, .state = state, .side = side};
}

static void follow(Exploration *exploration, State *state, Visit *from, Sides moved) {
  LIST_PUSH(exploration->arena, &exploration->paths, (Path){state, from, moved});
}

static void link_visit(Exploration *exploration, const Path *path, Visit *visit) {
  for (Side side = 0; side < SIDE_COUNT; side++)
    if (path->from && !(path->moved & 1U << side_opposite(side)))
      LIST_PUSH(exploration->arena, &path->from->alone[side], visit);
}

// So that a join keeps a boolean equal to the constant that the other side has in its place.
static void settle_booleans(World *world, const Facts *facts, const Term **slots, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) {
    const Term *value = slots[i];
    if (!value || value->sort != SORT_INT || value->traits.low != 0 || value->traits.high != 1)
      continue;
    Answer answer = facts_decide(world, facts, condition_is_true(world->terms, value));
    slots[i] = answer == UNKNOWN ? value : term_number(world->terms, SORT_INT, answer == YES);
  }
}

static void settle_state(World *world, State *state) {
  for (Side side = 0; side < SIDE_COUNT; side++)
    for (uint32_t i = 0; i < state->sides[side].depth; i++) {
      Frame *frame = &state->sides[side].frames[i];
      settle_booleans(world, state->facts, frame->locals, frame->body->code->max_locals);
      settle_booleans(world, state->facts, frame->stack, frame->height);
    }
}

static uint64_t cost_of_size(const State *state) {
  uint64_t slots = 0;
  for (Side side = 0; side < SIDE_COUNT; side++)
    for (uint32_t i = 0; i < state->sides[side].depth; i++) {
      const Code *code = state->sides[side].frames[i].body->code;
      slots += code->max_locals + code->max_stack;
    }
  return slots / SLOTS_PER_STEP;
}

// Returns NULL if an earlier visit covers the path. Else the path's state may have been widened.
static Visit *arrive(Exploration *exploration, Path *path) {
  const Search *search = exploration->search;
  Arena *arena = exploration->arena;
  TableEntry *place = table_enter(arena, &exploration->places, state_control(path->state, arena));
  Visits *visits = place->value = place->value ? place->value : ARENA_NEW(arena, Visits);
  State *widened = NULL;
  search->effort->steps += cost_of_size(path->state);
  settle_state(search->world, path->state);
  LIST_EACH (earlier, *visits) {
    search->effort->steps += STEPS_PER_VISIT;
    widened = join(search->world, (*earlier)->state, path->state);
    if (!widened) {
      link_visit(exploration, path, *earlier);
      return NULL;
    }
  }
  if (widened && visits->count == search->strategy.states_per_place) {
    path->state = widened;
  } else {
    LIST_PUSH(arena, visits, ARENA_NEW(arena, Visit));
    LIST_PUSH(arena, &exploration->visits, visits->items[visits->count - 1]);
  }
  Visit *visit = visits->items[visits->count - 1];
  visit->state = state_copy(path->state, arena);
  link_visit(exploration, path, visit);
  return visit;
}

// Answers each side's question that the facts decide, and returns those sides.
static Sides answer_questions(const Machine machines[SIDE_COUNT], State *state, Sides among) {
  Sides answered = 0;
  for (Side side = 0; side < SIDE_COUNT; side++) {
    if (machines[side].stop != AT_QUESTION || !(among & 1U << side))
      continue;
    Answer answer = facts_decide(machines[side].world, state->facts, machines[side].question);
    state->sides[side].given = answer;
    answered |= (Sides)(answer != UNKNOWN) << side;
  }
  return answered;
}

static void split(Exploration *exploration, const Machine machines[SIDE_COUNT], Visit *visit) {
  Side side = machines[SIDE_OLD].stop == AT_QUESTION ? SIDE_OLD : SIDE_NEW;
  const Machine *asking = &machines[side];
  for (Answer answer = NO; answer <= YES; answer++) {
    State *state = answer == NO ? state_copy(asking->state, exploration->arena) : asking->state;
    Condition fact = answer == YES ? asking->question : condition_negated(asking->question);
    state->facts = facts_assume(asking->world, state->facts, fact);
    state->sides[side].given = answer;
    Sides moved = 1U << side | answer_questions(machines, state, 1U << side_opposite(side));
    follow(exploration, state, visit, moved);
  }
}

static void perform(Exploration *exploration, Machine machines[SIDE_COUNT], Visit *visit) {
  State *state = machines[SIDE_OLD].state;
  findings_settle_trails(exploration->search->findings, state, true);
  if (exploration->search->effort->keeps_trails)
    findings_match_events(exploration->search->findings, state);
  EventKind kind = machines[SIDE_OLD].event.kind;
  if (kind == EVENT_RETURN || kind == EVENT_THROW)
    return;
  State *thrown = events_fail(machines);
  if (thrown)
    follow(exploration, thrown, visit, BOTH_SIDES);
  events_succeed(exploration->search, machines);
  follow(exploration, state, visit, BOTH_SIDES);
}

static void enter_callee(const Search *search, Machine *machine, const Body *body) {
  const Class *owner = body->method->owner;
  const char *old = machine->side == SIDE_OLD
                        ? owner->name
                        : mapping_class_name(search->world->mapping, SIDE_NEW, owner->name);
  if (old)
    findings_inline_class(search->findings, old,
                          member_has(body->method, ACC_PRIVATE) &&
                              !member_has(body->method, ACC_STATIC));
  // It has an instance, or has just been initialised for this call.
  initialisation_assume(machine, owner->name);
  machine_inline(machine, body);
}

// Returns whether either side entered a callee.
static bool try_inlining(Exploration *exploration, Machine machines[SIDE_COUNT], Visit *visit,
                         const Inlining choices[SIDE_COUNT]) {
  const Search *search = exploration->search;
  State *state = machines[SIDE_OLD].state;
  Sides moved = 0;
  for (Side side = 0; side < SIDE_COUNT; side++)
    for (size_t i = 0; choices[side].body && i < choices[side].other_receivers.count; i++) {
      const char *receiver = choices[side].other_receivers.items[i];
      findings_diverge(search->findings, state, receiver,
                       text_format(exploration->arena, "%s() is overridden in %s",
                                   choices[side].body->method->name,
                                   name_dotted(exploration->arena, receiver)));
    }
  for (Side side = 0; side < SIDE_COUNT; side++)
    if (choices[side].body) {
      enter_callee(search, &machines[side], choices[side].body);
      moved |= 1U << side;
    }
  if (moved)
    follow(exploration, state, visit, moved);
  return moved;
}

static void resolve_questions(Exploration *exploration, Machine machines[SIDE_COUNT],
                              Visit *visit) {
  State *state = machines[SIDE_OLD].state;
  Inlining choices[SIDE_COUNT];
  inline_unmatchable(machines, choices);
  if (try_inlining(exploration, machines, visit, choices))
    return;
  Sides answered = answer_questions(machines, state, BOTH_SIDES);
  if (answered)
    follow(exploration, state, visit, answered);
  else
    split(exploration, machines, visit);
}

// Returns whether a side went past an event that nothing can observe. A write goes unmatched only
// if it must, since the sides may not agree that it is idle.
static bool skip_idle_event(Exploration *exploration, Machine machines[SIDE_COUNT], Visit *visit,
                            bool match) {
  for (Side side = 0; side < SIDE_COUNT; side++)
    if (inert_initialisation(&machines[side]) ||
        (!match && events_is_idle_write(&machines[side]))) {
      machine_complete(&machines[side], NULL);
      follow(exploration, machines[side].state, visit, 1U << side);
      return true;
    }
  return false;
}

static void resolve_events(Exploration *exploration, Machine machines[SIDE_COUNT], Visit *visit) {
  const Search *search = exploration->search;
  State *state = machines[SIDE_OLD].state;
  Inlining choices[SIDE_COUNT] = {0};
  bool match = events_match(search, machines);
  if (skip_idle_event(exploration, machines, visit, match))
    return;
  if (!match)
    inline_choose(machines, search->strategy.inlining == INLINE_ONLY_CHANGED, choices);
  else if (search->strategy.inlining == INLINE_MATCHES_TOO)
    inline_rewritten(machines, choices);
  if (try_inlining(exploration, machines, visit, choices))
    return;
  if (match) {
    perform(exploration, machines, visit);
    return;
  }
  findings_diverge(search->findings, state, NULL, findings_describe(search->findings, machines));
  findings_settle_trails(search->findings, state, false);
}

static Sides run_both(const Search *search, State *state, Machine machines[SIDE_COUNT]) {
  Sides moved = 0;
  for (Side side = 0; side < SIDE_COUNT; side++) {
    machines[side] = machine_for(search, state, side);
    moved |= (Sides)machine_run(&machines[side]) << side;
  }
  return moved;
}

static void pursue(Exploration *exploration, Path path) {
  const Search *search = exploration->search;
  Machine machines[SIDE_COUNT];
  path.moved |= run_both(search, path.state, machines);
  if (search->effort->failure)
    return;
  Visit *visit = arrive(exploration, &path);
  if (!visit) {
    findings_settle_trails(search->findings, path.state, true);
    return;
  }
  if (path.state != machines[SIDE_OLD].state)
    run_both(search, path.state, machines);
  if (search->effort->failure)
    return;
  if (machines[SIDE_OLD].stop == AT_QUESTION || machines[SIDE_NEW].stop == AT_QUESTION)
    resolve_questions(exploration, machines, visit);
  else
    resolve_events(exploration, machines, visit);
}

typedef struct Descent {
  Visit *visit;
  size_t next;
} Descent;

// Induction holds only if both sides go round: a loop that one takes alone may never end.
static void find_lone_loops(Exploration *exploration, Visit *start, Side side) {
  LIST(Descent) stack = {0};
  LIST_PUSH(exploration->arena, &stack, (Descent){start, 0});
  while (stack.count) {
    Descent *top = &stack.items[stack.count - 1];
    top->visit->marks[side] = top->next < top->visit->alone[side].count ? OPEN : CLOSED;
    if (top->visit->marks[side] == CLOSED) {
      stack.count--;
      continue;
    }
    Visit *next = top->visit->alone[side].items[top->next++];
    if (next->marks[side] == OPEN)
      findings_diverge(exploration->search->findings, next->state, NULL,
                       side == SIDE_OLD ? "old loops, new does not" : "new loops, old does not");
    else if (next->marks[side] == UNSEEN)
      LIST_PUSH(exploration->arena, &stack, (Descent){next, 0});
  }
}

static State *entry_state(const Search *search, Entry entry) {
  Terms *terms = search->world->terms;
  LIST(const Term *) arguments = {0};
  if (entry.receiver) {
    Traits traits = traits_of_sort(SORT_REFERENCE);
    traits.is_not_null = true;
    traits.type = entry.receiver;
    LIST_PUSH(terms->arena, &arguments, term_symbol(terms, SORT_REFERENCE, traits));
  }
  Bytes type;
  for (const char *cursor = entry.descriptor; descriptor_next_parameter(&cursor, &type);)
    LIST_PUSH(terms->arena, &arguments, events_unknown_value(terms, (const char *)type.data));
  State *state = ARENA_NEW(terms->arena, State);
  state->memory = heap_unknown(terms);
  for (Side side = 0; side < SIDE_COUNT; side++) {
    Machine machine = machine_for(search, state, side);
    state->sides[side].given = UNKNOWN;
    machine_enter(&machine, entry.bodies[side], arguments.items, (uint32_t)arguments.count);
    const Body *body = entry.bodies[side];
    initialisation_assume(&machine, body->method->owner->name);
    if (!search->effort->failure && entry.receiver && arguments.items &&
        member_is_constructor(body->method))
      blank_assume(&machine, arguments.items[0]);
  }
  return state;
}

void explore(const Search *search, Entry entry) {
  Exploration exploration = {.search = search, .arena = search->world->terms->arena};
  follow(&exploration, entry_state(search, entry), NULL, BOTH_SIDES);
  while (exploration.paths.count && !search->effort->failure) {
    if (cancel_requested())
      search->effort->failure = PROOF_CANCELLED;
    else
      pursue(&exploration, exploration.paths.items[--exploration.paths.count]);
  }
  for (Side side = 0; side < SIDE_COUNT; side++)
    LIST_EACH (visit, exploration.visits)
      if ((*visit)->marks[side] == UNSEEN && (*visit)->alone[side].count)
        find_lone_loops(&exploration, *visit, side);
}
