#include "select/tested/losses.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "model/names.h"
#include "select/propose.h"

static Program *program_on(const Losses *losses, Side side) {
  return losses->indexes[side]->program;
}

static Bytes address_of(const Member *const *member) {
  return (Bytes){(const uint8_t *)member, sizeof *member};
}

static void note_members(Losses *losses, const MemberList *members, const Class *now) {
  LIST_EACH (member, *members) {
    const Member *same = !now ? NULL
                         : member_is_method(member)
                             ? class_method(now, member->name, member->descriptor)
                             : class_field(now, member->name, member->descriptor);
    if (!same || same->declaration.flags != member->declaration.flags)
      table_add(losses->arena, &losses->names, member->name);
  }
}

static void note_type(Losses *losses, const SourceType *type) {
  Arena *arena = losses->arena;
  const char *name = type->skimmed->name, *simple_name = type->skimmed->simple_name;
  TableEntry *namesakes = table_enter(arena, &losses->by_simple_name, bytes_of_text(simple_name));
  if (!namesakes->value)
    namesakes->value = ARENA_NEW(arena, TextList);
  LIST_PUSH(arena, (TextList *)namesakes->value, name);
  const SourceType *twin = index_type(losses->indexes[SIDE_NEW], name);
  if (twin && twin->unit->file->hash == type->unit->file->hash)
    return;
  if (!twin)
    table_add(arena, &losses->names, simple_name);
  const Class *old = program_class(program_on(losses, SIDE_OLD), name);
  const Class *new = program_class(program_on(losses, SIDE_NEW), name);
  if (!old)
    return;
  note_members(losses, &old->fields, new);
  note_members(losses, &old->methods, new);
}

static void note_successor(Losses *losses, const Successor *successor) {
  const ElementName *sides = successor->sides;
  const Member *member = propose_member(program_on(losses, SIDE_OLD), sides[SIDE_OLD]);
  if (member && !table_find(&losses->members, address_of(&member)))
    table_enter(losses->arena, &losses->members, address_of(&member))->value =
        (void *)&sides[SIDE_NEW];
  for (Side side = 0; !sides[SIDE_OLD].name && side < SIDE_COUNT; side++)
    table_put(losses->arena, &losses->classes[side], sides[side].class_name,
              sides[side_opposite(side)].class_name);
}

Losses losses_find(Comparison *comparison) {
  Losses losses = {.arena = comparison->arena};
  for (Side side = 0; side < SIDE_COUNT; side++)
    losses.indexes[side] = sources_index(comparison_outline(comparison, side));
  TABLE_EACH (entry, losses.indexes[SIDE_OLD]->types)
    note_type(&losses, entry->value);
  TABLE_EACH (entry, losses.indexes[SIDE_OLD]->packages)
    if (!table_find(&losses.indexes[SIDE_NEW]->packages, entry->key))
      table_add(losses.arena, &losses.packages,
                name_dotted(losses.arena, (const char *)entry->key.data));
  LIST_EACH (successor, comparison->detection.successors)
    note_successor(&losses, successor);
  return losses;
}

// The name that a class of the project has on that side, or NULL.
static const char *name_on(const Losses *losses, Side side, const char *name) {
  return index_type(losses->indexes[side], name)
             ? name
             : table_get(&losses->classes[side_opposite(side)], name);
}

Loss losses_of_class(const Losses *losses, const char *name) {
  Arena *arena = losses->arena;
  if (!index_type(losses->indexes[SIDE_OLD], name) || index_type(losses->indexes[SIDE_NEW], name))
    return (Loss){0};
  const char *now = name_on(losses, SIDE_NEW, name);
  return (Loss){name_dotted(arena, name),
                now ? text_format(arena, "is now %s", name_dotted(arena, now)) : "is gone"};
}

static const char *show(const Member *member, Arena *arena) {
  return name_of_member(arena, member->owner->name, member->name, member->descriptor);
}

// Lombok's members are in no source.
static bool may_generate_members(const Losses *losses, const char *class_name) {
  const SourceType *type = index_type(losses->indexes[SIDE_NEW], class_name);
  for (size_t i = 0; type && i < type->unit->file->skim.imports.count; i++)
    if (text_starts_with(type->unit->file->skim.imports.items[i].name, "lombok"))
      return true;
  return false;
}

static const char *problem_of(const Losses *losses, const Member *old, const Candidates *now,
                              const Use *use) {
  Arena *arena = losses->arena;
  const char *parameters = name_of_member(arena, "", "", old->descriptor);
  LIST_EACH (member, now->named)
    if (text_equal(name_of_member(arena, "", "", (*member)->descriptor), parameters))
      return use->needs_static && !member_has(*member, ACC_STATIC) ? "is no longer static"
                                                                   : "is no longer accessible";
  const TableEntry *entry = table_find(&losses->members, address_of(&old));
  const ElementName *successor = entry ? entry->value : NULL;
  if (successor && successor->name)
    return text_format(
        arena, "is now %s",
        name_of_member(arena, successor->class_name, successor->name, successor->descriptor));
  return now->named.count ? "is gone, and no overload fits" : "is gone";
}

static bool fits_below(const Losses *losses, const char *name, const Use *use, Arena *scratch) {
  Program *program = program_on(losses, SIDE_NEW);
  Table below = {0};
  program_subtypes(program, name, scratch, &below);
  TABLE_EACH (entry, below)
    if (members_find(program, (const char *)entry->key.data, use, scratch).fitting.count)
      return true;
  return false;
}

Loss losses_of_member(const Losses *losses, const char *receiver, bool is_bound, const Use *use,
                      Arena *scratch) {
  const char *old_name = name_on(losses, SIDE_OLD, receiver);
  const char *new_name = name_on(losses, SIDE_NEW, receiver);
  if (!old_name || !new_name)
    return (Loss){0};
  Candidates now = members_find(program_on(losses, SIDE_NEW), new_name, use, scratch);
  if (now.fitting.count || (is_bound && fits_below(losses, new_name, use, scratch)))
    return (Loss){0};
  Candidates before = members_find(program_on(losses, SIDE_OLD), old_name, use, scratch);
  if (!before.fitting.count)
    return (Loss){0};
  const Member *old = before.fitting.items[0];
  bool is_known = (now.is_complete && !may_generate_members(losses, new_name)) ||
                  table_find(&losses->members, address_of(&old));
  return is_known ? (Loss){show(old, losses->arena), problem_of(losses, old, &now, use)}
                  : (Loss){0};
}

static bool jdk_has(const Losses *losses, const char *simple_name, const Use *use, Arena *scratch) {
  static const char *const packages[] = {"java/lang", "java/util", "java/io"};
  for (size_t i = 0; i < COUNT_OF(packages); i++)
    if (members_find(program_on(losses, SIDE_NEW), path_join(scratch, packages[i], simple_name),
                     use, scratch)
            .fitting.count)
      return true;
  return false;
}

Loss losses_of_hinted(const Losses *losses, TextList hints, const Use *use, Arena *scratch) {
  Loss found = {0};
  LIST_EACH (hint, hints) {
    const TextList *classes = table_get(&losses->by_simple_name, *hint);
    if (!classes && jdk_has(losses, *hint, use, scratch))
      return (Loss){0};
    for (size_t i = 0; classes && i < classes->count; i++) {
      const char *name = name_on(losses, SIDE_NEW, classes->items[i]);
      if (name && members_find(program_on(losses, SIDE_NEW), name, use, scratch).fitting.count)
        return (Loss){0};
      if (!found.subject)
        found = losses_of_member(losses, classes->items[i], false, use, scratch);
    }
  }
  return found;
}

// A generic method may give any type, and a constant may be narrowed.
static const Member *find_giving(Program *program, const char *class_name, const Use *use,
                                 const char *wanted, Arena *scratch) {
  Candidates candidates = members_find(program, class_name, use, scratch);
  LIST_EACH (each, candidates.fitting) {
    const Member *member = *each;
    const char *result = members_result_of(member);
    if (member->declaration.hashes[ASPECT_SIGNATURE] ||
        (!use->is_method && member_has(member, ACC_FINAL) && *result == 'I' &&
         strchr("BCS", *wanted)) ||
        members_may_assign(program, result, wanted, scratch))
      return member;
  }
  return NULL;
}

Loss losses_of_result(const Losses *losses, const char *receiver, const Use *use,
                      const char *wanted, Arena *scratch) {
  const char *old_name = name_on(losses, SIDE_OLD, receiver);
  if (!old_name || !index_type(losses->indexes[SIDE_NEW], receiver) ||
      !members_find(program_on(losses, SIDE_NEW), receiver, use, scratch).fitting.count ||
      find_giving(program_on(losses, SIDE_NEW), receiver, use, wanted, scratch))
    return (Loss){0};
  const Member *old = find_giving(program_on(losses, SIDE_OLD), old_name, use, wanted, scratch);
  return old ? (Loss){show(old, losses->arena), "now has another type"} : (Loss){0};
}
