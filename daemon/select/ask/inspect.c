#include "select/ask/inspect.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"

#define TESTABLE "org/junit/platform/commons/annotation/Testable"
#define NESTED "org/junit/jupiter/api/Nested"
#define RUN_WITH "org/junit/runner/RunWith"
#define TESTNG "org/testng/annotations/"

// These make a test of a method that overrides the annotated one too.
static const char *const INHERITED_MARKS[] = {
    "org/junit/Test", "org/junit/experimental/theories/Theory", TESTNG "Test"};

typedef LIST(const Class *) ClassList;

struct Inspector {
  const Ruling *ruling;
  Program *program;
  Arena *arena;
  Table tests; // From a class to an IdList of those that name it or lie within it.
  Table metas; // From an annotation to a Table of itself and all that it carries.
};

// One class that the framework would make an instance of.
typedef struct Subject {
  const Class *class;
  ClassList levels; // Itself, and its supertypes but for the JDK's and JUnit 3's.
  Table methods;    // The names of those that have a decision.
  bool is_junit3, takes_any_method;
} Subject;

char *inspect_class_of(const char *test, Arena *arena) {
  return text_replace(arena, text_slice(arena, test, strcspn(test, "#")), ".", "/");
}

TextList inspect_holders(const Winnow__Test *test, Arena *arena) {
  TextList holders = {0};
  LIST_PUSH(arena, &holders, inspect_class_of(test->name, arena));
  for (size_t i = 0; i < test->n_classes; i++)
    if (!text_list_has(&holders, test->classes[i]))
      LIST_PUSH(arena, &holders, test->classes[i]);
  return holders;
}

Table inspect_tests_by_holder(const Ruling *ruling, Arena *arena) {
  Table tests = {0};
  for (uint32_t i = 0; i < ruling->tests.count; i++) {
    TextList holders = inspect_holders(ruling->tests.items[i], arena);
    LIST_EACH (class, holders)
      table_enrol(arena, &tests, bytes_of_text(*class), i);
  }
  return tests;
}

Inspector *inspector_new(const Ruling *ruling, Table tests, Arena *arena) {
  Inspector *inspector = ARENA_NEW(arena, Inspector);
  *inspector = (Inspector){
      .ruling = ruling, .program = ruling->suite->program, .arena = arena, .tests = tests};
  return inspector;
}

static const Table *metas_of(Inspector *inspector, const char *annotation) {
  Table *metas = table_get(&inspector->metas, annotation);
  if (metas)
    return metas;
  metas = ARENA_NEW(inspector->arena, Table);
  table_put(inspector->arena, &inspector->metas, annotation, metas);
  table_add(inspector->arena, metas, annotation);
  for (size_t i = 0; i < metas->entries.count; i++) {
    const char *name = table_key(metas, i);
    const Class *type =
        text_starts_with(name, "java/") ? NULL : program_find(inspector->program, name);
    for (size_t j = 0; type && j < type->declaration.annotations.count; j++)
      table_add(inspector->arena, metas, type->declaration.annotations.items[j]);
  }
  return metas;
}

static bool carries(Inspector *inspector, const Declaration *declaration, const char *mark) {
  LIST_EACH (annotation, declaration->annotations)
    if (table_has(metas_of(inspector, *annotation), mark))
      return true;
  return false;
}

static bool has_annotation_of(const Declaration *declaration, const char *prefix) {
  LIST_EACH (annotation, declaration->annotations)
    if (text_starts_with(*annotation, prefix))
      return true;
  return false;
}

// False if one of them cannot be read.
static bool find_levels(Inspector *inspector, Subject *subject) {
  Table names = {0};
  table_add(inspector->arena, &names, subject->class->name);
  for (size_t i = 0; i < names.entries.count; i++) {
    const char *name = table_key(&names, i);
    subject->is_junit3 |= text_equal(name, "junit/framework/TestCase");
    if (text_starts_with(name, "java/") || text_equal(name, "junit/framework/TestCase"))
      continue;
    const Class *level = program_find(inspector->program, name);
    if (!level)
      return false;
    LIST_PUSH(inspector->arena, &subject->levels, level);
    if (level->super)
      table_add(inspector->arena, &names, level->super);
    LIST_EACH (interface, level->interfaces)
      table_add(inspector->arena, &names, *interface);
  }
  return true;
}

static bool is_overridden(const Subject *subject, const Member *method) {
  LIST_EACH (level, subject->levels) {
    const Member *namesake = class_method(*level, method->name, method->descriptor);
    if (namesake && !member_has(namesake, ACC_SYNTHETIC))
      return namesake != method && !((*level)->declaration.flags & ACC_INTERFACE);
  }
  return false;
}

static bool may_be_test(Inspector *inspector, const Subject *subject, const Member *method) {
  const Declaration *declaration = &method->declaration;
  if (member_has(method, ACC_SYNTHETIC) || *method->name == '<')
    return false;
  for (size_t i = 0; i < COUNT_OF(INHERITED_MARKS); i++)
    if (text_list_has(&declaration->annotations, INHERITED_MARKS[i]))
      return true;
  if (carries(inspector, declaration, TESTABLE))
    return !is_overridden(subject, method);
  if (member_has(method, ACC_STATIC | ACC_PRIVATE) ||
      has_annotation_of(declaration, "org/junit/") || has_annotation_of(declaration, TESTNG))
    return false;
  // Surefire's provider for JUnit 3 runs such methods of any class.
  if (text_starts_with(method->name, "test") && text_equal(method->descriptor, "()V") &&
      (subject->is_junit3 || !subject->methods.entries.count))
    return true;
  return subject->takes_any_method && member_has(method, ACC_PUBLIC);
}

static void read_decisions(Inspector *inspector, Subject *subject, Inspection *out) {
  const Ruling *ruling = inspector->ruling;
  const IdList *tests = table_get(&inspector->tests, subject->class->name);
  for (size_t i = 0; tests && i < tests->count; i++) {
    const char *name = ruling->tests.items[tests->items[i]]->name, *hash = strchr(name, '#');
    out->has_tests = true;
    out->is_busy |= ruling->decisions.items[tests->items[i]]->run;
    if (hash && text_equal(inspect_class_of(name, inspector->arena), subject->class->name))
      table_add(inspector->arena, &subject->methods, hash + 1);
  }
}

static void read_level(Inspector *inspector, const Class *level, Subject *subject,
                       Inspection *out) {
  const Declaration *declaration = &level->declaration;
  out->has_runner |= text_list_has(&declaration->annotations, RUN_WITH);
  subject->takes_any_method |= text_list_has(&declaration->annotations, RUN_WITH) ||
                               text_list_has(&declaration->annotations, TESTNG "Test");
  out->has_testng |= has_annotation_of(declaration, TESTNG);
  out->is_container |= carries(inspector, declaration, TESTABLE);
  LIST_EACH (field, level->fields)
    out->is_opaque |= carries(inspector, &field->declaration, TESTABLE);
  LIST_EACH (method, level->methods) {
    out->has_testng |= has_annotation_of(&method->declaration, TESTNG);
    out->is_container |= text_list_has(&method->declaration.annotations, TESTNG "Factory") ||
                         (text_equal(method->name, "suite") && member_has(method, ACC_STATIC));
  }
}

static bool has_unnamed_test(Inspector *inspector, const Subject *subject) {
  Table declared = {0};
  LIST_EACH (level, subject->levels)
    LIST_EACH (method, (*level)->methods) {
      table_add(inspector->arena, &declared, method->name);
      if (!table_has(&subject->methods, method->name) && may_be_test(inspector, subject, method))
        return true;
    }
  // An engine that names tests otherwise than by their methods cannot be followed.
  TABLE_EACH (entry, subject->methods)
    if (!table_find(&declared, entry->key))
      return true;
  return false;
}

static void add_inner_classes(Inspector *inspector, const Class *level, Table *queue) {
  LIST_EACH (name, level->member_classes) {
    const Class *member = program_find(inspector->program, *name);
    if (!member ||
        (!(member->nested_flags & ACC_STATIC) &&
         (table_has(&inspector->tests, *name) || carries(inspector, &member->declaration, NESTED))))
      table_add(inspector->arena, queue, *name);
  }
}

static void inspect_one(Inspector *inspector, const char *name, Table *queue, Inspection *out) {
  Subject subject = {.class = program_find(inspector->program, name)};
  if (!subject.class || !find_levels(inspector, &subject)) {
    out->is_opaque = true;
    return;
  }
  const Class *class = subject.class;
  if (class->declaration.flags & (ACC_ABSTRACT | ACC_MODULE) ||
      (class->outer && (class->enclosing_method || !class->simple_name)))
    return;
  read_decisions(inspector, &subject, out);
  LIST_EACH (level, subject.levels) {
    read_level(inspector, *level, &subject, out);
    add_inner_classes(inspector, *level, queue);
  }
  out->is_container |= out->has_runner && !subject.methods.entries.count;
  out->is_opaque |= out->is_container || has_unnamed_test(inspector, &subject);
}

Inspection inspect_class(Inspector *inspector, const char *name) {
  Inspection inspection = {0};
  Table queue = {0};
  table_add(inspector->arena, &queue, name);
  for (size_t i = 0; i < queue.entries.count; i++)
    inspect_one(inspector, table_key(&queue, i), &queue, &inspection);
  // Its inner tests have run, but only in other classes.
  inspection.is_opaque |= inspection.has_tests && !table_has(&inspector->tests, name);
  return inspection;
}
