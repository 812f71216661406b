#include "select/ask/listing.h"

#include <string.h>

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "select/discovery.h"

// A new test joins the group that its class, or one around it, has.
static Winnow__Test *new_test(const char *name, const Table *groups, Arena *arena) {
  Winnow__Test *test = MESSAGE_NEW(arena, test);
  test->name = (char *)name;
  for (const char *end = name; !*test->group && (end = strpbrk(end + 1, "$#"));) {
    char *class = text_slice(arena, name, (size_t)(end - name));
    if (table_has(groups, class))
      test->group = class;
  }
  return test;
}

TextList listing_test_folders(const Suite *suite, Arena *arena) {
  const char *own = path_join(arena, suite->project->root, suite->name);
  const char *classes = path_parent(arena, path_parent(arena, own));
  TextList folders = {0};
  if (text_ends_with(own, "/target/test-classes"))
    LIST_PUSH(arena, &folders, own);
  else if (text_ends_with(classes, "/build/classes"))
    LIST_EACH (root, suite->project_roots) // Each language has a folder.
      if (path_inside(*root, classes) && text_equal(path_name(*root), path_name(own)))
        LIST_PUSH(arena, &folders, *root);
  return folders;
}

static TextList discover(const Suite *suite, Arena *arena) {
  TextList folders = listing_test_folders(suite, arena), tests = {0};
  if (!folders.count)
    return discovery_find_tests(suite, arena);
  LIST_EACH (folder, folders) {
    Suite part = *suite;
    part.name = *folder;
    TextList found = discovery_find_tests(&part, arena);
    LIST_EACH (name, found)
      LIST_PUSH(arena, &tests, *name);
  }
  return tests;
}

bool listing_of_tests(const Suite *suite, Arena *arena, TestList *out, Error *err) {
  RecordList latest = {0};
  if (!store_latest_records(suite->store, suite->id, arena, &latest, err))
    return false;
  Table recorded = {0}, groups = {0};
  LIST_EACH (record, latest) {
    Winnow__Test *test = (*record)->test;
    table_add(arena, &recorded, test->name);
    table_add(arena, &groups, test->group);
    if (discovery_still_has(suite->program, test, arena))
      LIST_PUSH(arena, out, test);
  }
  TextList found = discover(suite, arena);
  LIST_EACH (name, found)
    if (table_add(arena, &recorded, *name))
      LIST_PUSH(arena, out, new_test(*name, &groups, arena));
  return true;
}

bool listing_has_class(const Winnow__Test *test, const char *class) {
  for (size_t i = 0; i < test->n_classes; i++)
    if (text_equal(test->classes[i], class))
      return true;
  return false;
}

const char *listing_new_heir(Program *program, const Winnow__Test *test, Arena *arena) {
  Table seen = {0};
  const Class *inner = test->n_classes ? program_class(program, test->classes[0]) : NULL;
  while (inner && inner->outer && !(inner->nested_flags & ACC_STATIC) &&
         table_add(arena, &seen, inner->name)) {
    Table heirs = {0};
    program_subtypes(program, inner->outer, arena, &heirs);
    TABLE_EACH (entry, heirs) {
      const Class *heir = program_class(program, (const char *)entry->key.data);
      if (heir && !text_equal(heir->name, inner->outer) && !heir->enclosing_method &&
          !(heir->declaration.flags & ACC_ABSTRACT) && !listing_has_class(test, heir->name))
        return heir->name;
    }
    inner = program_class(program, inner->outer);
  }
  return NULL;
}
