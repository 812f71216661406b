#include "select/fleet/parties.h"

#include <string.h>

#include "base/file.h"
#include "base/table.h"
#include "base/text.h"

// Disjoint sets of names.
typedef struct Sets {
  Arena *arena;
  Table numbers;
  IdList parents;
} Sets;

static uint32_t set_of(Sets *sets, const char *name) {
  uint32_t number = table_number(sets->arena, &sets->numbers, bytes_of_text(name));
  if (number >= sets->parents.count)
    LIST_PUSH(sets->arena, &sets->parents, number);
  uint32_t *parents = sets->parents.items;
  while (parents[number] != number)
    number = parents[number] = parents[parents[number]];
  return number;
}

static void join(Sets *sets, const char *one, const char *other) {
  uint32_t first = set_of(sets, one), second = set_of(sets, other);
  sets->parents.items[second] = first;
}

const char *party_key(const Winnow__Test *test, Arena *arena) {
  if (*test->group)
    return test->group;
  if (!test->is_label)
    return test->name;
  const char *owner = text_slice(arena, test->name, strcspn(test->name, "#"));
  return *owner == '/' ? path_name(owner) : owner; // A full path differs between agents.
}

// A test that needs others may be new or filtered out, while what it needs stays.
static const char *name_party(Winnow__Test *const *tests, IdList members, Arena *arena) {
  const char *name = NULL;
  bool has_needs = false;
  LIST_EACH (member, members) {
    const char *key = party_key(tests[*member], arena);
    bool needs = tests[*member]->n_needs > 0;
    if (!name || needs < has_needs || (needs == has_needs && strcmp(key, name) < 0)) {
      name = key;
      has_needs = needs;
    }
  }
  return name;
}

PartyList parties_form(Winnow__Test *const *tests, size_t count, Arena *arena) {
  Sets sets = {.arena = arena_new()};
  for (size_t i = 0; i < count; i++) {
    join(&sets, party_key(tests[i], sets.arena), tests[i]->name);
    for (size_t j = 0; j < tests[i]->n_needs; j++)
      join(&sets, tests[i]->needs[j], tests[i]->name);
  }
  PartyList parties = {0};
  size_t *places = ARENA_ARRAY(sets.arena, size_t, sets.parents.count); // Counted from 1.
  for (uint32_t i = 0; i < count; i++) {
    size_t *place = &places[set_of(&sets, tests[i]->name)];
    if (!*place) {
      LIST_PUSH(arena, &parties, (Party){0});
      *place = parties.count;
    }
    LIST_PUSH(arena, &parties.items[*place - 1].members, i);
  }
  LIST_EACH (party, parties)
    party->name = name_party(tests, party->members, arena);
  arena_free(sets.arena);
  return parties;
}

static bool is_of_class(const char *name, const char *test) {
  size_t length = strcspn(test, "#");
  return strcspn(name, "#") == length && strncmp(name, test, length) == 0;
}

bool party_may_span_classes(const Party *party, Winnow__Test *const *tests) {
  const char *first = tests[party->members.items[0]]->name;
  LIST_EACH (member, party->members) {
    const Winnow__Test *test = tests[*member];
    if (!is_of_class(test->name, first) || (*test->group && !is_of_class(test->group, first)))
      return true;
  }
  return false;
}
