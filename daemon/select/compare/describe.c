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

Winnow__Refactoring *compare_describe_refactoring(const Refactoring *refactoring, Arena *arena) {
  Winnow__Refactoring *described = MESSAGE_NEW(arena, refactoring);
  described->type = copy_or_empty(arena, refactoring->type);
  described->description = copy_or_empty(arena, refactoring->description);
  LIST_EACH (place, refactoring->locations[SIDE_OLD])
    MESSAGE_PUSH(arena, described, old_locations, describe_location(place, arena));
  LIST_EACH (place, refactoring->locations[SIDE_NEW])
    MESSAGE_PUSH(arena, described, new_locations, describe_location(place, arena));
  return described;
}

// A renamed method that diverges is a DM and an AM. The AM's place is the one to go and look at.
static const Winnow__Change *find_verdict(const Winnow__ChangeList *list,
                                          const Winnow__Refactoring *refactoring, Verdict verdict) {
  const Winnow__Change *found = NULL;
  for (size_t i = 0; i < refactoring->n_changes; i++) {
    const Winnow__Change *change = list->changes[refactoring->changes[i]];
    if (text_equal(change->verdict, verdict_name(verdict)) &&
        (!found || (*found->kind == 'D' && *change->kind != 'D')))
      found = change;
  }
  return found;
}

static void tag(const Winnow__ChangeList *list, Winnow__Refactoring *refactoring) {
  if (!list->from_classes) {
    refactoring->tag = "unproved";
    refactoring->cause = "there are no class files to prove it on";
    return;
  }
  const Winnow__Change *diverging = find_verdict(list, refactoring, VERDICT_DIVERGING);
  const Winnow__Change *flaw =
      diverging ? diverging : find_verdict(list, refactoring, VERDICT_UNPROVED);
  refactoring->tag = diverging ? "mixed" : flaw ? "unproved" : "pure";
  if (!flaw)
    return;
  refactoring->cause = flaw->cause;
  refactoring->file = flaw->file;
  refactoring->line = flaw->line;
}

void compare_tag_refactorings(Winnow__ChangeList *list) {
  for (size_t i = 0; i < list->n_refactorings; i++)
    tag(list, list->refactorings[i]);
}
