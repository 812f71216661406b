#include "select/rules/framework.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "classfile/classfile.h"

enum { META_ANNOTATION_DEPTH = 6 };

static const char *const TEST_ANNOTATIONS[] = {
    "org/junit/Test",
    "org/junit/experimental/theories/Theory",
    "org/junit/platform/commons/annotation/Testable",
    "org/junit/jupiter/api/Test",
    "org/junit/jupiter/api/TestFactory",
    "org/junit/jupiter/api/TestTemplate",
    "org/testng/annotations/Test",
};

// What a method can be besides a test: the starts of the annotations' simple names.
static const char *const OTHER_ROLES[] = {"Before", "After", "DataP", "Factory", "Rule"};

// What TestNG heeds in any class on behalf of the tests of all others.
static const char TESTNG[] = "org/testng/annotations/";
static const char *const WIDE_ROLES[] = {"BeforeSuite",  "AfterSuite",  "BeforeTest", "AfterTest",
                                         "BeforeGroups", "AfterGroups", "Listeners",  "Factory"};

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
    for (size_t i = 0; i < COUNT_OF(OTHER_ROLES); i++)
      if (text_starts_with(path_name(*annotation), OTHER_ROLES[i]))
        return false;
    is_test |= marks_test(program, *annotation, META_ANNOTATION_DEPTH);
  }
  return is_test;
}

// JUnit 3 goes by names, and so does TestNG in a class that is annotated as a test.
static bool is_found_by_name(const Subject *subject, const Member *member) {
  return member_is_method(member) &&
         (text_equal(member->name, subject->method) ||
          (text_equal(member->name, "suite") && text_starts_with(member->descriptor, "()")));
}

// Whether a member can matter to the test.
static bool is_heeded(const Subject *subject, Program *program, const Member *member) {
  if (!member)
    return false;
  return is_found_by_name(subject, member) ||
         (member->declaration.annotations.count &&
          (!is_only_a_test(program, member) || *subject->test->group));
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
                          (member_has(member, ACC_STATIC) || *subject->test->group) &&
                          impact_counterpart(subject->impact, member) != changed;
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
  Aspects seen =
      ASPECT_BIT(ASPECT_SIGNATURE) | ASPECT_BIT(ASPECT_MODIFIERS) | ASPECT_BIT(ASPECT_SUPERTYPES);
  // A framework that reads it does so through Kotlin's reflection, whose looks are recorded.
  if (!classfile_only_metadata_differs(change->old_class, change->new_class))
    seen |= ASPECT_BIT(ASPECT_ANNOTATIONS);
  if (change->aspects & seen)
    return true;
  return annotated_field_order(change->old_class) != annotated_field_order(change->new_class);
}

static bool is_invisible(const Change *change) {
  return change->kind == CHANGE_CM || change->kind == CHANGE_CSFI ||
         (change->kind == CHANGE_CD && change->verdict == VERDICT_PRESERVING);
}

static bool sees(const Subject *subject, const Change *change) {
  const ChangeSet *set = impact_changes(subject->impact);
  const Member *old = change->old_member, *new = change->new_member;
  const Member *member = old ? old : new;
  if (is_invisible(change))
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

static bool has_wide_role(const Declaration *declaration, bool providers_too) {
  LIST_EACH (annotation, declaration->annotations) {
    if (!text_starts_with(*annotation, TESTNG))
      continue;
    const char *name = path_name(*annotation);
    for (size_t i = 0; i < COUNT_OF(WIDE_ROLES); i++)
      if (text_equal(name, WIDE_ROLES[i]))
        return true;
    if (providers_too && text_equal(name, "DataProvider"))
      return true;
  }
  return false;
}

// A data provider is named from any class, but a new one is not yet named by any recorded test.
static bool concerns_all(const Change *change) {
  const Member *old = change->old_member, *new = change->new_member;
  bool is_redeclared = change->kind == CHANGE_CD && change->verdict != VERDICT_PRESERVING;
  if (!is_redeclared && !change_is_gain(change) && !change_is_loss(change))
    return false;
  if (old || new)
    return (old && has_wide_role(&old->declaration, is_redeclared)) ||
           (new &&has_wide_role(&new->declaration, false));
  if (is_redeclared && !(change->aspects & ASPECT_BIT(ASPECT_ANNOTATIONS)))
    return false;
  return (change->old_class && has_wide_role(&change->old_class->declaration, false)) ||
         (change->new_class && has_wide_role(&change->new_class->declaration, false));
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
    if (impact_on_linking(impact, class))
      return impact_on_linking(impact, class);
  }
  LIST_EACH (change, impact_changes(impact)->changes)
    if (concerns_all(*change))
      return cause_of_change(arena, *change, "TestNG heeds that for the tests of every class");
  return NULL;
}

static bool may_show_change(const Impact *impact, const char *class) {
  ChangeList changes = impact_changes_in(impact, class);
  LIST_EACH (change, changes)
    if (!is_invisible(*change))
      return true;
  return impact_on_annotations(impact, class);
}

FrameworkReach framework_reach(const Impact *impact, Arena *arena) {
  FrameworkReach reach = {.is_total = impact_may_dangle(impact)};
  LIST_EACH (change, impact_changes(impact)->changes)
    reach.is_total |= concerns_all(*change);
  TextList classes = impact_classes(impact);
  LIST_EACH (class, classes)
    if (may_show_change(impact, *class))
      program_subtypes(impact_changes(impact)->before, *class, arena, &reach.classes);
  return reach;
}

// A class's name starts with that of the class around it, and a `$` (JLS 13.1).
bool framework_reaches(const FrameworkReach *reach, const Winnow__Test *test) {
  for (size_t i = 0; reach->classes.entries.count && i < test->n_classes; i++)
    for (const char *name = test->classes[i], *end = name; *end;) {
      end = strchrnul(end + 1, '$');
      if (table_find(&reach->classes, (Bytes){(const uint8_t *)name, (size_t)(end - name)}))
        return true;
    }
  return reach->is_total;
}
