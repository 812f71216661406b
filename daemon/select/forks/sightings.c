#include "select/forks/sightings.h"

#include <pthread.h>

#include "base/message.h"
#include "select/ask/inspect.h"
#include "select/forks/outline.h"

// The JVMs that have one token.
typedef struct Batch {
  const Winnow__Launch *launch;
  bool is_spoilt;
  Table planned; // A set of classes with the outlines of their tests, as a retry plans again.
  Table sums;    // By class.
  LIST(Winnow__Sighting *) kept;
} Batch;

struct Sightings {
  Arena *arena;
  pthread_mutex_t lock;
  Table batches;
};

static void release(void *resource) {
  Sightings *sightings = resource;
  pthread_mutex_destroy(&sightings->lock);
  arena_free(sightings->arena);
}

Sightings *sightings_new(Arena *owner) {
  Sightings *sightings = ARENA_NEW(owner, Sightings);
  sightings->arena = arena_new();
  pthread_mutex_init(&sightings->lock, NULL);
  arena_defer(owner, release, sightings);
  return sightings;
}

void sightings_begin(Sightings *sightings, const char *token) {
  pthread_mutex_lock(&sightings->lock);
  table_enter(sightings->arena, &sightings->batches, bytes_of_text(token))->value =
      ARENA_NEW(sightings->arena, Batch);
  pthread_mutex_unlock(&sightings->lock);
}

// Takes the lock in any case. NULL if no forks have begun with the token.
static Batch *lock_batch(Sightings *sightings, const char *token) {
  pthread_mutex_lock(&sightings->lock);
  return table_get(&sightings->batches, token);
}

void sightings_note_jvm(Sightings *sightings, const Winnow__Launch *launch) {
  Batch *batch = lock_batch(sightings, launch->jvm->fork_token);
  if (batch && !batch->launch)
    batch->launch = message_copy(sightings->arena, launch);
  if (batch)
    batch->is_spoilt |=
        !bytes_equal(bytes_of_field(batch->launch->snapshot), bytes_of_field(launch->snapshot));
  pthread_mutex_unlock(&sightings->lock);
}

static void add_test(Batch *batch, const Winnow__Test *test, Arena *arena, Arena *scratch) {
  uint64_t outline = outline_of_test(test);
  TextList holders = inspect_holders(test, scratch);
  LIST_EACH (class, holders) {
    uint64_t key = hash_text(outline, *class);
    size_t known = batch->planned.entries.count;
    table_enter(arena, &batch->planned, (Bytes){(const uint8_t *)&key, sizeof key});
    TableEntry *sum = table_enter(arena, &batch->sums, bytes_of_text(*class));
    if (!sum->value)
      sum->value = ARENA_NEW(arena, uint64_t);
    if (batch->planned.entries.count > known)
      *(uint64_t *)sum->value += outline;
  }
}

void sightings_note_plan(Sightings *sightings, const Winnow__Launch *launch,
                         const Winnow__PlanRequest *plan) {
  Arena *scratch = arena_new();
  Batch *batch = lock_batch(sightings, launch->jvm->fork_token);
  for (size_t i = 0; batch && i < plan->n_tests; i++)
    add_test(batch, plan->tests[i], sightings->arena, scratch);
  if (batch)
    batch->is_spoilt |= plan->other_tests > 0; // Which class has them is not known.
  pthread_mutex_unlock(&sightings->lock);
  arena_free(scratch);
}

void sightings_spoil(Sightings *sightings, const Winnow__Launch *launch) {
  Batch *batch = lock_batch(sightings, launch->jvm->fork_token);
  if (batch)
    batch->is_spoilt = true;
  pthread_mutex_unlock(&sightings->lock);
}

const Winnow__Launch *sightings_launch(Sightings *sightings, const char *token, Arena *arena) {
  const Batch *batch = lock_batch(sightings, token);
  const Winnow__Launch *launch =
      batch && batch->launch && !batch->is_spoilt ? message_copy(arena, batch->launch) : NULL;
  pthread_mutex_unlock(&sightings->lock);
  return launch;
}

uint64_t sightings_tests(Sightings *sightings, const char *token, const char *class) {
  const Batch *batch = lock_batch(sightings, token);
  const uint64_t *sum = batch ? table_get(&batch->sums, class) : NULL;
  uint64_t tests = sum ? *sum : 0;
  pthread_mutex_unlock(&sightings->lock);
  return tests;
}

void sightings_keep(Sightings *sightings, const char *token, const Winnow__Sighting *sighting) {
  Batch *batch = lock_batch(sightings, token);
  if (batch)
    LIST_PUSH(sightings->arena, &batch->kept, message_copy(sightings->arena, sighting));
  pthread_mutex_unlock(&sightings->lock);
}

void sightings_give(Sightings *sightings, Winnow__Start *start, Arena *arena) {
  const Batch *batch = lock_batch(sightings, start->launch->jvm->fork_token);
  start->n_sightings = batch ? batch->kept.count : 0;
  start->sightings = arena_copy(arena, batch ? batch->kept.items : NULL,
                                start->n_sightings * sizeof(Winnow__Sighting *));
  pthread_mutex_unlock(&sightings->lock);
}
