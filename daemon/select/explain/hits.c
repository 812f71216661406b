#include "select/explain/hits.h"

#include "select/rules/framework.h"

typedef LIST(Hit) HitList;

// What one span meets.
typedef struct Touch {
  bool is_known;
  HitList harmful, harmless;
  Bitset conditions;
} Touch;

typedef struct Touches {
  Contact contact;
  Touch *spans;
  IdList of_all; // The spans outside all tests.
} Touches;

// NULL if the recording cannot be read.
static Touches *touches_of(Volume *volume, const Delta *delta, Error *err) {
  if (volume->touches)
    return volume->touches;
  const Recording *recording = &volume->recording;
  Reader *reader;
  if (!stored_open(&volume->stored, delta->arena, &reader, err))
    return NULL;
  Touches *touches = ARENA_NEW(delta->arena, Touches);
  touches->contact = contact_find(delta->impact, reader, delta->arena);
  if (!reader_check(reader, err))
    return NULL;
  touches->spans = ARENA_ARRAY(delta->arena, Touch, recording->spans.count);
  for (uint32_t id = 0; id < recording->spans.count; id++)
    if (recording->spans.items[id]->kind == SPAN(JVM))
      LIST_PUSH(delta->arena, &touches->of_all, id);
  return volume->touches = touches;
}

// `hit` has a twin of the delta's change, or none.
static void add(const Delta *delta, HitList *hits, Hit hit, Arena *arena) {
  hit.change = hit.change ? delta_own(delta, hit.change) : NULL;
  if (hit.change && !(hits->count && hits->items[hits->count - 1].change == hit.change &&
                      hits->items[hits->count - 1].cause == hit.cause))
    LIST_PUSH(arena, hits, hit);
}

static const Touch *touch_of(const Volume *volume, const Delta *delta, uint32_t id) {
  const Contact *contact = &volume->touches->contact;
  const Winnow__Span *span = volume->recording.spans.items[id];
  Touch *touch = &volume->touches->spans[id];
  Arena *arena = delta->arena;
  uint32_t index;
  for (RunCursor cursor = span_facts(span); !touch->is_known && runs_next(&cursor, &index);) {
    const Winnow__Fact *fact = volume->recording.facts.items[index];
    const Cause *cause = contact_on_fact(contact, fact, arena);
    if (cause)
      add(delta, &touch->harmful, (Hit){cause->change, cause, span, fact->method}, arena);
    add(delta, &touch->harmless,
        (Hit){contact_harmless(contact, fact->kind, fact->method), NULL, span, fact->method},
        arena);
    IdList conditions = threats_met_by(&contact->threats, index);
    LIST_EACH (condition, conditions)
      bitset_add(arena, &touch->conditions, *condition);
  }
  touch->is_known = true;
  return touch;
}

static void add_threats(const Hits *hits, IdList spans, HitList *out, Arena *arena) {
  const Touches *touches = hits->volume->touches;
  Bitset conditions = {0};
  LIST_EACH (id, spans)
    BITSET_EACH (condition, &touch_of(hits->volume, hits->delta, *id)->conditions)
      bitset_add(arena, &conditions, condition);
  LIST_EACH (threat, touches->contact.threats.all) {
    if (!threat_is_met(threat, &conditions))
      continue;
    Hit hit = {threat->cause->change, threat->cause, NULL, threat->method};
    LIST_EACH (id, spans)
      if (!hit.span && bitset_has(&touches->spans[*id].conditions, threat->first_condition))
        hit.span = hits->volume->recording.spans.items[*id];
    add(hits->delta, out, hit, arena);
  }
}

Hits hits_find(Shelf *shelf, const Winnow__Record *record, Arena *arena) {
  Volume *volume = shelf_volume(shelf, record);
  Hits hits = {volume, volume ? shelf_delta(shelf, volume->edition) : NULL, {0}};
  if (!hits.delta)
    return hits;
  Error err;
  const Touches *touches = touches_of(volume, hits.delta, &err);
  if (!touches)
    return (Hits){volume, shelf_note_trouble(shelf, &err), {0}};
  IdList spans = {0};
  for (size_t i = 0; i < record->n_spans; i++)
    LIST_PUSH(arena, &spans, record->spans[i]);
  LIST_EACH (id, touches->of_all)
    LIST_PUSH(arena, &spans, *id);
  HitList first = {0};
  add_threats(&hits, spans, &first, arena);
  const Cause *placeless[] = {impact_on_all(hits.delta->impact),
                              framework_sees_change(hits.delta->impact, record->test, arena)};
  for (size_t i = 0; i < COUNT_OF(placeless); i++)
    if (placeless[i])
      add(hits.delta, &first, (Hit){placeless[i]->change, placeless[i], NULL, 0}, arena);
  LIST_EACH (hit, first)
    LIST_PUSH(arena, &hits.all, *hit);
  LIST_EACH (id, spans)
    LIST_EACH (hit, touches->spans[*id].harmful)
      LIST_PUSH(arena, &hits.all, *hit);
  LIST_EACH (id, spans)
    LIST_EACH (hit, touches->spans[*id].harmless)
      LIST_PUSH(arena, &hits.all, *hit);
  return hits;
}
