#include "select/compare/coverage.h"

#include <string.h>

#include "base/text.h"
#include "change/descriptor.h"
#include "select/compare/holders.h"
#include "select/propose.h"

// A change, and the written member that it lies in.
typedef struct Placed {
  uint32_t index;
  const Member *member;
} Placed;

typedef LIST(Placed) PlacedList;

// One side of the changes. Each table leads to a PlacedList.
typedef struct Places {
  Program *program;
  Table by_class;  // Under the name of the class and of each class around it.
  Table by_member; // Under `class.member`.
} Places;

struct Coverage {
  const ChangeSet *set;
  Places sides[SIDE_COUNT];
  Table indexes;      // Numbers the addresses of the changes.
  IdList *dependents; // Of each change.
};

// The changes of one refactoring, in the making.
typedef struct Cover {
  const Coverage *coverage;
  Arena *arena;
  Bitset found;
} Cover;

static const Class *class_on(const Change *change, Side side) {
  return side == SIDE_OLD ? change->old_class : change->new_class;
}

static const Member *member_on(const Change *change, Side side) {
  return side == SIDE_OLD ? change->old_member : change->new_member;
}

static bool is_lookup(const Change *change) {
  return change->kind == CHANGE_LCM || change->kind == CHANGE_LCF;
}

static bool is_deletion(const Change *change) {
  return change->kind == CHANGE_DC || change->kind == CHANGE_DM || change->kind == CHANGE_DF;
}

static bool is_addition(const Change *change) {
  return change->kind == CHANGE_AC || change->kind == CHANGE_AM || change->kind == CHANGE_AF;
}

static Bytes address_of(const Change *const *change) {
  return (Bytes){(const uint8_t *)change, sizeof *change};
}

uint32_t coverage_index(const Coverage *coverage, const Change *change) {
  const Table *indexes = &coverage->indexes;
  return (uint32_t)(table_find(indexes, address_of(&change)) - indexes->entries.items);
}

static const char *member_key(Arena *arena, const char *class_name, const char *name) {
  return text_format(arena, "%s.%s", class_name, name);
}

static void file_under(Arena *arena, Table *table, Bytes key, Placed placed) {
  TableEntry *entry = table_enter(arena, table, key);
  if (!entry->value)
    entry->value = ARENA_NEW(arena, PlacedList);
  LIST_PUSH(arena, (PlacedList *)entry->value, placed);
}

static PlacedList filed_under(const Table *table, const char *key) {
  const PlacedList *list = table_get(table, key);
  return list ? *list : (PlacedList){0};
}

static Places place_changes(const ChangeSet *set, Side side, Arena *arena) {
  Places places = {.program = side == SIDE_OLD ? set->before : set->after};
  Holders holders = {.program = places.program, .arena = arena};
  for (uint32_t i = 0; i < set->changes.count; i++) {
    const Change *change = set->changes.items[i];
    const Class *class = class_on(change, side);
    if (!class || is_lookup(change))
      continue;
    Placed placed = {i, holders_find(&holders, class, member_on(change, side))};
    for (const char *end = class->name; *end;) {
      end = strchrnul(end + 1, '$');
      Bytes name = {(const uint8_t *)class->name, (size_t)(end - class->name)};
      file_under(arena, &places.by_class, name, placed);
    }
    if (placed.member)
      file_under(arena, &places.by_member,
                 bytes_of_text(member_key(arena, placed.member->owner->name, placed.member->name)),
                 placed);
  }
  return places;
}

Coverage *coverage_new(const ChangeSet *set, Arena *arena) {
  Coverage *coverage = ARENA_NEW(arena, Coverage);
  coverage->set = set;
  for (Side side = 0; side < SIDE_COUNT; side++)
    coverage->sides[side] = place_changes(set, side, arena);
  LIST_EACH (change, set->changes)
    table_number(arena, &coverage->indexes, address_of((const Change *const *)change));
  coverage->dependents = ARENA_ARRAY(arena, IdList, set->changes.count);
  LIST_EACH (change, set->changes)
    LIST_EACH (needed, (*change)->dependences)
      LIST_PUSH(arena, &coverage->dependents[coverage_index(coverage, *needed)],
                (uint32_t)(change - set->changes.items));
  return coverage;
}

static const Change *change_at(const Cover *cover, uint32_t index) {
  return cover->coverage->set->changes.items[index];
}

static void take(Cover *cover, uint32_t index) {
  bitset_add(cover->arena, &cover->found, index);
}

static bool is_of_class_itself(const Change *change, Side side, const char *name) {
  return !change->old_member && !change->new_member &&
         text_equal(class_on(change, side)->name, name);
}

static void cover_class(Cover *cover, Side side, const char *name) {
  PlacedList inside = filed_under(&cover->coverage->sides[side].by_class, name);
  bool is_whole = false;
  LIST_EACH (placed, inside) {
    const Change *change = change_at(cover, placed->index);
    is_whole |= is_of_class_itself(change, side, name) && !class_on(change, side_opposite(side));
  }
  LIST_EACH (placed, inside)
    if (is_whole || is_of_class_itself(change_at(cover, placed->index), side, name))
      take(cover, placed->index);
}

// A name that fits no one member stands for all its overloads.
static void cover_member(Cover *cover, Side side, ElementName name) {
  const Places *places = &cover->coverage->sides[side];
  PlacedList namesakes =
      filed_under(&places->by_member, member_key(cover->arena, name.class_name, name.name));
  const Member *member = namesakes.count ? propose_member(places->program, name) : NULL;
  LIST_EACH (placed, namesakes)
    if (!member || placed->member == member)
      take(cover, placed->index);
}

static bool descriptor_names(const char *descriptor, const Class *class) {
  for (Bytes name; descriptor_next_class(&descriptor, &name);)
    if (bytes_equal(name, bytes_of_text(class->name)))
      return true;
  return false;
}

// Whether a member was deleted and added again only because its descriptor names `class`, or is new
// or gone on its own account.
static bool is_redeclared_for(const Cover *cover, const Change *change, Side side,
                              const Class *class) {
  const Member *member = member_on(change, side);
  if (!member || !descriptor_names(member->descriptor, class))
    return false;
  Side other = side_opposite(side);
  PlacedList namesakes = filed_under(&cover->coverage->sides[other].by_member,
                                     member_key(cover->arena, member->owner->name, member->name));
  LIST_EACH (placed, namesakes)
    if (!member_on(change_at(cover, placed->index), side))
      return true;
  return false;
}

// `user` refers, on that side, to what `cause` deletes or adds.
static bool follows(const Cover *cover, const Change *user, const Change *cause, Side side) {
  if (!is_deletion(user) && !is_addition(user))
    return side == SIDE_OLD;
  return !member_on(cause, side) && is_redeclared_for(cover, user, side, class_on(cause, side));
}

// A class lists the classes that are nested in it.
static void cover_nest(Cover *cover, const Class *class, Side side) {
  const char *around[] = {class->outer, class->nest_host};
  for (size_t i = 0; i < COUNT_OF(around); i++) {
    if (!around[i])
      continue;
    PlacedList inside = filed_under(&cover->coverage->sides[side].by_class, around[i]);
    LIST_EACH (placed, inside) {
      const Change *change = change_at(cover, placed->index);
      if (is_of_class_itself(change, side, around[i]) &&
          change->aspects == ASPECT_BIT(ASPECT_NESTING))
        take(cover, placed->index);
    }
  }
}

static void cover_followers(Cover *cover, uint32_t index) {
  const Change *cause = change_at(cover, index);
  if (is_deletion(cause))
    LIST_EACH (user, cause->dependences)
      if (follows(cover, *user, cause, SIDE_OLD))
        take(cover, coverage_index(cover->coverage, *user));
  LIST_EACH (dependent, cover->coverage->dependents[index]) {
    const Change *user = change_at(cover, *dependent);
    if (is_lookup(user) || (is_addition(cause) && follows(cover, user, cause, SIDE_NEW)))
      take(cover, *dependent);
  }
  if (cause->kind == CHANGE_DC)
    cover_nest(cover, cause->old_class, SIDE_OLD);
  if (cause->kind == CHANGE_AC)
    cover_nest(cover, cause->new_class, SIDE_NEW);
}

Bitset coverage_of(const Coverage *coverage, const Refactoring *refactoring, Arena *arena) {
  Cover cover = {.coverage = coverage, .arena = arena};
  for (Side side = 0; side < SIDE_COUNT; side++)
    LIST_EACH (element, refactoring->elements[side]) {
      if (element->name)
        cover_member(&cover, side, *element);
      else
        cover_class(&cover, side, element->class_name);
    }
  IdList own = {0};
  BITSET_EACH (index, &cover.found)
    LIST_PUSH(arena, &own, index);
  LIST_EACH (index, own)
    cover_followers(&cover, *index);
  return cover.found;
}
