#include "refactor/model/snippet.h"

#include <string.h>

#include "base/digest.h"
#include "base/text.h"

enum { TEXT_SIZE_LIMIT = 300 };

static bool is_own_receiver(const Node *leaf) {
  return node_is(leaf, "this") && text_equal(leaf->field, "object");
}

bool snippet_is_implicit(const Node *leaf) {
  return is_own_receiver(leaf) ||
         (node_is(leaf, ".") && leaf->to_parent == 2 && is_own_receiver(leaf - 1));
}

const Node *snippet_bare(const Node *node) {
  while (node_is(node, "parenthesized_expression"))
    node += 2;
  if (node_is(node, "field_access") && is_own_receiver(node + 1))
    return node_field(node, "field");
  return node;
}

static const Node *next_leaf(const Node *node, const Node *end) {
  while (node != end && (node->descendants || snippet_is_implicit(node)))
    node++;
  return node;
}

uint64_t snippet_hash(const Node *node) {
  node = snippet_bare(node);
  const Node *end = node_end(node);
  uint64_t hash = 0;
  for (node = next_leaf(node, end); node != end; node = next_leaf(node + 1, end))
    hash = hash_bytes(hash, node_bytes(node));
  return hash;
}

bool snippet_equal(const Node *a, const Node *b) {
  a = snippet_bare(a);
  b = snippet_bare(b);
  const Node *a_end = node_end(a), *b_end = node_end(b);
  for (;; a++, b++) {
    a = next_leaf(a, a_end);
    b = next_leaf(b, b_end);
    if (a == a_end || b == b_end)
      return a == a_end && b == b_end;
    if (!bytes_equal(node_bytes(a), node_bytes(b)))
      return false;
  }
}

const Node *snippet_find(const Node *node, const Node *part) {
  part = snippet_bare(part);
  for (const Node *at = node; part && at != node_end(node); at++) {
    // The sizes spare a long chain of calls from being compared at each of its links.
    const Node *bare = snippet_bare(at);
    if (node_is(bare, part->kind) && bare->descendants <= 4 * part->descendants &&
        snippet_equal(bare, part))
      return at;
  }
  return NULL;
}

bool snippet_is_variable(const Node *node) {
  if (!node_is(node, "identifier"))
    return false;
  const Node *parent = node_parent(node);
  if (text_equal(node->field, "name"))
    return !node_is(parent, "method_invocation") && !shape_is_annotation(parent) &&
           !text_ends_with(parent->kind, "_declaration");
  if (node_is(parent, "method_reference"))
    return node == parent + 1;
  return !node_is(parent, "labeled_statement") && !node_is(parent, "break_statement") &&
         !node_is(parent, "continue_statement") && !node_is(parent, "scoped_identifier") &&
         !text_equal(node->field, "key");
}

size_t snippet_count_uses(const Node *node, const char *variable) {
  size_t count = 0;
  Bytes name = bytes_of_text(variable);
  for (const Node *at = node; at != node_end(node); at++)
    count += bytes_equal(node_bytes(at), name) && snippet_is_variable(at);
  return count;
}

const Node *snippet_last_name(const Node *node) {
  node = snippet_bare(node);
  if (node_is(node, "field_access"))
    node = node_field(node, "field");
  return node_is(node, "identifier") ? node : NULL;
}

NodeList snippet_items(const Node *node, Arena *arena) {
  NodeList items = {0};
  NODE_EACH (child, node)
    if (child->kind[1] || !strchr("(){},;.", *child->kind))
      LIST_PUSH(arena, &items, child);
  return items;
}

static void add_on_one_line(Buffer *out, const Node *leaf) {
  for (uint32_t i = 0; i < leaf->size; i++) {
    unsigned char letter = (unsigned char)leaf->start[i];
    if (out->size >= TEXT_SIZE_LIMIT && (letter & 0xc0) != 0x80)
      return;
    if (letter > ' ')
      buffer_add(out, &letter, 1);
    else if (out->size && out->data[out->size - 1] != ' ')
      buffer_add(out, " ", 1);
  }
}

const char *snippet_text(const Node *node, Arena *arena) {
  Buffer out = {.arena = arena};
  const char *last_end = NULL;
  for (const Node *leaf = node; leaf != node_end(node); leaf++) {
    if (leaf->descendants)
      continue;
    if (out.size >= TEXT_SIZE_LIMIT) {
      buffer_format(&out, "...");
      break;
    }
    if (last_end && last_end != leaf->start && !node_is(leaf, "."))
      buffer_add(&out, " ", 1);
    add_on_one_line(&out, leaf);
    last_end = leaf->start + leaf->size;
  }
  return buffer_text(&out);
}
