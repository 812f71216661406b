#include "prove/observers.h"

#include "base/text.h"
#include "change/ancestry.h"
#include "model/names.h"
#include "prove/referrers.h"

static const char *const SERIAL_MEMBERS[] = {
    "readObject",   "readObjectNoData",       "readResolve",      "writeObject",
    "writeReplace", "serialPersistentFields", "serialVersionUID",
};

// A class or member that came, went or was redeclared, with its counterpart if it has one.
typedef struct Element {
  Side side;
  const Class *class, *other_class;
  const Member *member, *other_member; // NULL for the class itself.
} Element;

static Element element_of(const Mapping *mapping, const Change *change) {
  Side side = change_is_gain(change) ? SIDE_NEW : SIDE_OLD;
  const Class *class = side == SIDE_OLD ? change->old_class : change->new_class;
  const Member *member = side == SIDE_OLD ? change->old_member : change->new_member;
  return (Element){side, class, mapping_class(mapping, side, class), member,
                   member ? mapping_member(mapping, side, member) : NULL};
}

static bool starts_with_any(const char *name, const char *const *prefixes) {
  while (*prefixes && !text_starts_with(name, *prefixes))
    prefixes++;
  return *prefixes;
}

// A test is a test under any name, so a rename may leave its annotations aside.
static bool has_heeded_annotation(const Declaration *declaration, bool tests_aside) {
  static const char *const for_checkers[] = {"java/lang/",
                                             "org/jspecify/",
                                             "org/checkerframework/",
                                             "com/google/errorprone/",
                                             "javax/annotation/Nullable",
                                             "javax/annotation/Nonnull",
                                             NULL};
  static const char *const for_tests[] = {"org/junit/", "org/testng/", NULL};
  LIST_EACH (annotation, declaration->annotations)
    if (!starts_with_any(*annotation, for_checkers) &&
        !(tests_aside && starts_with_any(*annotation, for_tests)))
      return true;
  return false;
}

static bool is_heeded(const Change *change, Element element) {
  const Member *member = element.member;
  if (member && member_has(member, ACC_SYNTHETIC))
    return false;
  const Declaration *own = member ? &member->declaration : &element.class->declaration;
  if (member ? !element.other_member : !element.other_class)
    return has_heeded_annotation(own, false);
  const Declaration *other =
      member ? &element.other_member->declaration : &element.other_class->declaration;
  bool is_renamed =
      member ? !text_equal(member->name, element.other_member->name) : change->kind != CHANGE_CD;
  return change->aspects & ASPECT_BIT(ASPECT_ANNOTATIONS) ||
         own->hashes[ASPECT_ANNOTATIONS] != other->hashes[ASPECT_ANNOTATIONS] ||
         (is_renamed && has_heeded_annotation(own, true));
}

static bool is_serializable(const Mapping *mapping, Side side, const Class *class, Arena *arena) {
  return table_has(&ancestry_of(mapping_program(mapping, side), class->name, arena)->types,
                   "java/io/Serializable");
}

static bool is_serialised(const Mapping *mapping, Side side, const Member *field, Arena *arena) {
  return !member_has(field, ACC_STATIC | ACC_TRANSIENT) &&
         is_serializable(mapping, side, field->owner, arena);
}

static bool changes_serialisation(const Mapping *mapping, const Change *change, Element element,
                                  Arena *arena) {
  const Member *member = element.member, *other = element.other_member;
  if (!member || !element.other_class)
    return false;
  if (other && !member_is_method(member) &&
      is_serialised(mapping, element.side, member, arena) !=
          is_serialised(mapping, side_opposite(element.side), other, arena))
    return true;
  bool follows_its_class = change->kind != CHANGE_CD && other &&
                           other->owner == element.other_class &&
                           text_equal(member->name, other->name) &&
                           member->declaration.flags == other->declaration.flags;
  for (size_t i = 0; i < COUNT_OF(SERIAL_MEMBERS); i++)
    if (text_equal(member->name, SERIAL_MEMBERS[i]))
      return !follows_its_class;
  return false;
}

static const Member *find_reflection(const Mapping *mapping, Element lost, Arena *arena) {
  Program *after = mapping_program(mapping, SIDE_NEW);
  if (lost.member)
    return lost.other_member && text_equal(lost.member->name, lost.other_member->name) &&
                   lost.other_member->owner == lost.other_class
               ? NULL
               : referrers_find_by_text(after, lost.member->name);
  const Member *found = referrers_find_by_text(after, name_dotted(arena, lost.class->name));
  return found || !lost.other_class ? found : referrers_find_name_reader(after, lost.other_class);
}

const char *observers_objection(const Mapping *mapping, const Change *change, Arena *arena) {
  if (!change_is_gain(change) && !change_is_loss(change) && change->kind != CHANGE_CD)
    return NULL;
  Element element = element_of(mapping, change);
  if (is_heeded(change, element))
    return "a framework may heed its annotations";
  if (changes_serialisation(mapping, change, element, arena))
    return "serialisation may tell";
  const Member *found = change_is_loss(change) ? find_reflection(mapping, element, arena) : NULL;
  return found ? text_format(
                     arena, "%s may go by its name",
                     name_of_member(arena, found->owner->name, found->name, found->descriptor))
               : NULL;
}
