#include "select/fleet/weigh.h"

#include <string.h>

#include "base/cancel.h"
#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "graph/recording.h"
#include "select/fleet/balance.h"
#include "select/fleet/partition.h"
#include "select/rules/cause.h"
#include "select/suite/layout.h"
#include "store/sharing.h"
#include "store/suites.h"

typedef struct Scale {
  const Inquiry *inquiry;
  WeightList weights;
  Table judged;  // A set of suite ids.
  Table sources; // A set of simple names.
  bool has_sources;
  Arena *arena;
  Error *err;
} Scale;

static void weigh_ruling(Scale *scale, const Ruling *ruling) {
  table_enter(scale->arena, &scale->judged, digest_bytes(&ruling->suite->id));
  for (size_t i = 0; i < ruling->tests.count; i++) {
    const Winnow__Decision *decision = ruling->decisions.items[i];
    if (decision->cause != CAUSE(DISABLED))
      LIST_PUSH(scale->arena, &scale->weights,
                (Weight){ruling->tests.items[i], decision->duration_micros, decision->run});
  }
}

// Less their folders and extensions, since a source need not lie in the folder of its package.
static const Table *source_names(Scale *scale) {
  if (scale->has_sources)
    return &scale->sources;
  scale->has_sources = true;
  Arena *scratch = arena_new();
  TextList files = {0};
  Error unreadable; // What was found until then will do.
  folder_find(scale->inquiry->project->root, "", scratch, &files, &unreadable);
  LIST_EACH (file, files) {
    const char *name = path_name(*file);
    if (layout_is_source(name))
      table_enter(scale->arena, &scale->sources,
                  (Bytes){(const uint8_t *)name, strcspn(name, ".")});
  }
  arena_free(scratch);
  return &scale->sources;
}

static bool has_source(Scale *scale, const Winnow__Test *test) {
  const char *name = test->n_classes ? path_name(test->classes[0]) : "";
  return !*name ||
         table_find(source_names(scale), (Bytes){(const uint8_t *)name, strcspn(name, "$")});
}

// Leaves out tests whose source is gone. If that holds for most, a suite that is not known as the
// project's own is another's. An error in this costs balance, and no test.
static bool weigh_records(Scale *scale, Digest suite, bool is_own) {
  RecordList records = {0}, present = {0};
  Arena *scratch = arena_new();
  bool ok = cancel_check(scale->err) &&
            store_latest_records(scale->inquiry->store, suite, scratch, &records, scale->err);
  LIST_EACH (record, records)
    if (has_source(scale, (*record)->test))
      LIST_PUSH(scratch, &present, *record);
  if (2 * present.count < records.count)
    present = is_own ? records : (RecordList){0};
  LIST_EACH (record, present)
    if ((*record)->outcome != OUTCOME(DISABLED))
      LIST_PUSH(
          scale->arena, &scale->weights,
          (Weight){message_copy(scale->arena, (*record)->test), (*record)->duration_micros, true});
  arena_free(scratch);
  return ok;
}

static bool weigh_own_suites(Scale *scale) {
  const Project *project = scale->inquiry->project;
  Winnow__KnownProject *known;
  if (!store_get_project(scale->inquiry->store, project->id, scale->arena, &known, scale->err))
    return false;
  for (size_t i = 0; known && i < known->n_suites; i++) {
    Digest suite = suite_id(project, known->suites[i]);
    if (!table_find(&scale->judged, digest_bytes(&suite)) && !weigh_records(scale, suite, true))
      return false;
  }
  return true;
}

// The records of a project with no commit become its own only when a JVM has shown their likeness.
static bool weigh_alike_suites(Scale *scale) {
  SuiteIdList suites;
  if (!store_list_suites(scale->inquiry->store, scale->arena, &suites, scale->err))
    return false;
  LIST_EACH (suite, suites)
    if (!weigh_records(scale, *suite, false))
      return false;
  return true;
}

bool weigh_and_plan(const Inquiry *inquiry, uint32_t shards, Arena *arena, Winnow__ShardPlan **out,
                    Error *err) {
  Scale scale = {inquiry, .arena = arena, .err = err};
  if (!partition_check_count(shards, err))
    return false;
  Judgement judgement;
  Error unjudged = {.message = "no test has run in this checkout"};
  if (!judge_checkout(inquiry, arena, &judgement, &unjudged))
    judgement = (Judgement){0};
  LIST_EACH (ruling, judgement.rulings)
    weigh_ruling(&scale, ruling);
  if (!weigh_own_suites(&scale) || (!scale.weights.count && !weigh_alike_suites(&scale)))
    return false;
  *out = balance_shards(scale.weights, shards, arena);
  if (!judgement.rulings.count)
    (*out)->why_unselected = text_copy(arena, unjudged.message);
  return cancel_check(err);
}
