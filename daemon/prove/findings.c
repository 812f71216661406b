#include "prove/findings.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"

static Winnow__Method *method_of(Arena *arena, const Member *member) {
  Winnow__Method *method = MESSAGE_NEW(arena, method);
  method->owner = (char *)member->owner->name;
  method->name = (char *)member->name;
  method->descriptor = (char *)member->descriptor;
  return method;
}

static Winnow__Place *place_of(Arena *arena, const Body *body, uint32_t index) {
  const Class *class = body->method->owner;
  Winnow__Place *place = MESSAGE_NEW(arena, place);
  place->method = method_of(arena, body->method);
  place->pc = body->code->instructions.items[index].pc;
  place->line = body->code->instructions.items[index].line;
  place->file = (char *)(class->source_file ? class->source_file : class->name);
  return place;
}

static Places places_in(Arena *arena, const Thread *thread) {
  Places places = {0};
  for (const Frame *frame = thread->frames; frame < thread->frames + thread->depth; frame++)
    if (!frame->body->is_adapter)
      LIST_PUSH(arena, &places, place_of(arena, frame->body, frame->index));
  return places;
}

Places findings_places(Findings *findings, const Thread *old) {
  Places own = places_in(findings->arena, old), all = {0};
  // A lambda's body runs for no other site, and may run in a test that did not make it.
  bool is_in_lambda = old->depth > 1 && member_has(old->frames[1].body->method, ACC_SYNTHETIC);
  if (!is_in_lambda)
    LIST_EACH (place, findings->creation)
      LIST_PUSH(findings->arena, &all, *place);
  LIST_EACH (place, own)
    LIST_PUSH(findings->arena, &all, *place);
  return all;
}

static const char *short_name(Arena *arena, const char *class_name) {
  return text_replace(arena, path_name(class_name), ";", "");
}

static const char *describe_call(Arena *arena, const Constant *callee) {
  if (text_equal(callee->name, "<init>"))
    return text_format(arena, "constructs a %s", short_name(arena, callee->owner));
  return callee->name ? text_format(arena, "calls %s()", callee->name) : "links a constant";
}

static const char *describe_event(Arena *arena, const Event *event) {
  static const char *const verbs[] = {
      [EVENT_TO_TEXT] = "calls toString()",
      [EVENT_LAMBDA] = "makes a lambda",
      [EVENT_NEW_ARRAY] = "makes an array",
      [EVENT_LOCK] = "takes a lock",
      [EVENT_UNLOCK] = "releases a lock",
      [EVENT_RETURN] = "returns",
      [EVENT_THROW] = "throws",
  };
  switch (event->kind) {
  case EVENT_CALL:
    return describe_call(arena, event->reference);
  case EVENT_WRITE:
    return text_format(arena, "writes %s",
                       event->reference ? event->reference->name : "an element");
  case EVENT_SHARED_READ:
    return text_format(arena, "reads %s", event->reference->name);
  case EVENT_ALLOCATE:
    return text_format(arena, "makes a %s", short_name(arena, (*event->slot)->traits.type));
  case EVENT_INITIALISE:
    return text_format(arena, "initialises %s", short_name(arena, event->operands[0]->name));
  case EVENT_RAISE:
    return text_format(arena, "throws %s", short_name(arena, event->name));
  default:
    return verbs[event->kind];
  }
}

// The outermost callee that both versions have and that was inlined only to look inside; or NULL.
static const Frame *shared_callee(const Machine *machine) {
  const Thread *thread = machine_thread(machine);
  for (uint32_t i = 1; i < thread->depth; i++)
    if (!thread->frames[i - 1].body->is_adapter &&
        mapping_member(machine->world->mapping, machine->side, thread->frames[i].body->method))
      return &thread->frames[i];
  return NULL;
}

static const char *describe_side(Arena *arena, const Machine *machine) {
  const Frame *callee = shared_callee(machine);
  return callee ? describe_call(arena, frame_instruction(callee - 1)->constant)
                : describe_event(arena, &machine->event);
}

const char *findings_describe(Findings *findings, const Machine machines[SIDE_COUNT]) {
  const char *old = describe_side(findings->arena, &machines[SIDE_OLD]);
  const char *new = describe_side(findings->arena, &machines[SIDE_NEW]);
  if (!text_equal(old, new))
    return text_format(findings->arena, "old %s, new %s", old, new);
  return text_format(findings->arena, "old %s, new %s too, but with %s", old, new,
                     text_starts_with(old, "calls") ? "other arguments or code" : "another value");
}

static uint64_t hash_place(uint64_t hash, const Winnow__Place *place) {
  const Winnow__Method *method = place->method;
  return hash_number(
      hash_text(hash_text(hash_text(hash, method->owner), method->name), method->descriptor),
      place->pc);
}

static bool is_new(Findings *findings, uint64_t hash) {
  size_t count = findings->noted.entries.count;
  return table_number(findings->arena, &findings->noted, (Bytes){(uint8_t *)&hash, sizeof hash}) ==
         count;
}

// The old method that an exception is certain to leave next, or NULL.
static const Member *about_to_unwind(const Thread *old) {
  const Frame *frame = &old->frames[old->depth - 1];
  bool is_uncaught = old->thrown ? old->handler == frame->body->code->handlers.count
                                 : old->raising && !frame_is_guarded(frame);
  return is_uncaught && !frame->body->is_adapter ? frame->body->method : NULL;
}

void findings_diverge(Findings *findings, const State *state, const char *receiver,
                      const char *text) {
  Arena *arena = findings->arena;
  Places old = findings_places(findings, &state->sides[SIDE_OLD]);
  Places new = places_in(arena, &state->sides[SIDE_NEW]);
  const Member *unwound = about_to_unwind(&state->sides[SIDE_OLD]);
  uint64_t hash = hash_text(unwound ? 'u' : 'd', receiver);
  LIST_EACH (place, old)
    hash = hash_place(hash, *place);
  if (!is_new(findings, hash))
    return;
  if (!old.items)
    abort(); // An adapter is entered only from where its lambda is made.
  const Winnow__Place *first = old.items[0];
  Winnow__Divergence *divergence = MESSAGE_NEW(arena, divergence);
  divergence->places = old.items;
  divergence->n_places = old.count;
  divergence->receiver = (char *)(receiver ? receiver : "");
  divergence->unwound = unwound ? method_of(arena, unwound) : NULL;
  divergence->new_place = new.count ? new.items[new.count - 1] : NULL;
  divergence->text = first->line ? text_format(arena, "%s:%u %s", first->file, first->line, text)
                                 : text_format(arena, "%s %s", first->file, text);
  MESSAGE_PUSH(arena, findings->proof, divergences, divergence);
}

static Winnow__Edge *edge_of(Findings *findings, Side side, const Trail *trail) {
  uint64_t key[] = {side, (uintptr_t)trail->bodies[0], (uintptr_t)trail->bodies[1],
                    (uint64_t)trail->indexes[0] << 32 | trail->indexes[1]};
  TableEntry *slot =
      table_enter(findings->arena, &findings->edges, (Bytes){(uint8_t *)key, sizeof key});
  if (!slot->value) {
    Winnow__Edge *edge = slot->value = MESSAGE_NEW(findings->arena, edge);
    edge->is_new = side == SIDE_NEW;
    edge->from = place_of(findings->arena, trail->bodies[0], trail->indexes[0]);
    edge->to = place_of(findings->arena, trail->bodies[1], trail->indexes[1]);
    MESSAGE_PUSH(findings->arena, findings->proof, edges, edge);
  }
  return slot->value;
}

void findings_settle_trails(Findings *findings, State *state, bool matched) {
  for (Side side = 0; side < SIDE_COUNT; side++) {
    for (const Trail *trail = state->sides[side].trail; trail; trail = trail->rest) {
      if (trail->bodies[0]->is_adapter || trail->bodies[1]->is_adapter)
        continue;
      Winnow__Edge *edge = edge_of(findings, side, trail);
      edge->matched |= matched;
      edge->unmatched |= !matched;
    }
    state->sides[side].trail = NULL;
  }
}

void findings_match_events(Findings *findings, const State *state) {
  Places places[SIDE_COUNT];
  uint64_t hash = 'e';
  for (Side side = 0; side < SIDE_COUNT; side++) {
    places[side] = places_in(findings->arena, &state->sides[side]);
    hash = hash_number(hash, places[side].count);
    LIST_EACH (place, places[side])
      hash = hash_place(hash, *place);
  }
  if (!places[SIDE_OLD].count || !places[SIDE_NEW].count || !is_new(findings, hash))
    return;
  Winnow__Match *match = MESSAGE_NEW(findings->arena, match);
  match->old_places = places[SIDE_OLD].items;
  match->n_old_places = places[SIDE_OLD].count;
  match->new_places = places[SIDE_NEW].items;
  match->n_new_places = places[SIDE_NEW].count;
  MESSAGE_PUSH(findings->arena, findings->proof, matches, match);
}

// NULL if it has been noted before.
static Winnow__CallSite *new_call_site(Findings *findings, char list, const Thread *old,
                                       const Constant *callee) {
  const Member *caller = old->frames[old->depth - 1].body->method;
  uint64_t hash = hash_text(hash_number((uint64_t)list, (uintptr_t)caller), callee->owner);
  if (!is_new(findings, hash_text(hash_text(hash, callee->name), callee->descriptor)))
    return NULL;
  Winnow__CallSite *site = MESSAGE_NEW(findings->arena, call_site);
  site->caller = method_of(findings->arena, caller);
  site->owner = (char *)callee->owner;
  site->callee = text_format(findings->arena, "%s%s", callee->name, callee->descriptor);
  return site;
}

typedef struct Matching {
  Findings *findings;
  const Thread *old;
} Matching;

static void match_reference(const Constant *constant, void *context) {
  const Matching *matching = context;
  Findings *findings = matching->findings;
  bool is_method = constant->kind == CONSTANT_METHOD || constant->kind == CONSTANT_INTERFACE_METHOD;
  Winnow__CallSite *site = is_method ? new_call_site(findings, 'm', matching->old, constant) : NULL;
  if (site)
    MESSAGE_PUSH(findings->arena, findings->proof, matched_calls, site);
}

void findings_match_call(Findings *findings, const Thread *old, const Constant *handle) {
  constant_visit(handle, match_reference, &(Matching){findings, old});
}

void findings_inline_lambda(Findings *findings, const Thread *old, const Constant *target) {
  Winnow__CallSite *site = new_call_site(findings, 'l', old, target);
  if (site)
    MESSAGE_PUSH(findings->arena, findings->proof, inlined_lambdas, site);
}

void findings_inline_class(Findings *findings, const char *old_name, bool is_private) {
  if (!is_new(findings, hash_text(is_private ? 'v' : 'c', old_name)))
    return;
  if (is_private)
    MESSAGE_PUSH(findings->arena, findings->proof, inlined_privately, (char *)old_name);
  else
    MESSAGE_PUSH(findings->arena, findings->proof, inlined_classes, (char *)old_name);
}

void findings_pair_sites(Findings *findings, const State *state) {
  Winnow__Place *sites[SIDE_COUNT];
  for (Side side = 0; side < SIDE_COUNT; side++) {
    const Frame *frame = &state->sides[side].frames[state->sides[side].depth - 1];
    sites[side] = place_of(findings->arena, frame->body, frame->index);
  }
  if (!is_new(findings, hash_place(hash_place('s', sites[SIDE_OLD]), sites[SIDE_NEW])))
    return;
  Winnow__SitePair *pair = MESSAGE_NEW(findings->arena, site_pair);
  pair->old_site = sites[SIDE_OLD];
  pair->new_site = sites[SIDE_NEW];
  MESSAGE_PUSH(findings->arena, findings->proof, site_pairs, pair);
}
