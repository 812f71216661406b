// encode_changes.c: changes and refactorings as JSON. Locations are spelt as the readers of
// RefactoringMiner's output expect them.
#include "encode.h"
#include "listing.h"

static json_t *encode_location(const WinnowLocation *location) {
  json_t *object = json_object();
  json_object_set_new(object, "filePath", encode_text(location->file));
  json_object_set_new(object, "startLine", json_integer(location->start_line));
  json_object_set_new(object, "endLine", json_integer(location->end_line));
  json_object_set_new(object, "startColumn", json_integer(location->start_column));
  json_object_set_new(object, "endColumn", json_integer(location->end_column));
  json_object_set_new(object, "codeElementType", encode_text(location->element_type));
  json_object_set_new(object, "description", encode_text(location->description));
  json_object_set_new(object, "codeElement", encode_text_or_null(location->element));
  return object;
}

static json_t *encode_locations(const WinnowLocation *const *locations, size_t count) {
  json_t *array = json_array();
  for (size_t i = 0; i < count; i++)
    json_array_append_new(array, encode_location(locations[i]));
  return array;
}

// Null if there are no records to tell.
static json_t *encode_exercising(const WinnowRefactoring *refactoring,
                                 const WinnowTestReport *report) {
  if (!report->recorded_tests)
    return json_null();
  json_t *array = json_array();
  for (size_t i = 0; i < refactoring->test_count; i++)
    if (refactoring->tests[i] < report->affected_count)
      json_array_append_new(array, encode_text(report->affected[refactoring->tests[i]]->test));
  return array;
}

static json_t *encode_report(const WinnowTestReport *report) {
  json_t *affected = json_array(), *broken = json_array();
  for (size_t i = 0; i < report->affected_count; i++)
    json_array_append_new(affected,
                          json_pack("{so sb}", "test", encode_text(report->affected[i]->test),
                                    "only_pure", report->affected[i]->only_pure));
  for (size_t i = 0; i < report->broken_count; i++) {
    const WinnowBrokenUse *use = report->broken[i];
    json_array_append_new(
        broken, json_pack("{so so so so so}", "test", encode_text(use->test), "file",
                          encode_text(use->file), "line", encode_line(use->line), "subject",
                          encode_text(use->subject), "problem", encode_text(use->problem)));
  }
  json_t *object = json_object();
  json_object_set_new(object, "recorded_tests", json_integer(report->recorded_tests));
  json_object_set_new(object, "refactored_members", json_integer(report->refactored_members));
  json_object_set_new(object, "tested_members", json_integer(report->tested_members));
  json_object_set_new(object, "affected_tests", json_integer((json_int_t)report->affected_count));
  json_object_set_new(object, "only_pure_tests",
                      json_integer((json_int_t)listing_count_only_pure(report)));
  json_object_set_new(object, "affected", affected);
  json_object_set_new(object, "broken", broken);
  return object;
}

static json_t *encode_refactoring(const WinnowRefactoring *refactoring,
                                  const WinnowTestReport *report) {
  json_t *object = json_object();
  json_object_set_new(object, "type", encode_text(refactoring->type));
  json_object_set_new(object, "description", encode_text(refactoring->description));
  json_object_set_new(
      object, "leftSideLocations",
      encode_locations(refactoring->old_locations, refactoring->old_location_count));
  json_object_set_new(
      object, "rightSideLocations",
      encode_locations(refactoring->new_locations, refactoring->new_location_count));
  json_object_set_new(object, "tag", encode_text(refactoring->tag));
  json_object_set_new(object, "cause", encode_text_or_null(refactoring->cause));
  json_object_set_new(object, "file", encode_text_or_null(refactoring->file));
  json_object_set_new(object, "line", encode_line(refactoring->line));
  json_object_set_new(object, "changes",
                      encode_indexes(refactoring->changes, refactoring->change_count));
  if (report)
    json_object_set_new(object, "tests", encode_exercising(refactoring, report));
  return object;
}

static json_t *encode_other_changes(const WinnowChanges *changes) {
  Arena *arena = arena_new();
  IdList others = listing_other_changes(changes, arena);
  json_t *array = encode_indexes(others.items, others.count);
  arena_free(arena);
  return array;
}

json_t *encode_changes(const WinnowChanges *changes) {
  json_t *atomic = json_array(), *refactorings = json_array();
  for (size_t i = 0; i < changes->count; i++)
    json_array_append_new(atomic, encode_change(changes->changes[i]));
  for (size_t i = 0; i < changes->refactoring_count; i++)
    json_array_append_new(refactorings,
                          encode_refactoring(changes->refactorings[i], changes->tests));
  json_t *object = json_object();
  json_object_set_new(object, "from", json_string(changes->from_classes ? "classes" : "sources"));
  json_object_set_new(object, "why_sources", encode_text_or_null(changes->why_sources));
  json_object_set_new(object, "changes", atomic);
  json_object_set_new(object, "refactorings", refactorings);
  json_object_set_new(object, "other_changes", encode_other_changes(changes));
  json_object_set_new(object, "passed_over",
                      encode_texts(changes->passed_over, changes->passed_over_count));
  if (changes->tests)
    json_object_set_new(object, "tests", encode_report(changes->tests));
  return object;
}
