#include "select/tested/tested.h"

#include "base/message.h"
#include "base/text.h"
#include "select/compare/holders.h"
#include "select/tested/broken.h"
#include "select/tested/exercise.h"
#include "select/tested/recorded_build.h"

// The subjects are the changes, then the refactorings, then the members that those refactor.
typedef struct Tally {
  Comparison *comparison;
  Arena *arena;
  SubjectList subjects;
  Table tests;
} Tally;

static void add_name(Arena *arena, ElementNameList *names, const Class *class,
                     const Member *member) {
  const Class *owner = member ? member->owner : class;
  if (!owner)
    return;
  ElementName name = {.class_name = text_copy(arena, owner->name)};
  if (member) {
    name.name = text_copy(arena, member->name);
    name.descriptor = text_copy(arena, member->descriptor);
  }
  LIST_PUSH(arena, names, name);
}

// The code of such a change only lies on other lines, because of some edit above it.
static bool is_displaced(const Change *change) {
  return change->verdict == VERDICT_PRESERVING && text_equal(change->cause, "only lines differ");
}

static Subject subject_of(const ChangeSet *set, Holders holders[SIDE_COUNT], const Change *change,
                          Arena *arena) {
  Subject subject = {0};
  const Class *classes[] = {change->old_class, change->new_class};
  const Member *members[] = {change->old_member, change->new_member};
  bool is_lookup = change->kind == CHANGE_LCM || change->kind == CHANGE_LCF;
  if (is_lookup && classes[SIDE_OLD] &&
      (!members[SIDE_OLD] || !program_entry(set->before, members[SIDE_OLD]->owner->name))) {
    add_name(arena, &subject.names[SIDE_OLD], classes[SIDE_OLD], NULL); // No record shows the call.
    return subject;
  }
  if (change->kind == CHANGE_LCM && classes[SIDE_OLD] && member_is_virtual(members[SIDE_OLD]))
    subject.receiver = text_copy(arena, classes[SIDE_OLD]->name);
  for (Side side = 0; side < SIDE_COUNT && !is_displaced(change); side++)
    if (members[side] || (classes[side] && !members[side_opposite(side)]))
      add_name(arena, &subject.names[side], classes[side],
               holders_find(&holders[side], classes[side], members[side]));
  return subject;
}

static void note_changes(void *context, ChangeSet *set, const Mapping *mapping, Arena *scratch) {
  (void)mapping;
  Tally *tally = context;
  Holders holders[] = {{set->before, .arena = scratch}, {set->after, .arena = scratch}};
  LIST_EACH (change, set->changes)
    LIST_PUSH(tally->arena, &tally->subjects, subject_of(set, holders, *change, tally->arena));
}

// A member that is gone from a later snapshot is exercised through what its refactoring made of it.
static void note_members(Tally *tally, const Refactoring *refactoring, Table *seen) {
  Arena *arena = tally->arena;
  Side side = refactoring->elements[SIDE_OLD].count ? SIDE_OLD : SIDE_NEW;
  LIST_EACH (element, refactoring->elements[side]) {
    const char *key =
        text_format(arena, "%s.%s%s", element->class_name, element->name ? element->name : "",
                    element->name ? element->descriptor : "");
    Subject subject = {.names[SIDE_NEW] = refactoring->elements[SIDE_NEW]};
    subject.names[side] = (ElementNameList){element, 1, 1};
    if (table_add(arena, seen, key))
      LIST_PUSH(arena, &tally->subjects, subject);
  }
}

static void note_refactorings(Tally *tally) {
  RefactoringList refactorings = tally->comparison->detection.refactorings;
  LIST_EACH (each, refactorings)
    LIST_PUSH(tally->arena, &tally->subjects,
              (Subject){.names = {each->elements[SIDE_OLD], each->elements[SIDE_NEW]}});
  Table seen = {0};
  LIST_EACH (each, refactorings)
    note_members(tally, each, &seen);
}

static void add_all(Arena *arena, Bitset *set, const Bitset *more) {
  BITSET_EACH (number, more)
    bitset_add(arena, set, number);
}

// Lists the tests by name, and returns the place of each number in that list.
static uint32_t *list_affected(const Tally *tally, Winnow__TestReport *report) {
  const Winnow__ChangeList *answer = tally->comparison->answer;
  Arena *arena = tally->arena, *answer_arena = tally->comparison->answer_arena;
  Bitset affected = {0}, endangered = {0};
  for (size_t i = 0; i < answer->n_changes + answer->n_refactorings; i++) {
    add_all(arena, &affected, &tally->subjects.items[i].tests);
    if (!answer->from_classes ||
        (i < answer->n_changes &&
         !text_equal(answer->changes[i]->verdict, verdict_name(VERDICT_PRESERVING))))
      add_all(arena, &endangered, &tally->subjects.items[i].tests);
  }
  TextList names = {0};
  BITSET_EACH (test, &affected)
    LIST_PUSH(arena, &names, table_key(&tally->tests, test));
  text_list_sort(&names);
  uint32_t *places = ARENA_ARRAY(arena, uint32_t, tally->tests.entries.count);
  LIST_EACH (name, names) {
    size_t test =
        (size_t)(table_find(&tally->tests, bytes_of_text(*name)) - tally->tests.entries.items);
    Winnow__AffectedTest *entry = MESSAGE_NEW(answer_arena, affected_test);
    entry->test = text_copy(answer_arena, *name);
    entry->only_pure = !bitset_has(&endangered, (uint32_t)test);
    places[test] = (uint32_t)report->n_affected;
    MESSAGE_PUSH(answer_arena, report, affected, entry);
  }
  return places;
}

static void fill_report(const Tally *tally, Winnow__TestReport *report) {
  const Winnow__ChangeList *answer = tally->comparison->answer;
  const uint32_t *places = list_affected(tally, report);
  const Subject *subject = tally->subjects.items + answer->n_changes;
  for (size_t i = 0; i < answer->n_refactorings; i++, subject++) {
    Bitset sorted = {0};
    BITSET_EACH (test, &subject->tests)
      bitset_add(tally->arena, &sorted, places[test]);
    BITSET_EACH (place, &sorted)
      MESSAGE_PUSH(tally->comparison->answer_arena, answer->refactorings[i], tests, place);
  }
  for (; subject < tally->subjects.items + tally->subjects.count; subject++) {
    report->refactored_members++;
    report->tested_members += bitset_next(&subject->tests, 0) != BITSET_END;
  }
  report->recorded_tests = (uint32_t)tally->tests.entries.count;
}

// No run has the classes of a library that lies in the project's folder.
static void drop_libraries(Build *build) {
  size_t kept = 0;
  LIST_EACH (class, build->classes)
    if ((*class)->source || !(*class)->in_jar)
      build->classes.items[kept++] = *class;
  build->classes.count = kept;
}

static bool find_classes(Comparison *comparison, const History *history) {
  const Version *versions = comparison->versions;
  Build *builds = comparison->builds;
  bool has_choice = comparison_has_sources(comparison);
  VersionFileList binaries[SIDE_COUNT] = {0};
  if (!comparison_list_binaries(comparison, binaries) ||
      !comparison_load_classes(comparison, binaries))
    return false;
  for (Side side = 0; has_choice && side < SIDE_COUNT; side++)
    if (!builds[side].exists && !recorded_build_find(history, &versions[side], &builds[side],
                                                     comparison->arena, comparison->err))
      return false;
  for (Side side = 0; side < SIDE_COUNT; side++)
    if (builds[side_opposite(side)].is_recorded)
      drop_libraries(&builds[side]);
  return true;
}

static bool read_history(const Comparison *comparison, Store *store, const char *caller_folder,
                         History *out) {
  const char *places[] = {comparison->versions[SIDE_NEW].folder,
                          comparison->versions[SIDE_OLD].folder, caller_folder};
  TextList folders = {0};
  for (size_t i = 0; i < COUNT_OF(places); i++)
    if (places[i])
      LIST_PUSH(comparison->arena, &folders, places[i]);
  const SourceFileList sources[] = {comparison->builds[SIDE_OLD].sources,
                                    comparison->builds[SIDE_NEW].sources};
  return history_read(store, folders, sources, comparison->arena, out, comparison->err);
}

static bool compare_with_tests(Comparison *comparison, Store *store, const char *folder) {
  Tally tally = {comparison, .arena = comparison->arena};
  comparison->visit = note_changes;
  comparison->visitor = &tally;
  History history;
  Origin origin;
  if (!read_history(comparison, store, folder, &history) || !find_classes(comparison, &history) ||
      !comparison_choose_origin(comparison, &origin) || !comparison_run(comparison, origin))
    return false;
  note_refactorings(&tally);
  if (!exercise_find(&history, comparison, tally.subjects, &tally.tests))
    return false;
  Winnow__TestReport *report = MESSAGE_NEW(comparison->answer_arena, test_report);
  comparison->answer->tests = report;
  fill_report(&tally, report);
  if (comparison_has_sources(comparison))
    broken_find(comparison, &history, report);
  return true;
}

bool tested_versions(Store *store, const Winnow__ChangesRequest *request, Arena *arena,
                     Winnow__ChangeList **out, Error *err) {
  Arena *scratch = arena_new();
  Comparison *comparison = comparison_new(scratch, arena, err);
  bool ok = comparison_open(comparison, request) &&
            compare_with_tests(comparison, store, request->caller->folder);
  *out = comparison->answer;
  arena_free(scratch);
  return ok;
}
