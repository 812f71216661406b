#include "refactor/code/heading.h"

#include <string.h>

#include "base/text.h"

EntityKind heading_kind(const Pair *pair) {
  const Entity *old = pair->sides[SIDE_OLD], *new = pair->sides[SIDE_NEW];
  if (old->kind < ENTITY_PARAMETER)
    return old->kind;
  return entity_is_parameter(old) && entity_is_parameter(new) ? ENTITY_PARAMETER : ENTITY_VARIABLE;
}

bool heading_is_comparable(const Pair *pair) {
  const Entity *old = pair->sides[SIDE_OLD], *new = pair->sides[SIDE_NEW];
  if (old->kind == ENTITY_FIELD)
    return shape_is_field(old->node) == shape_is_field(new->node);
  return !node_is(old->node, "identifier") && !node_is(new->node, "identifier");
}

static const char *subject(const Findings *findings, const Entity *entity) {
  if (entity->kind == ENTITY_CLASS)
    return text_format(findings->arena, "class %s", entity->full_name);
  if (entity->kind == ENTITY_METHOD || entity->kind == ENTITY_FIELD)
    return findings_inside(findings, entity);
  return text_format(findings->arena, "%s %s in %s",
                     entity_is_parameter(entity) ? "parameter" : "variable",
                     findings_name(findings, entity), findings_place(findings, entity));
}

void heading_report(Findings *findings, const Pair *pair, const char *type, const char *what,
                    Side side, const Node *const parts[SIDE_COUNT]) {
  static const char *const roles[SIDE_COUNT] = {"original code", "new code"};
  findings_add(findings, type, "%s in %s", what, subject(findings, pair->sides[side]));
  for (Side each = 0; each < SIDE_COUNT; each++)
    if (parts[each])
      findings_code(findings, pair->sides[each], parts[each], roles[each]);
  findings_pair(findings, pair, "changed");
}

int heading_openness(const Entity *entity) {
  if (entity->flags & ACC_PUBLIC)
    return 3;
  if (entity->flags & ACC_PROTECTED)
    return 2;
  return entity->flags & ACC_PRIVATE ? 0 : 1;
}

bool heading_is_narrowed(const Entity *new) {
  return new->match &&heading_openness(new) < heading_openness(new->match);
}

const char *heading_simple_name(const Node *type, Arena *arena) {
  const char *name = shape_type_name(type, arena), *dot = strrchr(name, '.');
  return dot ? dot + 1 : name;
}

static const char *headline(const Node *node, Arena *arena) {
  bool is_compound = text_ends_with(node->kind, "_statement") || node_is(node, "catch_clause");
  const Node *body = node_field(node, node_is(node, "if_statement") ? "consequence" : "body");
  if (!is_compound || !body)
    return snippet_text(node, arena);
  Buffer text = {.arena = arena};
  for (const Node *part = node + 1; part != body; part = node_end(part)) {
    bool is_joined = !text.size || *part->start == '(' || text.data[text.size - 1] == '(' ||
                     node_is(part, ")") || node_is(part, ";");
    buffer_format(&text, "%s%s", is_joined ? "" : " ", snippet_text(part, arena));
  }
  return buffer_text(&text);
}

const char *heading_list(NodeList nodes, Arena *arena) {
  Buffer text = {.arena = arena};
  LIST_EACH (node, nodes)
    buffer_format(&text, "%s%s", text.size ? ", " : "", headline(*node, arena));
  return nodes.count > 1 ? text_format(arena, "[%s]", buffer_text(&text)) : buffer_text(&text);
}
