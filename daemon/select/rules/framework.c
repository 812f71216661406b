#include "select/rules/framework.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"

enum { META_ANNOTATION_DEPTH = 6 };

static const char *const TEST_ANNOTATIONS[] = {
    "org/junit/Test",
    "org/junit/experimental/theories/Theory",
    "org/junit/platform/commons/annotation/Testable",
    "org/junit/jupiter/api/Test",
    "org/junit/jupiter/api/TestFactory",
    "org/junit/jupiter/api/TestTemplate",
};

typedef struct Subject {
  const Impact *impact;
  const Winnow__Test *test;
  const char *method;
  Table family; // The names of the classes that the framework looks at.
} Subject;

static bool marks_test(Program *program, const char *annotation, int depth) {
  for (size_t i = 0; i < COUNT_OF(TEST_ANNOTATIONS); i++)
    if (text_equal(annotation, TEST_ANNOTATIONS[i]))
      return true;
  const Class *type =
      depth && !text_starts_with(annotation, "java/") ? program_find(program, annotation) : NULL;
  if (type)
    LIST_EACH (meta, type->declaration.annotations)
      if (marks_test(program, *meta, depth - 1))
        return true;
  return false;
}

static bool is_only_a_test(Program *program, const Member *member) {
  bool is_test = false;
  LIST_EACH (annotation, member->declaration.annotations) {
    const char *name = path_name(*annotation);
    if (text_starts_with(name, "Before") || text_starts_with(name, "After"))
      return false;
    is_test |= marks_test(program, *annotation, META_ANNOTATION_DEPTH);
  }
  return is_test;
}

// Whether a member can matter to the test, as the annotations on it show.
static bool is_heeded(const Subject *subject, Program *program, const Member *member) {
  if (!member || !member->declaration.annotations.count)
    return false;
  return !is_only_a_test(program, member) || text_equal(member->name, subject->method) ||
         *subject->test->group;
}

// A member without annotations can hide one that has them. A new one can also overload one that is
// found by name.
static bool has_heeded_namesake(const Subject *subject, const Member *changed, bool is_new) {
  Program *program = impact_changes(subject->impact)->before;
  TABLE_EACH (entry, subject->family) {
    const Class *class = program_class(program, (const char *)entry->key.data);
    const MemberList *members = member_is_method(changed) ? &class->methods : &class->fields;
    LIST_EACH (member, *members) {
      bool may_be_named = member_is_method(member) && !member->declaration.annotations.count &&
                          (member_has(member, ACC_STATIC) || *subject->test->group);
      if (text_equal(member->name, changed->name) &&
          ((is_new && may_be_named) || is_heeded(subject, program, member)))
        return true;
    }
  }
  return false;
}

static uint64_t annotated_field_order(const Class *class) {
  uint64_t hash = 0;
  LIST_EACH (field, class->fields)
    if (field->declaration.annotations.count)
      hash = hash_text(hash, field->name);
  return hash;
}

static bool sees_class_change(const Change *change) {
  if (change->aspects & (ASPECT_BIT(ASPECT_ANNOTATIONS) | ASPECT_BIT(ASPECT_SIGNATURE) |
                         ASPECT_BIT(ASPECT_MODIFIERS) | ASPECT_BIT(ASPECT_SUPERTYPES)))
    return true;
  return annotated_field_order(change->old_class) != annotated_field_order(change->new_class);
}

static bool sees(const Subject *subject, const Change *change) {
  const ChangeSet *set = impact_changes(subject->impact);
  const Member *old = change->old_member, *new = change->new_member;
  const Member *member = old ? old : new;
  if (change->kind == CHANGE_CM || change->kind == CHANGE_CSFI ||
      (change->kind == CHANGE_CD && change->verdict == VERDICT_PRESERVING))
    return false;
  if (!member)
    return change->kind == CHANGE_DC || sees_class_change(change);
  if (member_has(member, ACC_SYNTHETIC) && !member->declaration.annotations.count)
    return false;
  if (member_is_constructor(member) || is_heeded(subject, set->before, old) ||
      is_heeded(subject, set->after, new))
    return true;
  return has_heeded_namesake(subject, member, !old);
}

static void add_family(Program *program, const char *name, Arena *arena, Table *family) {
  for (const Class *class = program_class(program, name); class && !table_has(family, class->name);
       class = class->outer ? program_class(program, class->outer) : NULL)
    program_supertypes(program, class->name, arena, family);
}

const Cause *framework_sees_change(const Impact *impact, const Winnow__Test *test, Arena *arena) {
  const char *how = "the test framework looks at that class", *hash = strchr(test->name, '#');
  Program *before = impact_changes(impact)->before;
  Subject subject = {impact, test, hash ? hash + 1 : test->name, {0}};
  for (size_t i = 0; i < test->n_classes; i++)
    add_family(before, test->classes[i], arena, &subject.family);
  TABLE_EACH (entry, subject.family)
    if (!program_class(before, (const char *)entry->key.data))
      return cause_new(arena, CAUSE(DOUBT), "%s cannot be read", (const char *)entry->key.data);
  TABLE_EACH (entry, subject.family) {
    const char *class = (const char *)entry->key.data;
    ChangeList changes = impact_changes_in(impact, class);
    LIST_EACH (change, changes)
      if (sees(&subject, *change))
        return cause_of_change(arena, *change, how);
    if (impact_on_annotations(impact, class))
      return cause_of_change(arena, impact_on_annotations(impact, class), how);
  }
  return NULL;
}
