#include "select/discovery.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"

enum { DEEPEST_HIERARCHY = 100 };

typedef struct Search {
  Program *program;
  Arena *arena;
  Table marks; // An annotation's type to itself if it marks a test, and else to NULL.
  Table tests;
} Search;

static const char TESTNG_TEST[] = "org/testng/annotations/Test";

// How the methods of a class are told to be tests, other than by their own annotations.
typedef enum Convention { BY_ANNOTATION, BY_NAME, BY_BEING_PUBLIC } Convention;

static bool carries(const Declaration *declaration, const char *annotation) {
  LIST_EACH (each, declaration->annotations)
    if (text_equal(*each, annotation))
      return true;
  return false;
}

static bool marks_test(Search *search, const char *annotation) {
  if (text_equal(annotation, "org/junit/platform/commons/annotation/Testable") ||
      text_equal(annotation, "org/junit/experimental/theories/Theory") ||
      text_equal(annotation, TESTNG_TEST))
    return true;
  if (table_add(search->arena, &search->marks, annotation)) {
    const Class *type = program_find(search->program, annotation);
    for (size_t i = 0; type && i < type->declaration.annotations.count; i++)
      if (marks_test(search, type->declaration.annotations.items[i]))
        table_put(search->arena, &search->marks, annotation, annotation);
  }
  return table_get(&search->marks, annotation) != NULL;
}

static bool has_other_testng_role(const Member *method) {
  LIST_EACH (annotation, method->declaration.annotations) {
    const char *name = path_name(*annotation);
    if (text_starts_with(*annotation, "org/testng/annotations/") &&
        !text_equal(name, "Parameters") && !text_equal(name, "Optional"))
      return true;
  }
  return false;
}

// JUnit 3 and 4 fail on a test that has the wrong modifiers, so it must be listed to be run.
static bool is_test(Search *search, const Member *method, Convention convention) {
  if (member_has(method, ACC_SYNTHETIC) || method->name[0] == '<')
    return false;
  if (carries(&method->declaration, "org/junit/Test") ||
      (convention == BY_NAME && text_starts_with(method->name, "test") &&
       text_equal(method->descriptor, "()V")))
    return true;
  if (member_has(method, ACC_PRIVATE) ||
      (member_has(method, ACC_STATIC) && !carries(&method->declaration, TESTNG_TEST)))
    return false;
  LIST_EACH (annotation, method->declaration.annotations)
    if (marks_test(search, *annotation))
      return true;
  return convention == BY_BEING_PUBLIC && member_has(method, ACC_PUBLIC) &&
         text_ends_with(method->descriptor, ")V") && !has_other_testng_role(method);
}

// Of the methods that a class declares. Its superclasses may be a library's.
static Convention convention_of(Search *search, const Class *class) {
  for (int depth = 0; class && depth < DEEPEST_HIERARCHY; depth++) {
    if (carries(&class->declaration, TESTNG_TEST))
      return BY_BEING_PUBLIC;
    if (!class->super || text_starts_with(class->super, "java/"))
      break;
    if (text_equal(class->super, "junit/framework/TestCase"))
      return BY_NAME;
    class = program_find(search->program, class->super);
  }
  return BY_ANNOTATION;
}

static void add_tests_of(Search *search, const Class *class) {
  Arena *arena = search->arena;
  Table supertypes = {0};
  program_supertypes(search->program, class->name, arena, &supertypes);
  const char *name = text_replace(arena, class->name, "/", ".");
  for (size_t i = 0; i < supertypes.entries.count; i++) {
    const Class *level = program_class(search->program, table_key(&supertypes, i));
    Convention convention = convention_of(search, level);
    for (size_t j = 0; level && j < level->methods.count; j++) {
      const Member *method = &level->methods.items[j];
      const Member *own = class_method(class, method->name, method->descriptor);
      if (own && member_has(own, ACC_SYNTHETIC))
        own = NULL; // A bridge, by which a public class passes on the method of one that is not.
      // Only Jupiter lets an override without the annotation cease to be a test.
      bool is_inherited = carries(&method->declaration, "org/junit/Test") ||
                          carries(&method->declaration, TESTNG_TEST);
      if (is_test(search, own && !is_inherited ? own : method, convention))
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
  if (test->is_label)
    return program_find(program, test->classes[0]) != NULL;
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
