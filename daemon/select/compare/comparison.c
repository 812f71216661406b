#include "select/compare/comparison.h"

#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>

#include "base/cancel.h"
#include "base/clock.h"
#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "classfile/libraries.h"
#include "prove/verdicts.h"
#include "select/compare/compare.h"
#include "select/compare/coverage.h"
#include "select/compare/data.h"
#include "select/compare/rounds.h"
#include "select/compare/sources.h"
#include "select/propose.h"
#include "source/parse_ahead.h"

enum { PATIENCE_MICROS = 100 * 1000 };

// Refactorings are detected on a thread of their own, while the changes are found.
typedef struct Detector {
  SourceFileList files[SIDE_COUNT];
  Arena *arena; // NULL unless it is at work.
  pthread_t thread;
  bool has_thread;
  atomic_bool is_cancelled;
  Detection detection;
} Detector;

Comparison *comparison_new(Arena *arena, Arena *answer_arena, Error *err) {
  Comparison comparison = {.arena = arena,
                           .answer = MESSAGE_NEW(answer_arena, change_list),
                           .answer_arena = answer_arena,
                           .err = err};
  return arena_copy(arena, &comparison, sizeof comparison);
}

static const char *java_home_of(const Winnow__Caller *caller, Arena *arena) {
  for (size_t i = 0; i < caller->n_variables; i++) {
    const Winnow__Setting *variable = caller->variables[i];
    if (!text_equal(variable->key, "JAVA_HOME") || !variable->value.len)
      continue;
    const char *home = text_slice(arena, (const char *)variable->value.data, variable->value.len);
    home = path_join(arena, caller->folder, home);
    if (folder_exists(home))
      return home;
  }
  return libraries_default_java_home(arena);
}

static Program *new_program(const Comparison *comparison, Origin origin, Arena *arena) {
  Program *program = program_new(arena, origin);
  program->find_in_libraries = comparison->jdk->find_in_libraries;
  program->libraries = comparison->jdk->libraries;
  return program;
}

bool comparison_open(Comparison *comparison, const Winnow__ChangesRequest *request) {
  Arena *arena = comparison->arena;
  if (!version_open_both(request, arena, &comparison->versions[0], &comparison->versions[1],
                         comparison->err))
    return false;
  comparison->versions[0].files = comparison->versions[1].files = comparison->files;
  comparison->jdk = program_new(arena, ORIGIN_CLASS_FILE);
  libraries_attach(comparison->jdk, java_home_of(request->caller, arena), (TextList){0});
  SourceCache cache = {0};
  for (int side = 0; side < 2; side++)
    if (!compare_load_sources(&comparison->versions[side], &cache, arena,
                              &comparison->builds[side].sources, comparison->err))
      return false;
  return true;
}

bool comparison_has_sources(const Comparison *comparison) {
  return comparison->builds[0].sources.count && comparison->builds[1].sources.count;
}

bool comparison_list_binaries(const Comparison *comparison, VersionFileList out[2]) {
  for (int side = 0; side < 2; side++) {
    const Version *version = &comparison->versions[side];
    if (!(version->tree && comparison_has_sources(comparison)) &&
        !version_list_binaries(version, comparison->arena, &out[side], comparison->err))
      return false;
  }
  return true;
}

bool comparison_load_classes(Comparison *comparison, const VersionFileList binaries[2]) {
  const Version *versions[] = {&comparison->versions[0], &comparison->versions[1]};
  ClassFileList classes[2] = {0};
  if (!compare_load_classes(versions, binaries, comparison->arena, classes, comparison->err))
    return false;
  for (int side = 0; side < 2; side++) {
    comparison->builds[side].classes = classes[side];
    compare_link_build(versions[side], &comparison->builds[side], comparison->arena);
  }
  return true;
}

Program *comparison_outline(Comparison *comparison, Side side) {
  if (!comparison->outlines[side]) {
    comparison->outlines[side] = new_program(comparison, ORIGIN_SOURCE, comparison->arena);
    sources_load_one(comparison->builds[side].sources, comparison->outlines[side]);
  }
  return comparison->outlines[side];
}

static ItemList items_of(const Build *build, Origin origin, const Table *passed_over,
                         Arena *arena) {
  ItemList items = {0};
  if (origin == ORIGIN_CLASS_FILE) {
    LIST_EACH (class, build->classes)
      LIST_PUSH(arena, &items,
                (Item){(*class)->entry.name, (*class)->path,
                       hash_bytes(0, digest_bytes(&(*class)->entry.digest)), *class});
    return items;
  }
  LIST_EACH (source, build->sources) {
    if (table_has(passed_over, (*source)->path))
      continue;
    const char *name = path_join(arena, (*source)->skim.package, path_name((*source)->path));
    LIST_PUSH(arena, &items, (Item){name, (*source)->path, (*source)->hash, *source});
  }
  return items;
}

static bool fill_programs(const Round *round, Program *const programs[2], Error *err) {
  Arena *arena = programs[0]->arena;
  SourceFileList sources[2] = {0};
  ClassFileList classes[2] = {0};
  bool from_source = programs[0]->origin == ORIGIN_SOURCE;
  for (int side = 0; side < 2; side++)
    LIST_EACH (item, round->sides[side]) {
      if (from_source)
        LIST_PUSH(arena, &sources[side], item->file);
      else
        LIST_PUSH(arena, &classes[side], (ClassFile *)item->file);
    }
  return from_source ? sources_load(sources[0], sources[1], programs[0], programs[1], err)
                     : compare_fill_programs(classes, programs, err);
}

static uint32_t find_line(Comparison *comparison, const Change *change) {
  bool is_lookup = change->kind == CHANGE_LCM || change->kind == CHANGE_LCF;
  int side = change->new_class && (is_lookup || change->new_member || !change->old_member);
  const Class *class = side ? change->new_class : change->old_class;
  const Member *member = side ? change->new_member : change->old_member;
  return compare_declaration_line(comparison_outline(comparison, side), change->file, class,
                                  member && member->owner == class ? member : NULL);
}

static const char *class_name_of(const Change *change) {
  return (change->new_class ? change->new_class : change->old_class)->name;
}

// Each change that gets a line moves to its place among those of its class.
static void add_missing_lines(Comparison *comparison, ChangeSet *set) {
  Change **changes = set->changes.items;
  for (size_t i = 0; i < set->changes.count; i++) {
    Change *change = changes[i];
    if (!change->line)
      change->line = find_line(comparison, change);
    size_t place = i;
    for (; place && changes[place - 1]->line > change->line &&
           text_equal(class_name_of(changes[place - 1]), class_name_of(change));
         place--)
      changes[place] = changes[place - 1];
    changes[place] = change;
  }
}

static void add_to_answer(Comparison *comparison, const ChangeSet *set, Arena *scratch) {
  Arena *arena = comparison->answer_arena;
  Winnow__ChangeList *answer = comparison->answer;
  uint32_t first = (uint32_t)answer->n_changes;
  const Coverage *coverage = coverage_new(set, scratch);
  LIST_EACH (change, set->changes) {
    Winnow__Change *described = compare_describe(*change, arena);
    LIST_EACH (needed, (*change)->dependences)
      MESSAGE_PUSH(arena, described, depends_on, first + coverage_index(coverage, *needed));
    MESSAGE_PUSH(arena, answer, changes, described);
  }
  for (size_t i = 0; i < answer->n_refactorings; i++) {
    Bitset covered = coverage_of(coverage, &comparison->detection.refactorings.items[i], scratch);
    BITSET_EACH (index, &covered) {
      MESSAGE_PUSH(arena, answer->refactorings[i], changes, first + index);
      if (answer->from_classes)
        compare_tag_by(answer->refactorings[i], set, set->changes.items[index], arena);
    }
  }
}

// A build may compile only some of the sources.
static bool has_classes(const Comparison *comparison, const Refactoring *refactoring) {
  for (Side side = 0; side < SIDE_COUNT; side++)
    LIST_EACH (location, refactoring->locations[side])
      if (!table_has(&comparison->builds[side].built, location->file) &&
          !text_equal(path_name(location->file), "package-info.java"))
        return false;
  return true;
}

static void *detect(void *context) {
  Detector *detector = context;
  detector->detection = refactor_detect(detector->files, detector->arena);
  return NULL;
}

static bool is_detection_cancelled(void *detector) {
  return ((Detector *)detector)->is_cancelled;
}

static void *detect_on_thread(void *detector) {
  cancel_watch(is_detection_cancelled, detector);
  return detect(detector);
}

// Only this thread hears of a cancellation, so it passes that on while it waits.
static void await_detection(Detector *detector) {
  struct timespec limit;
  do {
    detector->is_cancelled = cancel_requested();
    int64_t micros = clock_micros() + PATIENCE_MICROS;
    limit = (struct timespec){micros / 1000000, micros % 1000000 * 1000};
  } while (pthread_timedjoin_np(detector->thread, NULL, &limit) == ETIMEDOUT);
}

static void free_arena(void *arena) {
  arena_free(arena);
}

static void start_detection(Comparison *comparison, Detector *detector) {
  if (!comparison_has_sources(comparison))
    return;
  *detector = (Detector){.files = {comparison->builds[0].sources, comparison->builds[1].sources},
                         .arena = arena_new()};
  arena_defer(comparison->arena, free_arena, detector->arena);
  sources_parse_ahead(detector->files[0], detector->files[1], comparison->arena);
  detector->has_thread = pthread_create(&detector->thread, NULL, detect_on_thread, detector) == 0;
}

static void finish_detection(Comparison *comparison, Detector *detector, Origin origin) {
  if (!detector->arena)
    return;
  if (detector->has_thread)
    await_detection(detector);
  else
    detect(detector);
  detector->arena = NULL;
  comparison->detection = detector->detection;
  LIST_EACH (refactoring, comparison->detection.refactorings) {
    bool is_built = origin == ORIGIN_CLASS_FILE && has_classes(comparison, refactoring);
    MESSAGE_PUSH(comparison->answer_arena, comparison->answer, refactorings,
                 compare_describe_refactoring(refactoring, is_built, comparison->answer_arena));
  }
}

static bool run_round(Comparison *comparison, const Round *round, Origin origin, Detector *detector,
                      Arena *arena) {
  Error *err = comparison->err;
  Program *programs[] = {new_program(comparison, origin, arena),
                         new_program(comparison, origin, arena)};
  ChangeSet *set;
  if (!fill_programs(round, programs, err) ||
      !changes_find(programs[0], programs[1], arena, &set, err) || !changes_link(set, arena, err))
    return false;
  finish_detection(comparison, detector, origin);
  const Mapping *mapping = NULL;
  if (origin == ORIGIN_CLASS_FILE) {
    mapping = propose_mapping(set, comparison->detection.successors, arena);
    if (!verdicts_settle(set, mapping, arena, err))
      return false;
    add_missing_lines(comparison, set);
  }
  if (comparison->visit)
    comparison->visit(comparison->visitor, set, mapping, arena);
  add_to_answer(comparison, set, arena);
  return true;
}

bool comparison_run(Comparison *comparison, Origin origin) {
  comparison->answer->from_classes = origin == ORIGIN_CLASS_FILE;
  Detector detector = {0};
  start_detection(comparison, &detector);
  Table passed_over = origin == ORIGIN_SOURCE ? compare_find_bad_data(comparison) : (Table){0};
  ItemList items[] = {items_of(&comparison->builds[0], origin, &passed_over, comparison->arena),
                      items_of(&comparison->builds[1], origin, &passed_over, comparison->arena)};
  RoundList rounds = compare_plan_rounds(items, comparison->arena);
  bool ok = true;
  for (size_t i = 0; ok && i < rounds.count; i++) {
    Arena *arena = arena_new();
    ok = run_round(comparison, &rounds.items[i], origin, &detector, arena);
    arena_free(arena);
  }
  finish_detection(comparison, &detector, origin);
  return ok && cancel_check(comparison->err);
}
