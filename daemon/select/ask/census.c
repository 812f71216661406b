#include "select/ask/census.h"

#include <string.h>

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "select/ask/engines.h"
#include "select/ask/inspect.h"

typedef struct Count {
  Census *census;
  const Ruling *ruling;
  Arena *arena;
  Table opaque;        // The names of families.
  Table busy;          // FAMILY#method, for each test that must run.
  const char *unknown; // The first class that may have unknown tests.
} Count;

const char *census_family_of(const char *name, Arena *arena) {
  char *class = inspect_class_of(name, arena), *simple = class + (path_name(class) - class);
  if (*simple)
    simple[1 + strcspn(simple + 1, "$")] = '\0';
  return class;
}

static const char *dotted(const char *class, Arena *arena) {
  return text_replace(arena, class, "/", ".");
}

static Family *family_of(Count *count, const char *name) {
  const char *key = census_family_of(name, count->arena);
  TableEntry *entry = table_enter(count->arena, &count->census->families, bytes_of_text(key));
  if (!entry->value)
    entry->value =
        arena_copy(count->arena, &(Family){.name = key, .is_idle = true}, sizeof(Family));
  return entry->value;
}

static void mark_unknown(Count *count, Family *family, const char *class) {
  family->is_idle = false;
  table_add(count->arena, &count->opaque, family->name);
  count->unknown = count->unknown ? count->unknown : class;
}

static bool is_as_before(const Ruling *ruling, const char *class) {
  const ProgramEntry *entry = program_entry(ruling->suite->program, class);
  for (size_t i = 0; ruling->earlier && i < ruling->earlier->n_classes; i++)
    if (text_equal(ruling->earlier->classes[i]->name, class))
      return bytes_equal(bytes_of_field(ruling->earlier->classes[i]->digest),
                         digest_bytes(&entry->digest));
  return false;
}

static void add_class(Count *count, Inspector *inspector, const char *class) {
  Census *census = count->census;
  Inspection found = inspect_class(inspector, class);
  Family *family = family_of(count, class);
  LIST_PUSH(count->arena, &family->classes, class);
  family->is_idle &= !found.is_busy;
  family->has_tests |= found.has_tests;
  family->has_runner |= found.has_runner;
  if (found.is_opaque)
    mark_unknown(count, family, class);
  // Tests that are left out by name would be left out of a new suite too, with its own set-up.
  if (found.is_container && !is_as_before(count->ruling, class)) {
    census->is_whole = true;
    census->note = text_format(count->arena, "%s has changed, and may run any test anew",
                               dotted(class, count->arena));
  } else if (found.has_testng && !census->is_whole) {
    census->is_whole = true;
    census->note = "TestNG's tests may need each other, so they are left out only all together";
  }
}

static void add_classes(Count *count) {
  const Suite *suite = count->ruling->suite;
  Inspector *inspector = inspector_new(count->ruling, count->census->members, count->arena);
  TextList folders = listing_test_folders(suite, count->arena);
  for (size_t i = 0; i < suite->program->entries.entries.count; i++) {
    const char *class = table_key(&suite->program->entries, i);
    bool is_searched = !folders.count;
    LIST_EACH (folder, folders)
      is_searched |= file_exists(text_format(count->arena, "%s/%s.class", *folder, class));
    if (is_searched)
      add_class(count, inspector, class);
  }
}

static const char *busy_key(const Family *family, const char *test, Arena *arena) {
  return text_format(arena, "%s%s", family->name, strchrnul(test, '#'));
}

static void add_decision(Count *count, const Winnow__Test *test, const Winnow__Decision *decision) {
  Family *family = family_of(count, test->name);
  family->has_tests = true;
  if (!text_list_has(&family->classes, inspect_class_of(test->name, count->arena)))
    mark_unknown(count, family, inspect_class_of(test->name, count->arena));
  if (decision->run) {
    family->is_idle = false;
    table_add(count->arena, &count->busy, busy_key(family, test->name, count->arena));
  }
}

// Gradle may take the pattern of an outer class's method for a namesake in an inner class.
static void add_idle_test(Count *count, const Winnow__Test *test) {
  Family *family = family_of(count, test->name);
  if (!*test->group && !table_has(&count->opaque, family->name) &&
      !table_has(&count->busy, busy_key(family, test->name, count->arena)))
    LIST_PUSH(count->arena, &family->idle_tests, test->name);
}

// Part of a group must not run without the rest, which is in another family.
static void keep_wide_groups(Count *count) {
  LIST_EACH (each, count->ruling->tests) {
    Family *family = family_of(count, (*each)->name);
    if (*(*each)->group &&
        !text_equal(census_family_of((*each)->group, count->arena), family->name))
      family->is_idle = false;
  }
}

static void keep_families(Census *census, bool with_tests) {
  TABLE_EACH (entry, census->families) {
    Family *family = entry->value;
    family->is_idle = false;
    family->idle_tests.count = with_tests ? 0 : family->idle_tests.count;
  }
}

static void conclude(Count *count, const char *doubt, const char *engine) {
  Census *census = count->census;
  census->is_idle = !doubt && !engine;
  TABLE_EACH (entry, census->families)
    census->is_idle &= ((const Family *)entry->value)->is_idle;
  if (census->is_idle) {
    census->note = NULL;
    return;
  }
  keep_wide_groups(count);
  if (doubt || census->is_whole || engine)
    keep_families(census, doubt || census->is_whole);
  if (doubt)
    census->note = doubt;
  else if (engine && !census->is_whole)
    census->note = text_format(count->arena, "only a JVM can find the tests of %s", engine);
  else if (count->unknown && !census->is_whole)
    census->note = text_format(count->arena, "only a JVM can find the tests of %s",
                               dotted(count->unknown, count->arena));
}

Census census_take(const Ruling *ruling, Arena *arena) {
  Census census = {.ruling = ruling, .members = inspect_tests_by_holder(ruling, arena)};
  Count count = {.census = &census, .ruling = ruling, .arena = arena};
  add_classes(&count);
  for (size_t i = 0; i < ruling->tests.count; i++)
    add_decision(&count, ruling->tests.items[i], ruling->decisions.items[i]);
  LIST_EACH (test, ruling->tests)
    add_idle_test(&count, *test);
  Error unread;
  const char *doubt = ruling->doubt;
  if (!doubt && !program_check(ruling->suite->program, &unread))
    doubt = text_copy(arena, unread.message);
  conclude(&count, doubt, engines_find_foreign(ruling->suite, arena));
  return census;
}
