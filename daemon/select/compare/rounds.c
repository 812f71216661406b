#include "select/compare/rounds.h"

#include <stdlib.h>
#include <string.h>

#include "base/table.h"
#include "base/text.h"

typedef struct Pair {
  const Item *sides[2]; // One may be NULL.
} Pair;

// The items of one name.
typedef struct Twins {
  LIST(const Item *) unpaired[2]; // An item that is paired becomes NULL.
  const Item *main[2];            // Of each side, the first of the lowest release; or NULL.
  LIST(Pair) differences;
} Twins;

unsigned compare_release_of(const char *path) {
  static const char marker[] = "META-INF/versions/";
  const char *found = strstr(path, marker);
  return found ? (unsigned)strtoul(found + strlen(marker), NULL, 10) : 0;
}

static bool have_same_path(const Item *a, const Item *b) {
  return text_equal(a->path, b->path);
}

static bool have_same_release(const Item *a, const Item *b) {
  return compare_release_of(a->path) == compare_release_of(b->path);
}

static bool are_same(const Item *a, const Item *b) {
  return a->hash == b->hash && have_same_release(a, b);
}

static void pair_up(Twins *twins, bool (*fit)(const Item *, const Item *), Arena *arena) {
  LIST_EACH (old, twins->unpaired[0])
    LIST_EACH (new, twins->unpaired[1]) {
      if (!*old || !*new || !fit(*old, *new))
        continue;
      if ((*old)->hash != (*new)->hash)
        LIST_PUSH(arena, &twins->differences, (Pair){{*old, *new}});
      *old = *new = NULL;
    }
}

// A class for one release takes the place of the main one there, so it is set against that.
static void add_leftovers(Twins *twins, int side, Arena *arena) {
  const Item *other = twins->main[!side];
  LIST_EACH (item, twins->unpaired[side]) {
    if (!*item || (other && other->hash == (*item)->hash))
      continue;
    Pair pair = {0};
    pair.sides[side] = *item;
    pair.sides[!side] = compare_release_of((*item)->path) ? other : NULL;
    LIST_PUSH(arena, &twins->differences, pair);
  }
}

static void add_twin(Table *names, const Item *item, int side, Arena *arena) {
  TableEntry *entry = table_enter(arena, names, bytes_of_text(item->name));
  if (!entry->value)
    entry->value = ARENA_NEW(arena, Twins);
  Twins *twins = entry->value;
  LIST_PUSH(arena, &twins->unpaired[side], item);
  if (!twins->main[side] ||
      compare_release_of(item->path) < compare_release_of(twins->main[side]->path))
    twins->main[side] = item;
}

static void add_pair(Round *round, Pair pair, Arena *arena) {
  for (int side = 0; side < 2; side++)
    if (pair.sides[side])
      LIST_PUSH(arena, &round->sides[side], *pair.sides[side]);
}

// What differs comes first, so that it wins if two sources declare the same class.
static Round plan_round(const Table *names, size_t number, Arena *arena) {
  Round round = {0};
  TABLE_EACH (entry, *names) {
    const Twins *twins = entry->value;
    if (number < twins->differences.count)
      add_pair(&round, twins->differences.items[number], arena);
  }
  TABLE_EACH (entry, *names) {
    const Twins *twins = entry->value;
    if (number >= twins->differences.count)
      add_pair(&round, (Pair){{twins->main[1], twins->main[1]}}, arena);
  }
  return round;
}

RoundList compare_plan_rounds(const ItemList sides[2], Arena *arena) {
  Table names = {0};
  for (int side = 0; side < 2; side++)
    LIST_EACH (item, sides[side])
      add_twin(&names, item, side, arena);
  size_t count = 1;
  TABLE_EACH (entry, names) {
    Twins *twins = entry->value;
    pair_up(twins, have_same_path, arena);
    pair_up(twins, are_same, arena);
    pair_up(twins, have_same_release, arena);
    add_leftovers(twins, 0, arena);
    add_leftovers(twins, 1, arena);
    if (count < twins->differences.count)
      count = twins->differences.count;
  }
  RoundList rounds = {0};
  for (size_t number = 0; number < count; number++)
    LIST_PUSH(arena, &rounds, plan_round(&names, number, arena));
  return rounds;
}
