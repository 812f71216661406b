#include "select/rules/looks.h"

#include <fnmatch.h>
#include <string.h>

#include "base/text.h"
#include "classfile/classfile.h"

// Record components carry annotations, and nested classes have an order.
static const Aspects STRUCTURE_ASPECTS = ASPECT_BIT(ASPECT_SIGNATURE) | ASPECT_BIT(ASPECT_NESTING) |
                                         ASPECT_BIT(ASPECT_ANNOTATIONS) |
                                         ASPECT_BIT(ASPECT_MEMBER_ORDER);

static const Aspects OUTLINE_ASPECTS = ASPECT_BIT(ASPECT_MODIFIERS) | ASPECT_BIT(ASPECT_SUPERTYPES);

static Winnow__Fact__Facet facet_of(const Member *member) {
  if (!member_is_method(member))
    return FACET(FIELDS);
  return member_is_constructor(member) ? FACET(CONSTRUCTORS) : FACET(METHODS);
}

static bool fits_name(const Winnow__Fact *look, const Member *member) {
  return strchr(look->member, '*') ? !fnmatch(look->member, member->name, 0)
                                   : !*look->member || text_equal(look->member, member->name);
}

static bool is_test(const Member *method) {
  return text_list_has(&method->declaration.annotations, "org/junit/jupiter/api/Test") ||
         text_list_has(&method->declaration.annotations, "org/junit/Test");
}

// A method that only JUnit has a use for.
static bool is_plain_test(const Member *method) {
  LIST_EACH (annotation, method->declaration.annotations)
    if (!text_starts_with(*annotation, "org/junit/"))
      return false;
  return is_test(method) && text_equal(method->descriptor, "()V");
}

static bool sees_member(const Winnow__Fact *look, const Member *member) {
  if (!member || member_is_class_initialiser(member) || !fits_name(look, member))
    return false;
  if (look->facet != FACET(DECLARATIONS) && look->facet != facet_of(member))
    return false;
  if (look->reach == REACH(PUBLIC))
    return member_has(member, ACC_PUBLIC);
  bool is_plain_private = member_has(member, ACC_PRIVATE) && !member->declaration.annotations.count;
  return look->reach != REACH(NOT_PLAIN_PRIVATE) || facet_of(member) != FACET(METHODS) ||
         !(is_plain_private || is_plain_test(member));
}

static bool sees_class_aspects(const Winnow__Fact *look, Aspects aspects) {
  // Whoever looks that closely may ask for the outline too, unseen.
  if (look->facet != FACET(NAME) && aspects & OUTLINE_ASPECTS)
    return true;
  switch (look->facet) {
  case FACET(NAME):
    return aspects & ASPECT_BIT(ASPECT_NAME);
  case FACET(METHODS):
  case FACET(FIELDS):
  case FACET(CONSTRUCTORS):
    return !*look->member && (aspects & ASPECT_BIT(ASPECT_MEMBER_ORDER));
  case FACET(ANNOTATIONS):
    return aspects & ASPECT_BIT(ASPECT_ANNOTATIONS);
  case FACET(STRUCTURE):
    return aspects & STRUCTURE_ASPECTS;
  default:
    return look->facet == FACET(DECLARATIONS);
  }
}

static bool sees(const Winnow__Fact *look, const Change *change) {
  bool is_about_class = !change->old_member && !change->new_member;
  if (change->kind == CHANGE_CM || change->kind == CHANGE_DC)
    return change->kind == CHANGE_DC;
  if (change->kind == CHANGE_CD && change->aspects == ASPECT_BIT(ASPECT_HIDDEN_ANNOTATIONS) &&
      look->facet != FACET(DECLARATIONS))
    return false;
  if (is_about_class)
    return sees_class_aspects(look, change->aspects);
  return sees_member(look, change->old_member) || sees_member(look, change->new_member);
}

// EnumMap and valueOf() ask an enum for this method, which it has under any name.
static bool only_lists_constants(const Impact *impact, const Winnow__Fact *look,
                                 const Change *change) {
  const Class *class = change->old_class;
  return class->declaration.flags & ACC_ENUM && look->facet == FACET(METHODS) &&
         text_equal(look->member, "values") && impact_renames_class(impact, class);
}

static const Change *find_seen(const Impact *impact, const Winnow__Fact *look, const char *class) {
  ChangeList changes = impact_changes_in(impact, class);
  LIST_EACH (change, changes)
    if (sees(look, *change) && !only_lists_constants(impact, look, *change))
      return *change;
  return look->facet == FACET(NAME) ? NULL : impact_on_annotations(impact, class);
}

static bool sees_inherited(const Winnow__Fact *look) {
  return look->reach == REACH(PUBLIC) || *look->member || look->facet == FACET(ANNOTATIONS) ||
         look->facet == FACET(DECLARATIONS);
}

static bool shows_type(const Winnow__Fact *look, const MemberList *members,
                       const char *descriptor) {
  LIST_EACH (member, *members)
    if (sees_member(look, member) && strstr(member->descriptor, descriptor))
      return true;
  return false;
}

// Whether the look hands out the class `name`, as the type of a member or as a relative.
static bool leads_to(const Impact *impact, const Winnow__Fact *look, const char *name,
                     Arena *arena) {
  const Class *class = program_class(impact_changes(impact)->before, look->name);
  if (!class || look->facet == FACET(DECLARATIONS))
    return false;
  if (look->facet == FACET(STRUCTURE))
    return text_equal(class->outer, name) || text_list_has(&class->member_classes, name) ||
           text_list_has(&class->permitted_subclasses, name);
  const char *descriptor = text_format(arena, "L%s;", name);
  return shows_type(look, &class->fields, descriptor) ||
         shows_type(look, &class->methods, descriptor);
}

// Whether the class may name the other as a type argument, or as a value in an annotation of its
// own. The model has neither, so the constant pool answers.
static bool may_mention(const Impact *impact, const Winnow__Fact *look, const char *name,
                        Arena *arena) {
  static const char *const arguments[] = {"<L%s;", "<L%s<", "+L%s;", ";L%s;>"};
  const Class *class = program_class(impact_changes(impact)->before, look->name);
  if (class && look->facet == FACET(ANNOTATIONS))
    return class->declaration.annotations.count &&
           classfile_has_text(class, text_format(arena, "L%s;", name));
  for (size_t i = 0; class && i < COUNT_OF(arguments); i++)
    if (classfile_has_fragment(class, text_replace(arena, arguments[i], "%s", name)))
      return true;
  return false;
}

// A class that a look hands out can be asked for its outline with no use of it recorded.
static void add_handed_out(const Impact *impact, Reader *recording, ChangeList changes,
                           Arena *arena, Table *changed) {
  LIST_EACH (change, changes) {
    Table below = {0};
    program_subtypes(impact_changes(impact)->before, (*change)->old_class->name, arena, &below);
    TABLE_EACH (type, below)
      LIST_EACH (index, reader_index(recording)->looks) {
        const Winnow__Fact *look = reader_fact(recording, *index);
        if (!table_has(changed, look->name) &&
            leads_to(impact, look, (const char *)type->key.data, arena))
          table_put(arena, changed, look->name,
                    cause_of_change(arena, *change, "reflection handed out that class"));
      }
  }
}

// A library that goes on from a class's members to their types keeps the result under that class.
static void spread_to_outer_classes(const Impact *impact, Reader *recording, Arena *arena,
                                    Table *changed) {
  for (size_t i = 0; i < changed->entries.count; i++)
    LIST_EACH (index, reader_index(recording)->looks) {
      const Winnow__Fact *look = reader_fact(recording, *index);
      bool lists_members =
          !*look->member && (look->facet == FACET(FIELDS) || look->facet == FACET(METHODS));
      const char *inner = table_key(changed, i);
      if ((lists_members || look->facet == FACET(ANNOTATIONS)) && !table_has(changed, look->name) &&
          (leads_to(impact, look, inner, arena) || may_mention(impact, look, inner, arena)))
        table_put(arena, changed, look->name, changed->entries.items[i].value);
    }
}

// A look sees only changes to its class and those above it.
static Bitset find_near_changes(const Impact *impact, const RecordingIndex *index, Arena *arena) {
  Bitset near = {0};
  TextList heirs = impact_heirs(impact);
  LIST_EACH (heir, heirs) {
    IdList looks = index_looks_at(index, *heir);
    LIST_EACH (look, looks)
      bitset_add(arena, &near, *look);
  }
  return near;
}

Table looks_find_changed(const Impact *impact, Reader *recording, Arena *arena) {
  Table changed = {0};
  Bitset near = find_near_changes(impact, reader_index(recording), arena);
  LIST_EACH (index, reader_index(recording)->looks) {
    if (!bitset_has(&near, *index))
      continue;
    const Winnow__Fact *look = reader_fact(recording, *index);
    Table seen = {0};
    if (sees_inherited(look))
      program_supertypes(impact_changes(impact)->before, look->name, arena, &seen);
    table_add(arena, &seen, look->name);
    for (size_t i = 0; i < seen.entries.count && !table_has(&changed, look->name); i++) {
      const Change *change = find_seen(impact, look, table_key(&seen, i));
      if (change)
        table_put(arena, &changed, look->name,
                  cause_of_change(arena, change, "reflection looked at that class"));
    }
  }
  add_handed_out(impact, recording, impact_outlines(impact), arena, &changed);
  add_handed_out(impact, recording, impact_retyped(impact), arena, &changed);
  spread_to_outer_classes(impact, recording, arena, &changed);
  return changed;
}

static bool has_test(const Class *class) {
  for (size_t i = 0; class && i < class->methods.count; i++)
    if (is_test(&class->methods.items[i]))
      return true;
  return false;
}

// A scan reads neither fields nor constructors, and passes over a class that has any test.
static bool scan_sees(const ChangeSet *set, const Winnow__Fact *look, const Change *change) {
  const Member *member = change->old_member ? change->old_member : change->new_member;
  if (member && facet_of(member) != FACET(METHODS))
    return false;
  return sees(look, change) || has_test(change->old_class) !=
                                   has_test(program_class(set->after, change->old_class->name));
}

static const Change *find_scanned(const Impact *impact, const Winnow__Fact *look, Arena *arena) {
  const ChangeSet *set = impact_changes(impact);
  Table seen = {0};
  program_supertypes(set->before, look->name, arena, &seen);
  TABLE_EACH (type, seen) {
    const char *name = (const char *)type->key.data;
    ChangeList changes = impact_changes_in(impact, name);
    LIST_EACH (change, changes)
      if (scan_sees(set, look, *change))
        return *change;
    if (impact_on_annotations(impact, name))
      return impact_on_annotations(impact, name);
  }
  return NULL;
}

const Cause *looks_on_scan(const Impact *impact, const Winnow__Fact *fact, Arena *arena) {
  const Change *change = fact->kind == FACT(LOOK) ? find_scanned(impact, fact, arena) : NULL;
  return change ? cause_of_change(arena, change, "a scan for classes read that one") : NULL;
}
