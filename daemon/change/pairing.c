#include "change/pairing.h"

#include <string.h>

#include "base/text.h"
#include "change/descriptor.h"
#include "change/family.h"
#include "change/lookup.h"
#include "change/numbered.h"

// Only pairs whose names differ are held. Any other name is its own partner, unless it is taken.
struct Pairing {
  Program *programs[SIDE_COUNT];
  Table classes[SIDE_COUNT]; // Name to name.
  Table methods[SIDE_COUNT]; // A Member's address to a Member.
  Table signatures;          // A set of the hashes of those methods' names and descriptors.
  RenumberedList renumbered;
};

#define KEY_OF(value) ((Bytes){(const uint8_t *)&(value), sizeof(value)})

Side side_opposite(Side side) {
  return side == SIDE_OLD ? SIDE_NEW : SIDE_OLD;
}

Program *pairing_program(const Pairing *pairing, Side side) {
  return pairing->programs[side];
}

const RenumberedList *pairing_renumbered(const Pairing *pairing) {
  return &pairing->renumbered;
}

// The result has NULL data if the name is taken.
static Bytes map_class(const Pairing *pairing, Side from, Bytes name) {
  const TableEntry *entry = table_find(&pairing->classes[from], name);
  if (entry)
    return bytes_of_text(entry->value);
  return table_find(&pairing->classes[side_opposite(from)], name) ? (Bytes){0} : name;
}

const char *pairing_class_name(const Pairing *pairing, Side from, const char *name) {
  return (const char *)map_class(pairing, from, bytes_of_text(name)).data;
}

const char *pairing_descriptor(const Pairing *pairing, Side from, const char *descriptor,
                               Arena *arena) {
  if (!pairing->classes[from].entries.count)
    return descriptor;
  Buffer out = {.arena = arena};
  const char *rest = descriptor;
  for (Bytes name; descriptor_next_class(&descriptor, &name); rest = descriptor) {
    Bytes mapped = map_class(pairing, from, name);
    if (!mapped.data)
      return NULL;
    buffer_add(&out, rest, (size_t)((const char *)name.data - rest));
    buffer_add(&out, mapped.data, mapped.size);
  }
  buffer_add(&out, rest, strlen(rest));
  return buffer_text(&out);
}

bool pairing_same_descriptor(const Pairing *pairing, const char *old, const char *new) {
  if (!pairing->classes[SIDE_OLD].entries.count)
    return text_equal(old, new);
  for (;;) {
    size_t between = strcspn(old, "L");
    if (strncmp(old, new, between + 1) != 0)
      return false;
    Bytes old_name;
    Bytes new_name;
    if (!descriptor_next_class(&old, &old_name) || !descriptor_next_class(&new, &new_name))
      return true;
    Bytes mapped = map_class(pairing, SIDE_OLD, old_name);
    if (!mapped.data || !bytes_equal(mapped, new_name))
      return false;
  }
}

bool pairing_same_class(const Pairing *pairing, const char *old, const char *new) {
  if (!old || !new)
    return old == new;
  if (*old == '[')
    return pairing_same_descriptor(pairing, old, new);
  return text_equal(pairing_class_name(pairing, SIDE_OLD, old), new);
}

const Class *pairing_class(const Pairing *pairing, Side from, const Class *class) {
  const char *name = pairing_class_name(pairing, from, class->name);
  return name ? program_find(pairing->programs[side_opposite(from)], name) : NULL;
}

static const Member *renumbered_method(const Pairing *pairing, Side from, const Member *method) {
  const TableEntry *entry = table_find(&pairing->methods[from], KEY_OF(method));
  return entry ? entry->value : NULL;
}

const Member *pairing_member(const Pairing *pairing, Side from, const Member *member) {
  const Member *renumbered = renumbered_method(pairing, from, member);
  const Class *class = pairing_class(pairing, from, member->owner);
  if (renumbered || !class)
    return renumbered;
  const MemberList *members = member_is_method(member) ? &class->methods : &class->fields;
  LIST_EACH (other, *members) {
    const Member *old = from == SIDE_OLD ? member : other;
    const Member *new = from == SIDE_OLD ? other : member;
    if (text_equal(old->name, new->name) &&
        pairing_same_descriptor(pairing, old->descriptor, new->descriptor))
      return renumbered_method(pairing, side_opposite(from), other) ? NULL : other;
  }
  return NULL;
}

static uint64_t hash_signature(const char *name, const char *descriptor) {
  return hash_text(hash_text(0, name), descriptor);
}

bool pairing_may_rename(const Pairing *pairing, const char *name, const char *descriptor) {
  if (!pairing->signatures.entries.count)
    return false;
  uint64_t hash = hash_signature(name, descriptor);
  return table_find(&pairing->signatures, KEY_OF(hash)) != NULL;
}

static const Member *resolve(const Pairing *pairing, Side side, MethodReference method) {
  return lookup_method(pairing->programs[side], method.owner, method.name, method.descriptor)
      .member;
}

bool pairing_same_method(const Pairing *pairing, MethodReference old, MethodReference new) {
  if (!pairing_same_class(pairing, old.owner, new.owner))
    return false;
  if (pairing_may_rename(pairing, old.name, old.descriptor) ||
      pairing_may_rename(pairing, new.name, new.descriptor)) {
    const Member *old_target = resolve(pairing, SIDE_OLD, old);
    const Member *new_target = resolve(pairing, SIDE_NEW, new);
    if (old_target || new_target)
      return old_target && new_target &&
             pairing_member(pairing, SIDE_OLD, old_target) == new_target;
  }
  return text_equal(old.name, new.name) &&
         pairing_same_descriptor(pairing, old.descriptor, new.descriptor);
}

static void keep_classes(Pairing *pairing, const Class *old, const Class *new, Arena *arena) {
  if (text_equal(old->name, new->name))
    return;
  table_put(arena, &pairing->classes[SIDE_OLD], old->name, new->name);
  table_put(arena, &pairing->classes[SIDE_NEW], new->name, old->name);
  LIST_PUSH(arena, &pairing->renumbered, (Renumbered){.classes = {old, new}});
}

// An access constructor's name is in effect its last parameter, an unused tag, so its descriptor
// is what gets renumbered. The others must keep theirs.
static void keep_methods(Pairing *pairing, const Member *old, const Member *new, Arena *arena) {
  bool same_type = pairing_same_descriptor(pairing, old->descriptor, new->descriptor);
  if (member_is_constructor(old) ? same_type : !same_type || text_equal(old->name, new->name))
    return;
  Renumbered pair = {{old->owner, new->owner}, {old, new}};
  for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
    const Member *method = pair.methods[side];
    table_enter(arena, &pairing->methods[side], KEY_OF(method))->value =
        (void *)pair.methods[side_opposite(side)];
    uint64_t hash = hash_signature(method->name, method->descriptor);
    table_enter(arena, &pairing->signatures, KEY_OF(hash));
  }
  LIST_PUSH(arena, &pairing->renumbered, pair);
}

static bool pair_family(Pairing *pairing, const TextList *names, Arena *arena, Error *err) {
  Arena *scratch = arena_new();
  Family old;
  Family new;
  bool ok = family_describe(pairing->programs[SIDE_OLD], names, scratch, &old, err) &&
            family_describe(pairing->programs[SIDE_NEW], names, scratch, &new, err);
  if (ok) {
    family_match(&old, &new, scratch);
    LIST_EACH (node, old.nodes)
      if ((*node)->partner && !(*node)->method)
        keep_classes(pairing, (*node)->class, (*node)->partner->class, arena);
    LIST_EACH (node, old.nodes)
      if ((*node)->partner && (*node)->method)
        keep_methods(pairing, (*node)->method, (*node)->partner->method, arena);
  }
  arena_free(scratch);
  return ok;
}

static bool holds_numbered(const Class *class) {
  if (!class)
    return false;
  LIST_EACH (method, class->methods)
    if (numbered_method(method))
      return true;
  return numbered_class(class);
}

// Maps each family in which something numbered changed to the names of its classes on either side.
static Table find_families(const Pairing *pairing, const TextList *changed, Arena *arena) {
  Program *before = pairing->programs[SIDE_OLD];
  Table families = {0};
  LIST_EACH (name, *changed)
    if (holds_numbered(program_class(before, *name)))
      table_enter(arena, &families, numbered_family(*name))->value = ARENA_NEW(arena, TextList);
  for (Side side = SIDE_OLD; side < SIDE_COUNT && families.entries.count; side++)
    TABLE_EACH (entry, pairing->programs[side]->entries) {
      const char *name = (const char *)entry->key.data;
      const TableEntry *family = table_find(&families, numbered_family(name));
      if (family && (side == SIDE_OLD || !program_entry(before, name)))
        LIST_PUSH(arena, (TextList *)family->value, name);
    }
  return families;
}

bool pairing_find(Program *before, Program *after, const TextList *changed, Arena *arena,
                  const Pairing **out, Error *err) {
  Pairing *pairing = ARENA_NEW(arena, Pairing);
  *pairing = (Pairing){.programs = {before, after}};
  Table families = find_families(pairing, changed, arena);
  TABLE_EACH (family, families) {
    text_list_sort(family->value);
    if (!pair_family(pairing, family->value, arena, err))
      return false;
  }
  *out = pairing;
  return program_check(before, err) && program_check(after, err);
}
