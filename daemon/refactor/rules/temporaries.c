// Fowler's refactorings that do away with a variable, or with assignments to one.
#include "base/text.h"
#include "refactor/code/flow.h"
#include "refactor/rules/rules.h"

static bool is_local(const Entity *variable) {
  return node_is(variable->node, "local_variable_declaration");
}

// Whether the other side has no variable of its name, nor one that it was renamed as.
static bool is_one_sided(const Edit *edit, const Entity *variable) {
  Side other = side_opposite(variable->side);
  LIST_EACH (pair, edit->body->variables)
    if ((*pair)->sides[variable->side] == variable)
      return false;
  return !entity_named(edit->code[other]->variables, variable->name);
}

static bool tests(const Node *node, const char *variable) {
  SPAN_EACH (part, span_of(node))
    if (text_equal(part->field, "condition") && snippet_count_uses(part, variable))
      return true;
  return false;
}

static bool is_return(const Node *node) {
  return node_is(node, "return_statement");
}

static size_t count_exits(const Node *node) {
  size_t count = 0;
  SPAN_EACH (part, span_of(node))
    count += flow_is_jump(part) && !node_is(part, "throw_statement");
  return count;
}

static bool is_constant(const Node *node) {
  if (node_is(node, "unary_expression"))
    node = node_field(node, "operand");
  return node && (text_ends_with(node->kind, "_literal") || node_is(node, "true") ||
                  node_is(node, "false"));
}

// A counter starts at a constant too, but is computed from itself.
static bool may_be_flag(const Entity *variable, Arena *arena) {
  if (!is_local(variable) ||
      !(text_equal(variable->type, "boolean") || is_constant(variable->code)))
    return false;
  NodeList values = flow_values(variable, arena);
  LIST_EACH (value, values) {
    const Node *sign = node_field(node_parent(*value), "operator");
    if (snippet_count_uses(*value, variable->name) || (sign && !node_is(sign, "=")))
      return false;
  }
  return values.count > (variable->code != NULL);
}

static const Node *new_loop(Edit *edit, const Statement *old) {
  const StatementPair *pair = matching_statement(edit->body, old);
  if (pair)
    return pair->sides[SIDE_NEW]->node;
  LIST_EACH (gone, edit->changed[SIDE_OLD])
    LIST_EACH (new, edit->changed[SIDE_NEW])
      if (*gone == old && flow_is_loop((*new)->node) &&
          edit_alike(edit, SIDE_OLD, span_of(old->node), span_of((*new)->node)))
        return (*new)->node;
  return NULL;
}

// The new code in which a jump does what the flag did: a loop that it steered, or the whole member.
static const Node *freed_of(Edit *edit, const Entity *flag) {
  const char *renamed = table_get(edit_renames(edit, SIDE_OLD), flag->name);
  bool is_set_in_loop = false;
  LIST_EACH (statement, edit->code[SIDE_OLD]->statements) {
    const Node *old = (*statement)->node;
    if (!flow_is_loop(old) || !flow_assigned(span_of(old), flag->name, edit->arena).count)
      continue;
    is_set_in_loop = true;
    const Node *new = tests(old, flag->name) ? new_loop(edit, *statement) : NULL;
    if (new && !tests(new, renamed ? renamed : flag->name) && count_exits(new) > count_exits(old))
      return new;
  }
  const Node *old = flag->owner->code, *new = edit->body->sides[SIDE_NEW]->code;
  bool is_gone =
      entity_list_has(edit->body->unmatched_variables[SIDE_OLD], flag) && is_one_sided(edit, flag);
  bool is_switch = text_equal(flag->type, "boolean") && is_constant(flag->code);
  bool steers = is_set_in_loop || tests(old, flag->name);
  return is_gone && is_switch && steers && edit_surplus(edit, SIDE_NEW, is_return) > 0 ? new : NULL;
}

void rule_control_flags(Findings *findings, const BodyMatch *body) {
  Edit edit;
  if (!edit_open(findings, body, &edit))
    return;
  LIST_EACH (flag, edit.code[SIDE_OLD]->variables) {
    const Node *code = may_be_flag(*flag, edit.arena) ? freed_of(&edit, *flag) : NULL;
    if (!code)
      continue;
    findings_add(findings, "Remove Control Flag", "%s in %s", findings_name(findings, *flag),
                 findings_place(findings, *flag));
    findings_entity(findings, *flag, "control flag");
    findings_code(findings, body->sides[SIDE_NEW], code, "code without the flag");
    edit_add_members(&edit);
  }
}

// The new local that starts as a copy of `parameter`, or takes what was `assigned` to that.
static const Entity *stand_in(Edit *edit, const Entity *parameter, NodeList assigned) {
  Words wanted = words_of_all(assigned, edit_renames(edit, SIDE_OLD), edit->arena);
  LIST_EACH (local, edit->code[SIDE_NEW]->variables) {
    if (!is_local(*local) || entity_named(edit->code[SIDE_OLD]->variables, (*local)->name))
      continue;
    NodeList values = flow_values(*local, edit->arena);
    bool is_like = words_cover(words_of_all(values, NULL, edit->arena), wanted, 70);
    LIST_EACH (value, values)
      if ((values.count > 1 && node_says(*value, parameter->name)) ||
          (is_like && snippet_count_uses(*value, parameter->name)))
        return *local;
  }
  return NULL;
}

void rule_parameter_assignments(Findings *findings, const Pair *pair) {
  Edit edit;
  if (!edit_open(findings, pair->body, &edit))
    return;
  const Entity *old = pair->sides[SIDE_OLD], *new = pair->sides[SIDE_NEW];
  for (size_t i = 0; i < old->parameters.count; i++) {
    const Entity *before = old->parameters.items[i];
    const Entity *after = entity_named(new->parameters, before->name);
    if (!after && old->parameters.count == new->parameters.count)
      after = new->parameters.items[i];
    NodeList assigned = flow_assigned(span_of(old->code), before->name, edit.arena);
    if (!after || !assigned.count ||
        flow_assigned(span_of(new->code), after->name, edit.arena).count)
      continue;
    const Entity *local = stand_in(&edit, after, assigned);
    if (!local)
      continue;
    findings_add(findings, "Remove Assignments To Parameters", "%s to %s in %s",
                 findings_name(findings, before), findings_name(findings, local),
                 findings_inside(findings, new));
    findings_entity(findings, before, "assigned parameter");
    findings_entity(findings, local, "variable in its place");
    edit_add_members(&edit);
  }
}

// It answers, and does nothing else that can be seen from here.
static bool is_query(const Entity *method, Arena *arena) {
  if (!method || !method->code || !method->type || text_equal(method->type, "void"))
    return false;
  const Body *code = body_of(method, arena);
  LIST_EACH (call, code->calls)
    if (node_is(node_parent(call->node), "expression_statement"))
      return false;
  return true;
}

static bool is_number(const Node *type) {
  return node_is(type, "integral_type") || node_is(type, "floating_point_type");
}

static bool may_hold(const Entity *temp, const Entity *query) {
  return text_equal(temp->type, query->type) || text_equal(temp->type, "var") ||
         (is_number(temp->type_node) && is_number(query->type_node));
}

static bool stands_for_a_read(Edit *edit, const Entity *temp, const Call *call) {
  Words around = words_of_statement(call->statement, NULL, edit->arena);
  LIST_EACH (statement, edit->code[SIDE_OLD]->statements) {
    size_t reads = 0;
    STATEMENT_EACH (part, *statement)
      reads +=
          node_says(part, temp->name) && snippet_is_variable(part) &&
          !(text_equal(part->field, "left") && node_is(node_parent(part), "assignment_expression"));
    if (!reads || *statement == temp->statement)
      continue;
    const StatementPair *pair = matching_statement(edit->body, *statement);
    Words words = words_of_statement(*statement, edit_renames(edit, SIDE_OLD), edit->arena);
    if (pair ? pair->sides[SIDE_NEW] == call->statement
             : (phrase_shared(around, words) + reads) * 2 >= words.count)
      return true;
  }
  return false;
}

// The words of what a method returns. A local stands for its values.
static Words results_of(const Entity *query, const Call *call, Arena *arena) {
  const Body *code = body_of(query, arena);
  const Table renames = words_renames_in_call(query, call, arena);
  NodeList results = {0};
  LIST_EACH (statement, code->statements) {
    const Node *value = (*statement)->value;
    if (!value || !node_is((*statement)->node, "return_statement"))
      continue;
    const Entity *local = body_variable_at(*statement, value);
    NodeList values =
        local && is_local(local) ? flow_values(local, arena) : (NodeList){&value, 1, 1};
    LIST_EACH (result, values)
      LIST_PUSH(arena, &results, *result);
  }
  return words_of_all(results, &renames, arena);
}

// A temp that held the result of the same call was only inlined.
static bool computes(Edit *edit, const Entity *query, const Call *call, NodeList values) {
  LIST_EACH (value, values)
    if (node_is(*value, "object_creation_expression") ||
        node_says(node_field(snippet_bare(*value), "name"), query->name))
      return false;
  Words wanted = words_of_all(values, edit_renames(edit, SIDE_OLD), edit->arena);
  unsigned percent = matching_is_alone(edit->findings->matching, query) ? 60 : 100;
  return wanted.count > 1 &&
         words_cover(words_of_callee(query, call, edit->arena), wanted, percent) &&
         words_cover(wanted, results_of(query, call, edit->arena), percent);
}

static void find_query(Edit *edit, const Entity *temp) {
  Findings *findings = edit->findings;
  NodeList values = flow_values(temp, edit->arena);
  LIST_EACH (call, edit->code[SIDE_NEW]->calls) {
    if (call->is_creation || (call->receiver && !node_is(call->receiver, "this")))
      continue;
    const Entity *query = matching_callee(findings->matching, call);
    if (!is_query(query, edit->arena) || !may_hold(temp, query) ||
        !computes(edit, query, call, values) || !stands_for_a_read(edit, temp, call))
      continue;
    findings_add(findings, "Replace Temp With Query", "%s with %s in %s",
                 findings_name(findings, temp), findings_name(findings, query),
                 findings_place(findings, temp));
    findings_entity(findings, temp, "replaced variable");
    findings_entity(findings, query, "query");
    edit_add_members(edit);
    return;
  }
}

void rule_queries(Findings *findings, const Pair *pair) {
  Edit edit;
  if (!edit_open(findings, pair->body, &edit))
    return;
  size_t tried = 0;
  LIST_EACH (temp, edit.code[SIDE_OLD]->variables)
    if (is_local(*temp) && is_one_sided(&edit, *temp) && tried++ < EDIT_CANDIDATE_LIMIT)
      find_query(&edit, *temp);
}
