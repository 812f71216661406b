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

static json_t *encode_refactoring(const WinnowRefactoring *refactoring) {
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
    json_array_append_new(refactorings, encode_refactoring(changes->refactorings[i]));
  json_t *object = json_object();
  json_object_set_new(object, "from", json_string(changes->from_classes ? "classes" : "sources"));
  json_object_set_new(object, "why_sources", encode_text_or_null(changes->why_sources));
  json_object_set_new(object, "changes", atomic);
  json_object_set_new(object, "refactorings", refactorings);
  json_object_set_new(object, "other_changes", encode_other_changes(changes));
  return object;
}
