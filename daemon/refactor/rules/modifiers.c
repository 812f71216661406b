// Modifiers that are added and removed, access that changes, and a type of another kind.
#include "base/text.h"
#include "refactor/code/heading.h"
#include "refactor/rules/rules.h"

static const char *const TYPES[ENTITY_KIND_COUNT][SIDE_COUNT] = {
    [ENTITY_CLASS] = {"Remove Class Modifier", "Add Class Modifier"},
    [ENTITY_METHOD] = {"Remove Method Modifier", "Add Method Modifier"},
    [ENTITY_FIELD] = {"Remove Attribute Modifier", "Add Attribute Modifier"},
    [ENTITY_PARAMETER] = {"Remove Parameter Modifier", "Add Parameter Modifier"},
    [ENTITY_VARIABLE] = {"Remove Variable Modifier", "Add Variable Modifier"}};

static const char *const ACCESS_TYPES[ENTITY_KIND_COUNT] = {
    [ENTITY_CLASS] = "Change Class Access Modifier",
    [ENTITY_METHOD] = "Change Method Access Modifier",
    [ENTITY_FIELD] = "Change Attribute Access Modifier"};

static const struct {
  const char *word;
  uint32_t flag; // By which a declaration may have it unwritten.
} MODIFIERS[] = {{"static", ACC_STATIC}, {"final", ACC_FINAL}, {"abstract", ACC_ABSTRACT},
                 {"synchronized", 0},    {"volatile", 0},      {"transient", 0},
                 {"native", 0},          {"strictfp", 0},      {"default", 0},
                 {"sealed", 0},          {"non-sealed", 0}};

static const Node *written(const Entity *entity, const char *word) {
  return node_child(node_child(entity->node, "modifiers"), word);
}

static uint32_t implied_flags(const Entity *entity) {
  if (entity->kind != ENTITY_CLASS || node_is(entity->node, "class_declaration"))
    return entity->flags;
  return entity->flags | ACC_STATIC | (shape_is_interface(entity->node) ? ACC_ABSTRACT : ACC_FINAL);
}

void rule_modifiers(Findings *findings, const Pair *pair) {
  if (!heading_is_comparable(pair))
    return;
  for (Side side = 0; side < SIDE_COUNT; side++) {
    const Node *modifiers = node_child(pair->sides[side]->node, "modifiers");
    for (size_t i = 0; modifiers && i < COUNT_OF(MODIFIERS); i++) {
      const Entity *other = pair->sides[side_opposite(side)];
      const char *word = MODIFIERS[i].word;
      const Node *parts[SIDE_COUNT] = {0};
      parts[side] = node_child(modifiers, word);
      if (parts[side] && !written(other, word) && !(implied_flags(other) & MODIFIERS[i].flag))
        heading_report(findings, pair, TYPES[heading_kind(pair)][side], word, side, parts);
    }
  }
}

void rule_access(Findings *findings, const Pair *pair) {
  static const char *const words[] = {"private", "package", "protected", "public"};
  const Entity *old = pair->sides[SIDE_OLD], *new = pair->sides[SIDE_NEW];
  const char *type = ACCESS_TYPES[heading_kind(pair)];
  const char *from = words[heading_openness(old)], *to = words[heading_openness(new)];
  bool is_always_private = new->is_constructor &&node_is(new->owner->node, "enum_declaration");
  if (!type || from == to || is_always_private || !heading_is_comparable(pair))
    return;
  const Node *parts[SIDE_COUNT] = {written(old, from), written(new, to)};
  heading_report(findings, pair, type, text_format(findings->arena, "%s to %s", from, to), SIDE_NEW,
                 parts);
}

static const char *kind_word(const Entity *class, Arena *arena) {
  const char *word = text_replace(arena, class->node->kind, "_declaration", "");
  return text_replace(arena, word, "_type", "");
}

void rule_declaration_kind(Findings *findings, const Pair *pair) {
  const Entity *old = pair->sides[SIDE_OLD], *new = pair->sides[SIDE_NEW];
  if (node_is(old->node, new->node->kind) || !shape_is_type(old->node) || !shape_is_type(new->node))
    return;
  findings_add(findings, "Change Type Declaration Kind", "%s to %s in type %s",
               kind_word(old, findings->arena), kind_word(new, findings->arena), new->full_name);
  findings_pair(findings, pair, "changed");
}
