// Changes and refactorings in the terms of the protocol.
#include "base/message.h"
#include "base/text.h"
#include "select/compare/compare.h"

static char *copy_or_empty(Arena *arena, const char *text) {
  return text_copy(arena, text ? text : "");
}

Winnow__Change *compare_describe(const Change *change, Arena *arena) {
  Winnow__Change *described = MESSAGE_NEW(arena, change);
  described->kind = text_copy(arena, change_kind_name(change->kind));
  described->verdict = text_copy(arena, verdict_name(change->verdict));
  described->cause = copy_or_empty(arena, change->cause);
  described->subject = copy_or_empty(arena, change->subject);
  described->detail = copy_or_empty(arena, change->detail);
  described->file = copy_or_empty(arena, change->file);
  described->line = change->line;
  return described;
}

static Winnow__Location *describe_location(const Location *location, Arena *arena) {
  Winnow__Location *described = MESSAGE_NEW(arena, location);
  described->file = copy_or_empty(arena, location->file);
  described->start_line = location->start_line;
  described->end_line = location->end_line;
  described->start_column = location->start_column;
  described->end_column = location->end_column;
  described->element_type = copy_or_empty(arena, location->element_type);
  described->description = copy_or_empty(arena, location->description);
  described->element = copy_or_empty(arena, location->element);
  return described;
}

Winnow__Refactoring *compare_describe_refactoring(const Refactoring *refactoring, bool is_built,
                                                  Arena *arena) {
  Winnow__Refactoring *described = MESSAGE_NEW(arena, refactoring);
  described->type = copy_or_empty(arena, refactoring->type);
  described->description = copy_or_empty(arena, refactoring->description);
  described->tag = is_built ? "pure" : "unproved";
  described->cause = is_built ? "" : "there are no class files to prove it on";
  LIST_EACH (place, refactoring->locations[SIDE_OLD])
    MESSAGE_PUSH(arena, described, old_locations, describe_location(place, arena));
  LIST_EACH (place, refactoring->locations[SIDE_NEW])
    MESSAGE_PUSH(arena, described, new_locations, describe_location(place, arena));
  return described;
}

void compare_tag_by(Winnow__Refactoring *refactoring, const ChangeSet *set, const Change *change,
                    Arena *arena) {
  bool diverges = change->verdict == VERDICT_DIVERGING;
  if (change->verdict == VERDICT_PRESERVING || text_equal(refactoring->tag, "mixed") ||
      (!diverges && !text_equal(refactoring->tag, "pure")))
    return;
  const Class *class = diverges && change->parting_class && change->parting_line
                           ? program_class(set->after, change->parting_class)
                           : NULL;
  refactoring->tag = diverges ? "mixed" : "unproved";
  refactoring->cause = copy_or_empty(arena, change->cause);
  refactoring->file =
      copy_or_empty(arena, class ? program_source_path(set->after, class) : change->file);
  refactoring->line = class ? change->parting_line : change->line;
}
