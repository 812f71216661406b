// answer_changes.c: the answers about two versions.
#include <winnow/winnow.h>

#include "answer.h"
#include "base/message.h"

const WinnowChange *answer_change_of(const Winnow__Change *message, Arena *arena) {
  WinnowChange *change = ARENA_NEW(arena, WinnowChange);
  *change = (WinnowChange){
      .kind = message->kind,
      .verdict = message->verdict,
      .cause = message->cause,
      .subject = message->subject,
      .detail = message->detail,
      .file = message->file,
      .line = message->line,
      .depends_on = message->depends_on,
      .depends_on_count = message->n_depends_on,
  };
  return change;
}

static const WinnowLocation *const *locations_of(Winnow__Location **messages, size_t count,
                                                 Arena *arena) {
  const WinnowLocation **items = ARENA_ARRAY(arena, const WinnowLocation *, count);
  for (size_t i = 0; i < count; i++) {
    const Winnow__Location *message = messages[i];
    WinnowLocation location = {
        .file = message->file,
        .start_line = message->start_line,
        .end_line = message->end_line,
        .start_column = message->start_column,
        .end_column = message->end_column,
        .element_type = message->element_type,
        .description = message->description,
        .element = message->element,
    };
    items[i] = arena_copy(arena, &location, sizeof location);
  }
  return items;
}

static const WinnowRefactoring *refactoring_of(const Winnow__Refactoring *message, Arena *arena) {
  WinnowRefactoring *refactoring = ARENA_NEW(arena, WinnowRefactoring);
  *refactoring = (WinnowRefactoring){
      .type = message->type,
      .description = message->description,
      .old_locations = locations_of(message->old_locations, message->n_old_locations, arena),
      .new_locations = locations_of(message->new_locations, message->n_new_locations, arena),
      .old_location_count = message->n_old_locations,
      .new_location_count = message->n_new_locations,
      .changes = message->changes,
      .change_count = message->n_changes,
      .tag = message->tag,
      .cause = message->cause,
      .file = message->file,
      .line = message->line,
      .tests = message->tests,
      .test_count = message->n_tests,
  };
  return refactoring;
}

static const WinnowTestReport *report_of(const Winnow__TestReport *message, Arena *arena) {
  const WinnowAffectedTest **affected =
      ARENA_ARRAY(arena, const WinnowAffectedTest *, message->n_affected);
  for (size_t i = 0; i < message->n_affected; i++) {
    WinnowAffectedTest test = {message->affected[i]->test, message->affected[i]->only_pure};
    affected[i] = arena_copy(arena, &test, sizeof test);
  }
  const WinnowBrokenUse **broken = ARENA_ARRAY(arena, const WinnowBrokenUse *, message->n_broken);
  for (size_t i = 0; i < message->n_broken; i++) {
    const Winnow__BrokenUse *given = message->broken[i];
    WinnowBrokenUse use = {given->test, given->file, given->line, given->subject, given->problem};
    broken[i] = arena_copy(arena, &use, sizeof use);
  }
  WinnowTestReport report = {
      .recorded_tests = message->recorded_tests,
      .affected = affected,
      .affected_count = message->n_affected,
      .refactored_members = message->refactored_members,
      .tested_members = message->tested_members,
      .broken = broken,
      .broken_count = message->n_broken,
  };
  return arena_copy(arena, &report, sizeof report);
}

static WinnowChanges *changes_of(const Winnow__ChangeList *message, Arena *arena) {
  const WinnowChange **items = ARENA_ARRAY(arena, const WinnowChange *, message->n_changes);
  for (size_t i = 0; i < message->n_changes; i++)
    items[i] = answer_change_of(message->changes[i], arena);
  const WinnowRefactoring **refactorings =
      ARENA_ARRAY(arena, const WinnowRefactoring *, message->n_refactorings);
  for (size_t i = 0; i < message->n_refactorings; i++)
    refactorings[i] = refactoring_of(message->refactorings[i], arena);
  WinnowChanges *changes = answer_new(arena, sizeof *changes);
  *changes = (WinnowChanges){
      .changes = items,
      .count = message->n_changes,
      .from_classes = message->from_classes,
      .refactorings = refactorings,
      .refactoring_count = message->n_refactorings,
      .why_sources = message->why_sources,
      .tests = message->tests ? report_of(message->tests, arena) : NULL,
      .passed_over = (const char *const *)message->passed_over,
      .passed_over_count = message->n_passed_over,
  };
  return changes;
}

void *answer_changes(const Winnow__Response *response, Arena *arena) {
  return changes_of(response->changes, arena);
}

void *answer_verification(const Winnow__Response *response, Arena *arena) {
  const Winnow__Verification *message = response->verification;
  const WinnowFileDifference **files =
      ARENA_ARRAY(arena, const WinnowFileDifference *, message->n_files);
  for (size_t i = 0; i < message->n_files; i++) {
    const Winnow__FileDifference *given = message->files[i];
    WinnowFileDifference file = {given->path, given->state, given->cause, given->passes};
    files[i] = arena_copy(arena, &file, sizeof file);
  }
  WinnowVerification *verification = answer_new(arena, sizeof *verification);
  *verification = (WinnowVerification){
      .proved = message->proved,
      .changes =
          changes_of(message->changes ? message->changes : MESSAGE_NEW(arena, change_list), arena),
      .not_proved = message->not_proved,
      .not_proved_count = message->n_not_proved,
      .files = files,
      .file_count = message->n_files,
  };
  return verification;
}
