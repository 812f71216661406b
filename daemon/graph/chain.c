#include "graph/chain.h"

#include <stdbool.h>
#include <stdlib.h>

typedef struct Node {
  bool is_used, is_called, is_reached;
  uint32_t method, reached_from;
  uint32_t first_link; // Of those that leave it: an index plus one, or zero.
} Node;

// A hash table, since a span has few of the recording's methods.
typedef struct Nodes {
  Node *items;
  size_t mask;
} Nodes;

static Node *node_of(const Nodes *nodes, uint32_t method) {
  size_t i = (method * UINT64_C(0x9E3779B97F4A7C15) >> 32) & nodes->mask;
  while (nodes->items[i].is_used && nodes->items[i].method != method)
    i = (i + 1) & nodes->mask;
  nodes->items[i].is_used = true;
  nodes->items[i].method = method;
  return &nodes->items[i];
}

static int compare_numbers(const void *a, const void *b) {
  uint32_t first = *(const uint32_t *)a, second = *(const uint32_t *)b;
  return (first > second) - (first < second);
}

static IdList find_roots(const Nodes *nodes, Arena *arena) {
  IdList roots = {0};
  for (size_t i = 0; i <= nodes->mask; i++)
    if (nodes->items[i].first_link && !nodes->items[i].is_called)
      LIST_PUSH(arena, &roots, nodes->items[i].method);
  if (roots.count > 1)
    qsort(roots.items, roots.count, sizeof(uint32_t), compare_numbers);
  return roots;
}

static void search(const Nodes *nodes, LinkList links, Arena *arena) {
  uint32_t *next_link = ARENA_ARRAY(arena, uint32_t, links.count);
  for (size_t i = links.count; i-- > 0;) {
    Node *caller = node_of(nodes, links.items[i].caller);
    next_link[i] = caller->first_link;
    caller->first_link = (uint32_t)i + 1;
    node_of(nodes, links.items[i].callee)->is_called = true;
  }
  IdList queue = find_roots(nodes, arena);
  for (size_t next = 0; next < queue.count; next++) {
    uint32_t caller = queue.items[next];
    for (uint32_t link = node_of(nodes, caller)->first_link; link; link = next_link[link - 1]) {
      Node *callee = node_of(nodes, links.items[link - 1].callee);
      if (callee->is_reached)
        continue;
      callee->is_reached = true;
      callee->reached_from = caller;
      LIST_PUSH(arena, &queue, callee->method);
    }
  }
}

IdList chain_find(LinkList links, uint32_t method, Arena *arena) {
  size_t size = 4;
  while (size < 2 * links.count + 2)
    size *= 2;
  Nodes nodes = {ARENA_ARRAY(arena, Node, size), size - 1};
  search(&nodes, links, arena);
  IdList backwards = {0}, chain = {0};
  for (; method; method = node_of(&nodes, method)->reached_from)
    LIST_PUSH(arena, &backwards, method);
  while (backwards.count)
    LIST_PUSH(arena, &chain, backwards.items[--backwards.count]);
  return chain;
}
