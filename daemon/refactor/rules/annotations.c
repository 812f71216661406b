// Annotations that are added, removed or given other values.
#include "base/digest.h"
#include "base/text.h"
#include "refactor/code/heading.h"
#include "refactor/rules/rules.h"

enum { MODIFIED = SIDE_COUNT };

static const char *const TYPES[ENTITY_KIND_COUNT][SIDE_COUNT + 1] = {
    [ENTITY_CLASS] = {"Remove Class Annotation", "Add Class Annotation", "Modify Class Annotation"},
    [ENTITY_METHOD] = {"Remove Method Annotation", "Add Method Annotation",
                       "Modify Method Annotation"},
    [ENTITY_FIELD] = {"Remove Attribute Annotation", "Add Attribute Annotation",
                      "Modify Attribute Annotation"},
    [ENTITY_PARAMETER] = {"Remove Parameter Annotation", "Add Parameter Annotation",
                          "Modify Parameter Annotation"},
    [ENTITY_VARIABLE] = {"Remove Variable Annotation", "Add Variable Annotation",
                         "Modify Variable Annotation"}};

typedef struct Use {
  const Node *node;
  const char *name;
  uint64_t values; // Their hash, in any order.
  bool is_paired;
} Use;

typedef LIST(Use) UseList;

static uint64_t values_hash(const Node *annotation, Arena *arena) {
  NodeList items = snippet_items(node_field(annotation, "arguments"), arena);
  uint64_t sum = 0;
  LIST_EACH (item, items) {
    const Node *key = node_field(*item, "key");
    sum += hash_bytes(snippet_hash(key ? node_field(*item, "value") : *item),
                      key ? node_bytes(key) : bytes_of_text("value"));
  }
  return sum;
}

static UseList uses_of(const Entity *entity, Arena *arena) {
  const Node *modifiers = node_child(entity->node, "modifiers");
  UseList uses = {0};
  NODE_EACH (node, modifiers)
    if (shape_is_annotation(node))
      LIST_PUSH(arena, &uses,
                (Use){node, heading_simple_name(node, arena), values_hash(node, arena), false});
  return uses;
}

static const Use *pair_off(Use *use, UseList others, bool with_values) {
  LIST_EACH (other, others)
    if (!use->is_paired && !other->is_paired && text_equal(use->name, other->name) &&
        (!with_values || use->values == other->values)) {
      use->is_paired = other->is_paired = true;
      return other;
    }
  return NULL;
}

void rule_annotations(Findings *findings, const Pair *pair) {
  Arena *arena = findings->arena;
  const char *const *types = TYPES[heading_kind(pair)];
  UseList uses[SIDE_COUNT] = {uses_of(pair->sides[SIDE_OLD], arena),
                              uses_of(pair->sides[SIDE_NEW], arena)};
  LIST_EACH (old, uses[SIDE_OLD])
    pair_off(old, uses[SIDE_NEW], true);
  LIST_EACH (old, uses[SIDE_OLD]) {
    const Use *new = pair_off(old, uses[SIDE_NEW], false);
    if (!new)
      continue;
    const char *what = text_format(arena, "%s to %s", snippet_text(old->node, arena),
                                   snippet_text(new->node, arena));
    const Node *parts[SIDE_COUNT] = {old->node, new->node};
    heading_report(findings, pair, types[MODIFIED], what, SIDE_NEW, parts);
  }
  for (Side side = 0; side < SIDE_COUNT; side++)
    LIST_EACH (use, uses[side]) {
      const Node *parts[SIDE_COUNT] = {0};
      parts[side] = use->node;
      if (!use->is_paired)
        heading_report(findings, pair, types[side], snippet_text(use->node, arena), side, parts);
    }
}
