#include "refactor/code/flow.h"

#include "refactor/code/logic.h"

bool flow_is_loop(const Node *node) {
  return node_is(node, "for_statement") || node_is(node, "enhanced_for_statement") ||
         node_is(node, "while_statement") || node_is(node, "do_statement");
}

bool flow_is_jump(const Node *node) {
  return node_is(node, "return_statement") || node_is(node, "throw_statement") ||
         node_is(node, "break_statement") || node_is(node, "continue_statement");
}

static bool is_block(const Node *node) {
  return node_is(node, "block") || node_is(node, "constructor_body");
}

Span flow_inside(const Node *statement) {
  return is_block(statement) ? (Span){statement + 2, node_end(statement) - 1} : span_of(statement);
}

Span flow_after(const Node *statement) {
  const Node *parent = node_parent(statement), *next = node_end(statement);
  if (is_block(parent))
    return (Span){next, flow_inside(parent).to};
  return (Span){next, node_is(parent, "switch_block_statement_group") ? node_end(parent) : next};
}

const Node *flow_last(Span statements) {
  const Node *last = NULL;
  SIBLINGS_EACH (statement, statements)
    last = statement;
  return last;
}

const Node *flow_sole_expression(const Entity *method) {
  Span code = flow_inside(method->code);
  if (code.from == code.to || node_end(code.from) != code.to)
    return NULL;
  if (node_is(code.from, "expression_statement"))
    return snippet_bare(code.from + 1);
  bool has_value = node_is(code.from, "return_statement") && !node_is(code.from + 2, ";");
  return has_value ? snippet_bare(code.from + 2) : NULL;
}

NodeList flow_assigned(Span span, const char *variable, Arena *arena) {
  NodeList values = {0};
  SPAN_EACH (node, span) {
    if (node_is(node, "assignment_expression") && node_says(node_field(node, "left"), variable))
      LIST_PUSH(arena, &values, node_field(node, "right"));
    if (node_is(node, "update_expression") && node_says(node_child(node, "identifier"), variable))
      LIST_PUSH(arena, &values, node);
  }
  return values;
}

NodeList flow_values(const Entity *variable, Arena *arena) {
  NodeList values = {0};
  if (variable->code)
    LIST_PUSH(arena, &values, variable->code);
  NodeList later = flow_assigned(flow_after(variable->node), variable->name, arena);
  LIST_EACH (value, later)
    LIST_PUSH(arena, &values, *value);
  return values;
}

static bool is_choice(const Node *node) {
  return node_is(node, "if_statement") || node_is(node, "ternary_expression");
}

static Choice choice_of(Edit *edit, Side side, const Node *node) {
  const Node *alternative = node_field(node, "alternative");
  Choice choice = {.node = node, .condition = node_field(node, "condition")};
  choice.hash = logic_hash(edit, side, choice.condition);
  choice.branches[true] = flow_inside(node_field(node, "consequence"));
  choice.is_guard = !alternative && flow_is_jump(flow_last(choice.branches[true]));
  choice.branches[false] = choice.is_guard ? flow_after(node) : flow_inside(alternative);
  return choice;
}

static void take_same(Choice *choice, ChoiceList others, bool by_form) {
  LIST_EACH (other, others)
    if (!other->is_taken && other->hash == choice->hash &&
        node_is(other->node, choice->node->kind) &&
        (!by_form || other->is_guard == choice->is_guard)) {
      other->is_taken = choice->is_taken = true;
      return;
    }
}

static void drop_same(Edit *edit, ChoiceList choices[SIDE_COUNT], bool by_form) {
  LIST_EACH (old, choices[SIDE_OLD])
    take_same(old, choices[SIDE_NEW], by_form);
  for (Side side = 0; side < SIDE_COUNT; side++) {
    ChoiceList left = {0};
    LIST_EACH (choice, choices[side])
      if (!choice->is_taken && left.count < EDIT_CANDIDATE_LIMIT)
        LIST_PUSH(edit->arena, &left, *choice);
    choices[side] = left;
  }
}

void flow_changed_choices(Edit *edit, ChoiceList out[SIDE_COUNT]) {
  for (Side side = 0; side < SIDE_COUNT; side++) {
    NodeList nodes = edit_changed(edit, side, is_choice);
    out[side] = (ChoiceList){0};
    LIST_EACH (node, nodes)
      LIST_PUSH(edit->arena, &out[side], choice_of(edit, side, *node));
  }
  drop_same(edit, out, false);
}

void flow_differing_choices(Edit *edit, ChoiceList out[SIDE_COUNT]) {
  for (Side side = 0; side < SIDE_COUNT; side++) {
    out[side] = (ChoiceList){0};
    SPAN_EACH (node, span_of(edit->body->sides[side]->code))
      if (is_choice(node) && out[side].count < EDIT_STATEMENT_LIMIT)
        LIST_PUSH(edit->arena, &out[side], choice_of(edit, side, node));
  }
  drop_same(edit, out, true);
}
