#include "change/change.h"

#include <stdlib.h>
#include <string.h>

#include "base/cancel.h"
#include "change/differ.h"

// Versions of one snapshot share the entries that are the same, mostly in the same places.
static bool is_shared(const Program *program, const Program *other, const TableEntry *slot) {
  size_t place = (size_t)(slot - program->entries.entries.items);
  return place < other->entries.entries.count &&
         other->entries.entries.items[place].value == slot->value;
}

// The names of the classes whose digests differ, or that only one version has.
static TextList find_changed(const Program *before, const Program *after, Arena *arena) {
  TextList names = {0};
  TABLE_EACH (slot, before->entries) {
    if (is_shared(before, after, slot))
      continue;
    const ProgramEntry *old = slot->value;
    const ProgramEntry *new = program_entry(after, old->name);
    if (!new || !digest_equal(old->digest, new->digest))
      LIST_PUSH(arena, &names, old->name);
  }
  TABLE_EACH (slot, after->entries) {
    const ProgramEntry *new = slot->value;
    if (!is_shared(after, before, slot) && !program_entry(before, new->name))
      LIST_PUSH(arena, &names, new->name);
  }
  return names;
}

static const Class *counterpart(const Pairing *pairing, Side from, const char *name) {
  const char *other = pairing_class_name(pairing, from, name);
  return other ? program_class(pairing_program(pairing, side_opposite(from)), other) : NULL;
}

// Compares the old class of this name with its partner, and reports a new one that has none.
static bool compare_name(Differ *differ, const char *name) {
  const Class *old = program_class(differ->set->before, name);
  const Class *new = program_class(differ->set->after, name);
  differ->scratch = arena_new();
  bool ok =
      !old || differ_compare_classes(differ, old, counterpart(differ->pairing, SIDE_OLD, name));
  if (ok && new && !counterpart(differ->pairing, SIDE_NEW, name))
    ok = differ_compare_classes(differ, NULL, new);
  arena_free(differ->scratch);
  differ->scratch = NULL;
  return ok;
}

static bool compare_all(Differ *differ, const TextList *changed) {
  Table names = {0};
  LIST_EACH (name, *changed)
    table_add(differ->arena, &names, *name);
  differ_find_mentioners(differ->pairing, differ->arena, &names);
  for (size_t i = 0; i < names.entries.count; i++)
    if (!cancel_check(differ->err) || !compare_name(differ, table_key(&names, i)))
      return false;
  differ_compare_lookups(differ);
  return true;
}

static const char *class_name_of(const Change *change) {
  return change->new_class ? change->new_class->name : change->old_class->name;
}

static int compare_changes(const void *left, const void *right) {
  const Change *a = *(Change *const *)left;
  const Change *b = *(Change *const *)right;
  int order = strcmp(class_name_of(a), class_name_of(b));
  if (!order)
    order = (a->line > b->line) - (a->line < b->line);
  if (!order)
    order = strcmp(a->subject, b->subject);
  if (!order)
    order = (int)a->kind - (int)b->kind;
  return order ? order : strcmp(a->detail, b->detail);
}

bool changes_find(Program *before, Program *after, Arena *arena, ChangeSet **out, Error *err) {
  if (before->origin != after->origin)
    return error_set(err, ERROR_BAD_INPUT, "cannot compare class files with sources");
  if (!program_check_depth(before, err) || !program_check_depth(after, err))
    return false;
  ChangeSet *set = ARENA_NEW(arena, ChangeSet);
  *set = (ChangeSet){.before = before, .after = after};
  TextList changed = find_changed(before, after, arena);
  if (!pairing_find(before, after, &changed, arena, &set->pairing, err))
    return false;
  Differ differ = {.set = set, .pairing = set->pairing, .arena = arena, .err = err};
  if (!compare_all(&differ, &changed) || !program_check(before, err) || !program_check(after, err))
    return false;
  if (set->changes.count)
    qsort((void *)set->changes.items, set->changes.count, sizeof(Change *), compare_changes);
  *out = set;
  return true;
}

bool change_is_loss(const Change *change) {
  return change->kind == CHANGE_DM || change->kind == CHANGE_DF || change->kind == CHANGE_DC;
}

bool change_is_gain(const Change *change) {
  return change->kind == CHANGE_AM || change->kind == CHANGE_AF || change->kind == CHANGE_AC;
}
