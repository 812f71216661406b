#include "select/compare/compare.h"

#include <string.h>

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "classfile/libraries.h"
#include "prove/verdicts.h"
#include "select/compare/built.h"
#include "select/compare/coverage.h"
#include "select/compare/rounds.h"
#include "select/compare/sources.h"
#include "select/propose.h"

// Arrays of two hold the old side and the new.
typedef struct Comparison {
  Version versions[2];
  Build builds[2];
  Program *jdk;         // Has no classes of its own; the others share its libraries.
  Program *outlines[2]; // For the lines that class files lack. Made when they are first needed.
  Detection detection;
  Arena *arena;
  Winnow__ChangeList *answer;
  Arena *answer_arena;
  Error *err;
} Comparison;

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

static bool load_sources(Comparison *comparison) {
  SourceCache cache = {0};
  for (int side = 0; side < 2; side++)
    if (!compare_load_sources(&comparison->versions[side], &cache, comparison->arena,
                              &comparison->builds[side].sources, comparison->err))
      return false;
  return true;
}

static bool both_have_sources(const Comparison *comparison) {
  return comparison->builds[0].sources.count && comparison->builds[1].sources.count;
}

// Reads none where it is plain that the sources will be compared. A revision has no times, so any
// classes that it has beside sources may be stale.
static bool load_classes(Comparison *comparison) {
  const Version *versions[] = {&comparison->versions[0], &comparison->versions[1]};
  Arena *arena = comparison->arena;
  if (both_have_sources(comparison) && (versions[0]->tree || versions[1]->tree))
    return true;
  VersionFileList binaries[2] = {0};
  for (int side = 0; side < 2; side++) {
    if (!version_list_binaries(versions[side], arena, &binaries[side], comparison->err))
      return false;
    if (!binaries[side].count && both_have_sources(comparison))
      return true;
    comparison->builds[side].exists = true; // For all that is known so far.
  }
  ClassFileList classes[2] = {0};
  if (!compare_load_classes(versions, binaries, arena, classes, comparison->err))
    return false;
  for (int side = 0; side < 2; side++) {
    comparison->builds[side].classes = classes[side];
    compare_link_build(versions[side], &comparison->builds[side], arena);
  }
  return true;
}

// Returns NULL if the classes tell all that happened.
static char *why_sources(const Comparison *comparison) {
  Arena *arena = comparison->answer_arena;
  const Build *builds = comparison->builds;
  const Version *versions = comparison->versions;
  for (int side = 0; side < 2; side++)
    if (versions[side].tree)
      return text_format(arena, "'%s' is a revision", versions[side].name);
  for (int side = 0; side < 2; side++) {
    const char *name = versions[side].name;
    if (!builds[side].exists)
      return text_format(arena, "'%s' is not built", name);
    if (builds[side].stale)
      return text_format(arena, "the classes in '%s' are older than '%s'", name,
                         builds[side].stale);
  }
  for (int side = 0; side < 2; side++) {
    const char *hidden =
        compare_build_hidden_source(&builds[side], &builds[!side], comparison->arena);
    if (hidden)
      return text_format(arena, "the classes do not show what became of '%s'", hidden);
  }
  return NULL;
}

// For when a side has no sources to fall back on.
static bool require_classes(const Comparison *comparison) {
  const Build *builds = comparison->builds;
  const Version *versions = comparison->versions;
  for (int side = 0; side < 2; side++)
    if (!builds[side].exists && !builds[side].sources.count)
      return error_set(comparison->err, ERROR_BAD_INPUT, "'%s' has no Java sources or class files",
                       versions[side].name);
  for (int side = 0; side < 2; side++) {
    if (!builds[side].exists)
      return error_set(comparison->err, ERROR_BAD_INPUT,
                       "cannot compare '%s', which has only sources, with '%s', which has only "
                       "class files; build the first",
                       versions[side].name, versions[!side].name);
    if (builds[side].stale)
      return error_set(comparison->err, ERROR_STALE,
                       "the classes in '%s' are older than '%s', and '%s' has no sources to "
                       "compare instead; build again",
                       versions[side].name, builds[side].stale, versions[!side].name);
  }
  return true;
}

static bool choose_origin(const Comparison *comparison, Origin *out) {
  bool has_choice = both_have_sources(comparison);
  char *reason = has_choice ? why_sources(comparison) : NULL;
  if (reason)
    comparison->answer->why_sources = reason;
  *out = reason ? ORIGIN_SOURCE : ORIGIN_CLASS_FILE;
  return has_choice || require_classes(comparison);
}

static ItemList items_of(const Build *build, Origin origin, Arena *arena) {
  ItemList items = {0};
  if (origin == ORIGIN_CLASS_FILE) {
    LIST_EACH (class, build->classes)
      LIST_PUSH(arena, &items,
                (Item){(*class)->entry.name, (*class)->path,
                       hash_bytes(0, digest_bytes(&(*class)->entry.digest)), *class});
    return items;
  }
  LIST_EACH (source, build->sources) {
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
  if (!comparison->outlines[side]) {
    comparison->outlines[side] = new_program(comparison, ORIGIN_SOURCE, comparison->arena);
    sources_load_one(comparison->builds[side].sources, comparison->outlines[side]);
  }
  const Class *class = side ? change->new_class : change->old_class;
  const Member *member = side ? change->new_member : change->old_member;
  return compare_declaration_line(comparison->outlines[side], change->file, class,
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
    BITSET_EACH (index, &covered)
      MESSAGE_PUSH(arena, answer->refactorings[i], changes, first + index);
  }
}

static void detect_refactorings(Comparison *comparison) {
  if (!both_have_sources(comparison))
    return;
  const SourceFileList files[] = {comparison->builds[0].sources, comparison->builds[1].sources};
  comparison->detection = refactor_detect(files, comparison->arena);
  LIST_EACH (refactoring, comparison->detection.refactorings)
    MESSAGE_PUSH(comparison->answer_arena, comparison->answer, refactorings,
                 compare_describe_refactoring(refactoring, comparison->answer_arena));
}

static bool run_round(Comparison *comparison, const Round *round, Origin origin) {
  Arena *arena = arena_new();
  Error *err = comparison->err;
  Program *programs[] = {new_program(comparison, origin, arena),
                         new_program(comparison, origin, arena)};
  ChangeSet *set;
  bool ok = fill_programs(round, programs, err) &&
            changes_find(programs[0], programs[1], arena, &set, err) &&
            changes_link(set, arena, err) &&
            (origin == ORIGIN_SOURCE ||
             verdicts_settle(set, propose_mapping(set, comparison->detection.successors, arena),
                             arena, err));
  if (ok && origin == ORIGIN_CLASS_FILE)
    add_missing_lines(comparison, set);
  if (ok)
    add_to_answer(comparison, set, arena);
  arena_free(arena);
  return ok;
}

static bool run(Comparison *comparison, const Winnow__ChangesRequest *request) {
  Arena *arena = comparison->arena;
  Origin origin;
  if (!version_open_both(request, arena, &comparison->versions[0], &comparison->versions[1],
                         comparison->err) ||
      !load_sources(comparison) || !load_classes(comparison) || !choose_origin(comparison, &origin))
    return false;
  comparison->answer->from_classes = origin == ORIGIN_CLASS_FILE;
  comparison->jdk = program_new(arena, ORIGIN_CLASS_FILE);
  libraries_attach(comparison->jdk, java_home_of(request->caller, arena), (TextList){0});
  detect_refactorings(comparison);
  ItemList items[] = {items_of(&comparison->builds[0], origin, arena),
                      items_of(&comparison->builds[1], origin, arena)};
  RoundList rounds = compare_plan_rounds(items, arena);
  LIST_EACH (round, rounds)
    if (!run_round(comparison, round, origin))
      return false;
  compare_tag_refactorings(comparison->answer);
  return true;
}

bool compare_versions(const Winnow__ChangesRequest *request, Arena *arena, Winnow__ChangeList **out,
                      Error *err) {
  Comparison comparison = {.arena = arena_new(),
                           .answer = MESSAGE_NEW(arena, change_list),
                           .answer_arena = arena,
                           .err = err};
  bool ok = run(&comparison, request);
  arena_free(comparison.arena);
  if (ok)
    *out = comparison.answer;
  return ok;
}
