// The exceptions that a method declares.
#include "base/text.h"
#include "refactor/code/heading.h"
#include "refactor/rules/rules.h"

static bool declares(const Node *clause, const char *name, Arena *arena) {
  NODE_EACH (type, clause)
    if (text_equal(heading_simple_name(type, arena), name))
      return true;
  return false;
}

static NodeList only_in(const Node *clause, const Node *other, Arena *arena) {
  NodeList types = {0};
  NODE_EACH (type, clause)
    if (!node_is(type, "throws") && !node_is(type, ",") &&
        !declares(other, heading_simple_name(type, arena), arena))
      LIST_PUSH(arena, &types, type);
  return types;
}

void rule_thrown(Findings *findings, const Pair *pair) {
  static const char *const names[SIDE_COUNT] = {"Remove Thrown Exception Type",
                                                "Add Thrown Exception Type"};
  Arena *arena = findings->arena;
  const Node *clauses[SIDE_COUNT] = {node_child(pair->sides[SIDE_OLD]->node, "throws"),
                                     node_child(pair->sides[SIDE_NEW]->node, "throws")};
  NodeList types[SIDE_COUNT] = {only_in(clauses[SIDE_OLD], clauses[SIDE_NEW], arena),
                                only_in(clauses[SIDE_NEW], clauses[SIDE_OLD], arena)};
  if (types[SIDE_OLD].count && types[SIDE_NEW].count) {
    const char *what = text_format(arena, "%s to %s", heading_list(types[SIDE_OLD], arena),
                                   heading_list(types[SIDE_NEW], arena));
    heading_report(findings, pair, "Change Thrown Exception Type", what, SIDE_NEW, clauses);
    return;
  }
  for (Side side = 0; side < SIDE_COUNT; side++)
    LIST_EACH (type, types[side]) {
      const Node *parts[SIDE_COUNT] = {0};
      parts[side] = *type;
      heading_report(findings, pair, names[side], snippet_text(*type, arena), side, parts);
    }
}
