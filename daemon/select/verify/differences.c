#include "select/verify/differences.h"

#include <string.h>
#include <strings.h>

#include "base/cancel.h"
#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "select/config/pattern.h"
#include "select/suite/layout.h"
#include "select/verify/inventory.h"
#include "select/verify/kinds.h"

typedef struct Finder {
  const Comparison *comparison;
  const ByName *by_name;
  TextList ignored;
  Table sources[SIDE_COUNT]; // Path to SourceFile.
  Table hidden;              // The paths of the sources whose fate the classes do not show.
  Table reported;            // A set of names and contents, by which a build's copy is known.
  Winnow__Verification *out;
  Arena *scratch; // For one file.
} Finder;

// One file in both versions. The data of a side that lacks it is NULL.
typedef struct Contents {
  const char *path;
  Bytes sides[SIDE_COUNT];
  bool is_on_class_path;
} Contents;

static bool is_ignored(const Finder *finder, const char *path) {
  const char *plain = text_replace(finder->scratch, path, "!/", "/");
  LIST_EACH (pattern, finder->ignored)
    if (pattern_matches(RULE_INPUT, *pattern, plain, finder->scratch))
      return true;
  return false;
}

static void report(const Finder *finder, const char *path, const char *state, const char *cause,
                   bool passes) {
  Arena *arena = finder->comparison->answer_arena;
  Winnow__FileDifference *difference = MESSAGE_NEW(arena, file_difference);
  bool is_let_through = !passes && is_ignored(finder, path);
  difference->path = text_copy(arena, path);
  difference->state = text_copy(arena, state);
  difference->cause = text_copy(arena, is_let_through ? "it is ignored on request" : cause);
  difference->passes = passes || is_let_through;
  MESSAGE_PUSH(arena, finder->out, files, difference);
}

static const char *state_of(bool is_in_old, bool is_in_new) {
  return !is_in_old ? "added" : !is_in_new ? "deleted" : "changed";
}

// Whether it only repeats, on the class path, a file that has been reported.
static bool is_copy(Finder *finder, const Contents *file) {
  uint64_t key = hash_text(0, path_name(file->path));
  for (Side side = 0; side < SIDE_COUNT; side++)
    key = hash_bytes(key, file->sides[side]);
  Bytes bytes = {(const uint8_t *)&key, sizeof key};
  if (file->is_on_class_path)
    return table_find(&finder->reported, bytes);
  if (!is_ignored(finder, file->path) && !kind_is_documentation(file->path))
    table_enter(finder->comparison->arena, &finder->reported, bytes);
  return false;
}

static void check_names(Finder *finder, const Contents *file) {
  const char *name = path_name(file->path); // That of a service is its interface's.
  const char *gone = strstr(file->path, "META-INF/")
                         ? by_name_find_gone(finder->by_name, bytes_of_text(name), false)
                         : NULL;
  if (!gone)
    gone = by_name_find_gone(finder->by_name, file->sides[SIDE_NEW], false);
  if (gone && !is_copy(finder, file))
    report(finder, file->path, "unchanged",
           text_format(finder->scratch, "it still names %s, which is gone", gone), false);
}

static const char *cause_of(const Contents *file) {
  if (text_ends_with(file->path, ".jar"))
    return "it may be a library";
  if (file->is_on_class_path || kind_is_resource(file->path))
    return "it is a resource";
  if (kind_is_build_file(file->path))
    return "the build may now use other libraries or settings";
  if (layout_is_source(file->path))
    return "it cannot be told whether the classes were compiled from it";
  return "the program or its build may read it";
}

static void compare_contents(Finder *finder, const Contents *file) {
  Bytes old = file->sides[SIDE_OLD], new = file->sides[SIDE_NEW];
  bool is_documentation = !file->is_on_class_path && kind_is_documentation(file->path);
  if (!kind_same_content(file->path, old, new, finder->scratch)) {
    if (!is_copy(finder, file))
      report(finder, file->path, state_of(old.data, new.data),
             is_documentation ? "it is documentation" : cause_of(file), is_documentation);
  } else if (new.data && !is_documentation && !layout_is_source(file->path)) {
    check_names(finder, file);
  }
}

static bool compare_entry(Finder *finder, Archive *const jars[SIDE_COUNT], const char *path,
                          const char *name) {
  Arena *outer = finder->scratch, *scratch = finder->scratch = arena_new();
  Error *err = finder->comparison->err;
  Contents file = {.path = text_format(scratch, "%s!/%s", path, name), .is_on_class_path = true};
  bool ok = cancel_check(err) &&
            archive_read(jars[SIDE_OLD], name, scratch, &file.sides[SIDE_OLD], err) &&
            archive_read(jars[SIDE_NEW], name, scratch, &file.sides[SIDE_NEW], err);
  if (ok)
    compare_contents(finder, &file);
  arena_free(scratch);
  finder->scratch = outer;
  return ok;
}

// The classes in it are among the changes.
static bool compare_jars(Finder *finder, const char *path) {
  const Comparison *comparison = finder->comparison;
  Arena *scratch = finder->scratch;
  Archive *jars[SIDE_COUNT];
  TextList names = {0};
  for (Side side = 0; side < SIDE_COUNT; side++)
    if (!archive_open(path_join(scratch, comparison->versions[side].folder, path), scratch,
                      &jars[side], comparison->err) ||
        !archive_list(jars[side], "", scratch, &names, comparison->err))
      return false;
  Table seen = {0};
  LIST_EACH (name, names)
    if (!text_ends_with(*name, ".class") && table_add(scratch, &seen, *name) &&
        !compare_entry(finder, jars, path, *name))
      return false;
  return true;
}

// Returns false if it is no source: one among the resources is data, unless it was compiled.
static bool compare_sources(const Finder *finder, const Ware *ware) {
  const SourceFile *files[SIDE_COUNT];
  for (Side side = 0; side < SIDE_COUNT; side++) {
    files[side] = table_get(&finder->sources[side], ware->path);
    if (ware->is_in[side] &&
        (!files[side] || (kind_is_resource(ware->path) &&
                          !table_has(&finder->comparison->builds[side].built, ware->path))))
      return false;
  }
  if (table_has(&finder->hidden, ware->path) &&
      !kind_same_code(files[SIDE_OLD], files[SIDE_NEW], finder->scratch))
    report(finder, ware->path, state_of(files[SIDE_OLD], files[SIDE_NEW]),
           files[SIDE_OLD] && !files[SIDE_NEW] &&
                   table_has(&finder->comparison->builds[SIDE_OLD].built, ware->path)
               ? "its class was left behind; build from clean"
               : "the build did not compile it",
           false);
  return true;
}

static bool have_same_link(const Ware *ware) {
  const git_oid *old = ware->links[SIDE_OLD], *new = ware->links[SIDE_NEW];
  return old && new ? git_oid_equal(old, new) : old == new;
}

static bool compare_ware(Finder *finder, const Ware *ware) {
  const Comparison *comparison = finder->comparison;
  const Version *versions = comparison->versions;
  if (versions[SIDE_OLD].repository && versions[SIDE_NEW].repository && !have_same_link(ware)) {
    report(finder, ware->path,
           state_of(ware->links[SIDE_OLD] || ware->is_in[SIDE_OLD],
                    ware->links[SIDE_NEW] || ware->is_in[SIDE_NEW]),
           "it is a link or a submodule", false);
    return true;
  }
  if (text_ends_with(ware->path, ".java") && compare_sources(finder, ware))
    return true;
  Contents file = {.path = ware->path, .is_on_class_path = ware->is_on_class_path};
  for (Side side = 0; side < SIDE_COUNT; side++)
    if (ware->is_in[side] && !version_read(&versions[side], &(VersionFile){.path = ware->path},
                                           finder->scratch, &file.sides[side], comparison->err))
      return false;
  if (text_ends_with(ware->path, ".jar") && !ware->is_on_class_path && ware->is_in[SIDE_OLD] &&
      ware->is_in[SIDE_NEW] && !bytes_equal(file.sides[SIDE_OLD], file.sides[SIDE_NEW]))
    return compare_jars(finder, ware->path);
  compare_contents(finder, &file);
  return true;
}

static void check_strings(const Finder *finder) {
  Table seen = {0};
  LIST_EACH (each, finder->comparison->builds[SIDE_NEW].classes) {
    const ClassFile *class = *each;
    const char *gone = by_name_find_gone(finder->by_name, class->bytes, true);
    const char *path = class->source ? class->source->path : class->path;
    if (gone && table_add(finder->scratch, &seen, path))
      report(finder, path, "unchanged",
             text_format(finder->scratch, "a string in it still names %s, which is gone", gone),
             false);
  }
}

static void note_sources(Finder *finder) {
  const Build *builds = finder->comparison->builds;
  Arena *arena = finder->comparison->arena;
  for (Side side = 0; side < SIDE_COUNT; side++) {
    LIST_EACH (source, builds[side].sources)
      table_put(arena, &finder->sources[side], (*source)->path, *source);
    TextList hidden =
        compare_build_hidden_sources(&builds[side], &builds[side_opposite(side)], arena);
    LIST_EACH (path, hidden)
      table_add(arena, &finder->hidden, *path);
  }
}

bool differences_find(const Comparison *comparison, const ByName *by_name, TextList ignored,
                      Winnow__Verification *out) {
  Finder finder = {.comparison = comparison, .by_name = by_name, .ignored = ignored, .out = out};
  WareList wares = {0};
  if (!inventory_take(comparison, comparison->arena, &wares, comparison->err))
    return false;
  note_sources(&finder);
  bool ok = true;
  // Originals come before the build's copies of them.
  for (int on_class_path = false; on_class_path <= true; on_class_path++)
    LIST_EACH (ware, wares) {
      if (!ok || ware->is_on_class_path != on_class_path)
        continue;
      finder.scratch = arena_new();
      ok = cancel_check(comparison->err) && compare_ware(&finder, ware);
      arena_free(finder.scratch);
    }
  finder.scratch = comparison->arena;
  check_strings(&finder);
  return ok;
}
