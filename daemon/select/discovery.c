#include "select/discovery.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"

typedef struct Search {
  Program *program;
  Arena *arena;
  Table marks; // An annotation's type to itself if it marks a test, and else to NULL.
  Table tests;
} Search;

static bool marks_test(Search *search, const char *annotation) {
  if (text_equal(annotation, "org/junit/platform/commons/annotation/Testable") ||
      text_equal(annotation, "org/junit/Test"))
    return true;
  if (table_add(search->arena, &search->marks, annotation)) {
    const Class *type = program_find(search->program, annotation);
    for (size_t i = 0; type && i < type->declaration.annotations.count; i++)
      if (marks_test(search, type->declaration.annotations.items[i]))
        table_put(search->arena, &search->marks, annotation, annotation);
  }
  return table_get(&search->marks, annotation) != NULL;
}

static bool is_test(Search *search, const Member *method, bool in_junit3_class) {
  if (member_has(method, ACC_STATIC | ACC_PRIVATE | ACC_ABSTRACT | ACC_SYNTHETIC))
    return false;
  LIST_EACH (annotation, method->declaration.annotations)
    if (marks_test(search, *annotation))
      return true;
  return in_junit3_class && text_starts_with(method->name, "test") &&
         text_equal(method->descriptor, "()V") && member_has(method, ACC_PUBLIC);
}

static bool is_junit3_class(Search *search, const Table *supertypes) {
  for (size_t i = 0; i < supertypes->entries.count; i++) {
    const Class *class = program_class(search->program, table_key(supertypes, i));
    if (class && text_equal(class->super, "junit/framework/TestCase"))
      return true;
  }
  return false;
}

static void add_tests_of(Search *search, const Class *class) {
  Arena *arena = search->arena;
  Table supertypes = {0};
  program_supertypes(search->program, class->name, arena, &supertypes);
  bool is_junit3 = is_junit3_class(search, &supertypes);
  const char *name = text_replace(arena, class->name, "/", ".");
  for (size_t i = 0; i < supertypes.entries.count; i++) {
    const Class *level = program_class(search->program, table_key(&supertypes, i));
    for (size_t j = 0; level && j < level->methods.count; j++) {
      const Member *method = &level->methods.items[j];
      const Member *own = class_method(class, method->name, method->descriptor);
      if (is_test(search, own ? own : method, is_junit3))
        table_add(arena, &search->tests, text_format(arena, "%s#%s", name, method->name));
    }
  }
}

static bool can_be_run(const Class *class) {
  bool is_local = class->outer && (class->enclosing_method || !class->simple_name);
  return !is_local && !(class->declaration.flags & (ACC_ABSTRACT | ACC_INTERFACE));
}

TextList discovery_find_tests(const Suite *suite, Arena *arena) {
  Search search = {.program = suite->program, .arena = arena};
  const char *folder = path_join(arena, suite->project->root, suite->name);
  bool is_folder = folder_exists(folder);
  for (size_t i = 0; i < suite->program->entries.entries.count; i++) {
    const char *name = table_key(&suite->program->entries, i);
    if (is_folder && !file_exists(text_format(arena, "%s/%s.class", folder, name)))
      continue;
    const Class *class = program_class(suite->program, name);
    if (class && can_be_run(class))
      add_tests_of(&search, class);
  }
  TextList tests = {0};
  for (size_t i = 0; i < search.tests.entries.count; i++)
    LIST_PUSH(arena, &tests, table_key(&search.tests, i));
  return tests;
}

bool discovery_still_has(Program *program, const Winnow__Test *test, Arena *arena) {
  const char *hash = strchr(test->name, '#');
  if (!hash || !test->n_classes)
    return true;
  Table classes = {0};
  program_supertypes(program, test->classes[0], arena, &classes);
  TABLE_EACH (entry, classes) {
    const Class *class = program_class(program, (const char *)entry->key.data);
    if (!class || (class->super && !text_equal(class->super, "java/lang/Object") &&
                   !program_entry(program, class->super)))
      return true;
    LIST_EACH (method, class->methods)
      if (text_equal(method->name, hash + 1))
        return true;
  }
  return !classes.entries.count && program_find(program, test->classes[0]);
}
