#include "select/verify/by_name.h"

#include <ctype.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "change/numbered.h"
#include "classfile/classfile.h"
#include "model/names.h"

// Each list ends with NULL. To those who read these annotations, names mean nothing.
static const char *const INERT_ANNOTATIONS[] = {
    "CanIgnoreReturnValue", "CheckForNull", "CheckReturnValue",  "NonNull", "Nonnull",
    "NullMarked",           "Nullable",     "VisibleForTesting", NULL};
static const char *const INERT_PACKAGES[] = {"java/lang/", "org/junit/", "org/mockito/",
                                             "org/testng/", NULL};

// A class or member that only one version has.
typedef struct Orphan {
  Side side;
  const Class *class, *other_class;    // The other is its counterpart under the mapping, or NULL.
  const Member *member, *other_member; // Both NULL for a class.
} Orphan;

static bool is_among(const char *text, const char *const *list,
                     bool (*fits)(const char *, const char *)) {
  for (; *list; list++)
    if (fits(text, *list))
      return true;
  return false;
}

static Orphan orphan_of(const Mapping *mapping, const Change *change, Side side) {
  Orphan orphan = {.side = side,
                   .class = side == SIDE_OLD ? change->old_class : change->new_class,
                   .member = side == SIDE_OLD ? change->old_member : change->new_member};
  const char *name = mapping_class_name(mapping, side, orphan.class->name);
  if (name)
    orphan.other_class = program_class(mapping_program(mapping, side_opposite(side)), name);
  if (orphan.member)
    orphan.other_member = mapping_member(mapping, side, orphan.member);
  return orphan;
}

// Whether it is the same member of the same class, but for the names of classes.
static bool only_follows(const Orphan *orphan) {
  return orphan->other_member && orphan->other_member->owner == orphan->other_class &&
         text_equal(orphan->member->name, orphan->other_member->name);
}

// The prover objects to new names and to other annotations. That leaves members that have moved,
// perhaps out of the classes in which a framework looks.
static const char *doubt_annotations(const Orphan *orphan, Arena *arena) {
  const Member *member = orphan->member;
  if (only_follows(orphan) || (member && member_has(member, ACC_SYNTHETIC)))
    return NULL;
  LIST_EACH (type, (member ? &member->declaration : &orphan->class->declaration)->annotations)
    if (!is_among(path_name(*type), INERT_ANNOTATIONS, text_equal) &&
        !is_among(*type, INERT_PACKAGES, text_starts_with))
      return text_format(arena, "it has @%s, and a framework may not find it in its new place",
                         path_name(*type));
  return NULL;
}

static bool has_serial_form(const Class *class) {
  return class && class_field(class, "serialVersionUID", "J");
}

static const char *doubt_class(const Orphan *orphan, Arena *arena) {
  const Class *class = orphan->class, *other = orphan->other_class;
  if (orphan->side == SIDE_NEW || !other)
    return NULL;
  if (has_serial_form(class))
    return "its name is part of its serialised form";
  if (!text_equal(path_parent(arena, class->name), path_parent(arena, other->name)) &&
      (classfile_has_text(class, "getResource") ||
       classfile_has_text(class, "getResourceAsStream")))
    return "it reads resources, which may be named from its package";
  return NULL;
}

static const char *doubt_member(const Orphan *orphan) {
  const Member *member = orphan->member;
  bool is_method = member_is_method(member), is_gone = orphan->side == SIDE_OLD;
  if (is_gone && is_method && member_has(member, ACC_NATIVE))
    return "native code is linked to it by name";
  if (only_follows(orphan) || member_has(member, ACC_SYNTHETIC))
    return NULL;
  if (!is_method && !member_has(member, ACC_STATIC | ACC_TRANSIENT) &&
      has_serial_form(orphan->other_class))
    return "it is part of the serialised form of its class";
  if (is_gone && is_method && text_equal(member->name, "main") && member_has(member, ACC_STATIC))
    return "the launcher finds it by name";
  return NULL;
}

static void note_gone_class(ByName *by_name, const Class *class) {
  Arena *arena = by_name->comparison->arena;
  const char *name = name_dotted(arena, class->name);
  table_add(arena, &by_name->gone_classes, name);
  table_add(arena, &by_name->gone_classes, text_replace(arena, name, "$", "."));
}

static const char *doubt(ByName *by_name, const Mapping *mapping, const Change *change,
                         Arena *arena) {
  ChangeKind kind = change->kind;
  bool is_gone = kind == CHANGE_DC || kind == CHANGE_DM || kind == CHANGE_DF;
  if (!is_gone && kind != CHANGE_AC && kind != CHANGE_AM && kind != CHANGE_AF)
    return NULL;
  Orphan orphan = orphan_of(mapping, change, is_gone ? SIDE_OLD : SIDE_NEW);
  if (kind == CHANGE_DC && !numbered_class(orphan.class))
    note_gone_class(by_name, orphan.class);
  if (change->verdict != VERDICT_PRESERVING)
    return NULL;
  const char *cause = doubt_annotations(&orphan, arena);
  if (cause)
    return cause;
  return orphan.member ? doubt_member(&orphan) : doubt_class(&orphan, arena);
}

void by_name_doubt_changes(void *context, ChangeSet *set, const Mapping *mapping, Arena *scratch) {
  LIST_EACH (change, set->changes) {
    const char *cause = doubt(context, mapping, *change, scratch);
    if (cause) {
      (*change)->verdict = VERDICT_UNPROVED;
      (*change)->cause = cause;
    }
  }
}

enum { LONGEST_NAME = 1000 };

static bool is_in_name(uint8_t byte) {
  return isalnum(byte) || byte == '_' || byte == '$' || byte == '.' || byte >= 0x80;
}

// The name of a member may follow that of the class. In a class file, a name with no package cannot
// be told from the simple name of another class.
static const char *find_at(const Table *gone, Bytes word, bool is_class_file) {
  bool has_package = false;
  for (size_t size = 1; size <= word.size && size <= LONGEST_NAME; size++) {
    if (size < word.size && word.data[size] != '.')
      continue;
    const TableEntry *entry =
        has_package || !is_class_file ? table_find(gone, (Bytes){word.data, size}) : NULL;
    if (entry)
      return (const char *)entry->key.data;
    has_package = true;
  }
  return NULL;
}

const char *by_name_find_gone(const ByName *by_name, Bytes content, bool is_class_file) {
  const Table *gone = &by_name->gone_classes;
  for (size_t start = 0, end; gone->entries.count && start < content.size; start = end + 1) {
    for (end = start; end < content.size && is_in_name(content.data[end]);)
      end++;
    Bytes word = {content.data + start, end - start};
    const char *found = find_at(gone, word, is_class_file);
    // In a class file a text follows its length, which may look like a letter.
    if (!found && is_class_file && word.size)
      found = find_at(gone, (Bytes){word.data + 1, word.size - 1}, true);
    if (found)
      return found;
  }
  return NULL;
}
