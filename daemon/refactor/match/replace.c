#include "refactor/match/replace.h"

#include "base/text.h"

// Parts that lie deeper, or have more children, are replaced whole.
enum { DEPTH_LIMIT = 40, CHILD_LIMIT = 64 };

typedef struct Walk {
  const Statement *sides[SIDE_COUNT];
  ReplacementList found;
  Arena *arena;
} Walk;

typedef struct Children {
  const Node *nodes[CHILD_LIMIT]; // Each becomes NULL when it is dealt with.
  size_t count, left;
} Children;

static void compare(Walk *walk, const Node *old, const Node *new, unsigned depth);

static void note(Walk *walk, const Node *old, const Node *new) {
  LIST_PUSH(walk->arena, &walk->found, (Replacement){{old, new}});
}

static bool list_children(const Statement *statement, const Node *node, Children *out) {
  out->count = 0;
  NODE_EACH (child, node) {
    bool is_punctuation =
        !child->descendants && (phrase_word_of(child) & WORD_KIND_MASK) == WORD_PUNCTUATION;
    if (is_punctuation || node_is(child, "else") || snippet_is_implicit(child) ||
        body_is_nested(statement, child))
      continue;
    if (out->count == CHILD_LIMIT)
      return false;
    out->nodes[out->count++] = child;
  }
  out->left = out->count;
  return true;
}

static bool have_same_role(const Node *a, const Node *b) {
  return a->field && text_equal(a->field, b->field);
}

static bool are_equal_items(const Node *a, const Node *b) {
  return !a->field && !b->field && snippet_equal(a, b);
}

static bool have_same_kind(const Node *a, const Node *b) {
  return node_is(a, b->kind) && !a->field && !b->field;
}

static bool have_no_role(const Node *a, const Node *b) {
  return !a->field && !b->field;
}

static void compare_where(Walk *walk, Children *old, Children *new,
                          bool (*belong)(const Node *, const Node *), unsigned depth) {
  for (size_t i = 0; i < old->count; i++)
    for (size_t j = 0; j < new->count && old->nodes[i]; j++) {
      if (!new->nodes[j] || !belong(old->nodes[i], new->nodes[j]))
        continue;
      compare(walk, old->nodes[i], new->nodes[j], depth + 1);
      old->nodes[i] = new->nodes[j] = NULL;
      old->left--;
      new->left--;
    }
}

static void compare_children(Walk *walk, const Node *old_node, const Node *new_node,
                             unsigned depth) {
  Children old, new;
  if (!list_children(walk->sides[SIDE_OLD], old_node, &old) ||
      !list_children(walk->sides[SIDE_NEW], new_node, &new)) {
    note(walk, old_node, new_node);
    return;
  }
  compare_where(walk, &old, &new, have_same_role, depth);
  compare_where(walk, &old, &new, are_equal_items, depth);
  compare_where(walk, &old, &new, old.left == new.left ? have_no_role : have_same_kind, depth);
  for (size_t i = 0; i < old.count; i++)
    if (old.nodes[i])
      note(walk, old.nodes[i], NULL);
  for (size_t i = 0; i < new.count; i++)
    if (new.nodes[i])
      note(walk, NULL, new.nodes[i]);
}

static bool has_as_child(const Node *node, const Node *part) {
  NODE_EACH (child, node)
    if (snippet_equal(child, part))
      return true;
  return false;
}

static bool same_field(const Node *a, const Node *b, const char *field) {
  return snippet_equal(node_field(a, field), node_field(b, field));
}

// Whether the two are one construct with some parts changed.
static bool are_parallel(const Node *old, const Node *new) {
  if (!node_is(old, new->kind) || !old->descendants || text_ends_with(old->kind, "_type") ||
      has_as_child(old, new) || has_as_child(new, old))
    return false;
  return !node_is(old, "method_invocation") || same_field(old, new, "name") ||
         same_field(old, new, "arguments") || same_field(old, new, "object");
}

static void compare(Walk *walk, const Node *old, const Node *new, unsigned depth) {
  old = snippet_bare(old);
  new = snippet_bare(new);
  if (snippet_equal(old, new))
    return;
  if (old && new &&depth < DEPTH_LIMIT && are_parallel(old, new))
    compare_children(walk, old, new, depth);
  else
    note(walk, old, new);
}

// Not so `x = f();` and `f();`, though the grammar has one kind for both.
static bool have_same_form(const Statement *old, const Statement *new) {
  return node_is(old->node, new->node->kind) && !old->target == !new->target &&
         old->node != old->value;
}

ReplacementList replace_find(const Statement *old, const Statement *new, Arena *arena) {
  Walk walk = {{old, new}, .arena = arena};
  if (old->hash == new->hash)
    return walk.found;
  if (have_same_form(old, new)) {
    compare_children(&walk, old->node, new->node, 0);
  } else {
    compare(&walk, old->target, new->target, 0);
    compare(&walk, old->value, new->value, 0);
  }
  if (!walk.found.count)
    note(&walk, old->node, new->node);
  return walk.found;
}
