// Consolidate Duplicate Conditional Fragments: a statement that every arm had now stands once.
#include "base/text.h"
#include "refactor/code/flow.h"
#include "refactor/code/logic.h"
#include "refactor/rules/rules.h"

typedef LIST(Span) SpanList;

// Those of an `if` with all its `else if`s. The last is empty if there is no final `else`.
static void add_if_arms(const Node *node, SpanList *arms, Arena *arena) {
  for (; node_is(node, "if_statement"); node = node_field(node, "alternative"))
    LIST_PUSH(arena, arms, flow_inside(node_field(node, "consequence")));
  LIST_PUSH(arena, arms, flow_inside(node));
}

static void add_case_arms(const Node *block, SpanList *arms, Arena *arena) {
  NODE_EACH (group, block) {
    const Node *first = group + 1, *end = node_end(group);
    while (first != end &&
           (node_is(first, "switch_label") || node_is(first, ":") || node_is(first, "->")))
      first = node_end(first);
    if (first != end)
      LIST_PUSH(arena, arms, node_end(first) == end ? flow_inside(first) : (Span){first, end});
  }
}

static SpanList arms_of(const Node *node, Arena *arena) {
  SpanList arms = {0};
  if (node_is(node, "if_statement") && !text_equal(node->field, "alternative"))
    add_if_arms(node, &arms, arena);
  if (node_is(node, "switch_expression"))
    add_case_arms(node_field(node, "body"), &arms, arena);
  if (node_child(node, "catch_clause")) {
    LIST_PUSH(arena, &arms, flow_inside(node_field(node, "body")));
    NODE_EACH (clause, node)
      if (node_is(clause, "catch_clause"))
        LIST_PUSH(arena, &arms, flow_inside(node_field(clause, "body")));
  }
  return arms;
}

static const Node *find_in(Edit *edit, Side side, Span statements, uint64_t hash) {
  SIBLINGS_EACH (statement, statements)
    if (edit_hash(edit, side, statement) == hash)
      return statement;
  return NULL;
}

// One from each arm but those that throw; none if some arm lacks it.
static NodeList copies_in(Edit *edit, SpanList arms, uint64_t hash) {
  NodeList copies = {0};
  LIST_EACH (arm, arms) {
    const Node *copy = find_in(edit, SIDE_OLD, *arm, hash);
    if (copy)
      LIST_PUSH(edit->arena, &copies, copy);
    else if (!node_is(flow_last(*arm), "throw_statement"))
      return (NodeList){0};
  }
  return copies;
}

// In the block of the conditional, or in its `finally`.
static const Node *find_beside(Edit *edit, Side side, const Node *conditional, uint64_t hash) {
  const Node *last = node_child(node_child(conditional, "finally_clause"), "block");
  const Node *found = find_in(edit, side, flow_inside(last), hash);
  return found ? found : find_in(edit, side, flow_inside(node_parent(conditional)), hash);
}

static bool is_in_an_arm(Edit *edit, const Node *conditional, uint64_t hash) {
  SpanList arms = arms_of(conditional, edit->arena);
  LIST_EACH (arm, arms)
    if (find_in(edit, SIDE_NEW, *arm, hash))
      return true;
  return false;
}

// If an arm held nothing but the fragment, the condition may have been inverted to be rid of it.
static const Node *successor_of(Edit *edit, const Statement *old) {
  const StatementPair *pair = matching_statement(edit->body, old);
  if (pair || !node_is(old->node, "if_statement"))
    return pair ? pair->sides[SIDE_NEW]->node : NULL;
  uint64_t hash = logic_hash(edit, SIDE_OLD, node_field(old->node, "condition"));
  LIST_EACH (new, edit->changed[SIDE_NEW])
    if (node_is((*new)->node, "if_statement") &&
        logic_hash(edit, SIDE_NEW, node_field((*new)->node, "condition")) == ~hash)
      return (*new)->node;
  return NULL;
}

static void find_fragments(Edit *edit, const Statement *old) {
  SpanList arms = arms_of(old->node, edit->arena);
  const Node *new = arms.count > 1 ? successor_of(edit, old) : NULL;
  if (!new)
    return;
  NodeList copies = {0}, singles = {0};
  SIBLINGS_EACH (statement, arms.items[0]) {
    uint64_t hash = edit_hash(edit, SIDE_OLD, statement);
    NodeList found = copies_in(edit, arms, hash);
    if (found.count < 2 || is_in_an_arm(edit, new, hash))
      continue;
    const Node *single = find_beside(edit, SIDE_NEW, new, hash);
    if (!single || find_beside(edit, SIDE_OLD, old->node, hash))
      continue;
    LIST_EACH (copy, found)
      LIST_PUSH(edit->arena, &copies, *copy);
    LIST_PUSH(edit->arena, &singles, single);
  }
  if (singles.count)
    edit_report(edit, "Consolidate Duplicate Conditional Fragments", "to", copies, singles);
}

void rule_duplicate_fragments(Findings *findings, const Pair *pair) {
  Edit edit;
  if (!edit_open(findings, pair->body, &edit))
    return;
  LIST_EACH (statement, edit.code[SIDE_OLD]->statements)
    if ((*statement)->is_compound)
      find_fragments(&edit, *statement);
}
