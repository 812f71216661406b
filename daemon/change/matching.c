// Matches the numbered nodes of two versions of a family. Each stage pairs the nodes that agree in
// some traits. A new pair gives the nodes inside it a place, so the stages then start over.
#include <stdlib.h>

#include "change/family.h"

enum {
  BY_CONTENT = 1 << 0,
  BY_SHAPE = 1 << 1,
  BY_TYPE = 1 << 2,
  BY_PLACE = 1 << 3, // The method that uses it, or else the class around it.
  BY_RANK = 1 << 4,  // The very instruction, in a method of the same shape.
  BY_NAME = 1 << 5,
  NO_TWINS = 1 << 6, // Otherwise nodes that agree pair in the order of their use.
};

static const unsigned stages[] = {
    BY_CONTENT | BY_PLACE | BY_RANK,
    BY_CONTENT | BY_PLACE,
    BY_CONTENT | NO_TWINS,
    BY_SHAPE | BY_PLACE,
    BY_TYPE | BY_PLACE | BY_RANK,
    BY_TYPE | BY_PLACE,
    BY_PLACE,
    BY_CONTENT,
    BY_SHAPE,
    BY_NAME,
};

enum { UNKNOWN = 0 };

// A number that a node shares with its counterpart, or UNKNOWN while that is open.
static uint64_t identity(const Node *node) {
  if (node->numbered)
    return node->pair_mark;
  if (!node->method)
    return hash_text(0, node->class->name);
  uint64_t owner = identity(node->owner);
  return owner == UNKNOWN ? UNKNOWN : hash_text(hash_number(owner, node->type), node->method->name);
}

static uint64_t place(const Node *node) {
  if (node->user)
    return identity(node->user);
  return node->owner ? identity(node->owner) : hash_text(0, NULL);
}

// What any two partners have in common.
static uint64_t kind(const Node *node, unsigned traits) {
  if (node->method) {
    uint64_t owner = identity(node->owner);
    uint64_t type = hash_number(node->type, member_is_constructor(node->method));
    return owner == UNKNOWN ? UNKNOWN : hash_number(owner, type);
  }
  bool synthetic = !(traits & BY_NAME) && node->class->declaration.flags & ACC_SYNTHETIC;
  return hash_text(synthetic, node->class->simple_name);
}

static uint64_t key_of(const Node *node, unsigned traits) {
  uint64_t key = kind(node, traits);
  if (key == UNKNOWN || (traits & BY_PLACE && place(node) == UNKNOWN))
    return UNKNOWN;
  if (traits & BY_CONTENT)
    key = hash_number(key, node->content);
  if (traits & BY_SHAPE)
    key = hash_number(key, node->shape);
  if (traits & BY_TYPE)
    key = hash_number(key, node->type);
  if (traits & BY_PLACE)
    key = hash_number(key, place(node));
  if (traits & BY_RANK && node->user)
    key = hash_number(hash_number(key, node->user->shape), node->rank);
  if (traits & BY_NAME)
    key = hash_text(key, node->method ? node->method->name : node->class->name);
  return key;
}

typedef struct Group {
  NodeList old, new;
} Group;

static Group *group_of(Table *groups, const Node *node, unsigned traits, Arena *arena) {
  uint64_t key = node->partner ? UNKNOWN : key_of(node, traits);
  if (key == UNKNOWN)
    return NULL;
  TableEntry *entry = table_enter(arena, groups, (Bytes){(const uint8_t *)&key, sizeof key});
  if (!entry->value)
    entry->value = ARENA_NEW(arena, Group);
  return entry->value;
}

static void pair_group(const Group *group, uint64_t *pair_count) {
  for (size_t i = 0; i < group->old.count && i < group->new.count; i++) {
    Node *old = group->old.items[i];
    Node *new = group->new.items[i];
    old->partner = new;
    new->partner = old;
    old->pair_mark = new->pair_mark = ++*pair_count;
  }
}

static void run_stage(const Group *all, unsigned traits, uint64_t *pair_count) {
  Arena *arena = arena_new();
  Table groups = {0};
  LIST_EACH (node, all->old) {
    Group *group = group_of(&groups, *node, traits, arena);
    if (group)
      LIST_PUSH(arena, &group->old, *node);
  }
  LIST_EACH (node, all->new) {
    Group *group = group_of(&groups, *node, traits, arena);
    if (group)
      LIST_PUSH(arena, &group->new, *node);
  }
  TABLE_EACH (entry, groups) {
    const Group *group = entry->value;
    if (!(traits & NO_TWINS) || (group->old.count == 1 && group->new.count == 1))
      pair_group(group, pair_count);
  }
  arena_free(arena);
}

static int compare_orders(const void *a, const void *b) {
  uint64_t left = *(const uint64_t *)a;
  uint64_t right = *(const uint64_t *)b;
  return (left > right) - (left < right);
}

// The numbered nodes by rank, and those of one rank as the family has them.
static NodeList numbered_in_order(const Family *family, Arena *arena) {
  uint64_t *orders = ARENA_ARRAY(arena, uint64_t, family->nodes.count);
  size_t count = 0;
  for (size_t i = 0; i < family->nodes.count; i++)
    if (family->nodes.items[i]->numbered)
      orders[count++] = (uint64_t)family->nodes.items[i]->rank << 32 | i;
  qsort(orders, count, sizeof *orders, compare_orders);
  NodeList nodes = {0};
  for (size_t i = 0; i < count; i++)
    LIST_PUSH(arena, &nodes, family->nodes.items[(uint32_t)orders[i]]);
  return nodes;
}

void family_match(Family *old, Family *new, Arena *arena) {
  Group all = {numbered_in_order(old, arena), numbered_in_order(new, arena)};
  uint64_t pair_count = 0;
  for (size_t stage = 0; stage < COUNT_OF(stages);) {
    uint64_t earlier = pair_count;
    run_stage(&all, stages[stage], &pair_count);
    stage = pair_count > earlier ? 0 : stage + 1;
  }
}
