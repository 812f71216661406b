// variables.c: variables and parameters that were renamed, extracted, inlined, merged or split.
#include "base/text.h"
#include "refactor/rules/rules.h"

// Whether the variable's value came from a parameter that the other version does without. Then it
// is that parameter which changed.
static bool replaces_parameter(const Entity *variable) {
  LIST_EACH (parameter, variable->owner->parameters)
    if ((!(*parameter)->match || !text_equal((*parameter)->name, (*parameter)->match->name)) &&
        snippet_count_uses(variable->code, (*parameter)->name))
      return true;
  return false;
}

void rule_rename_variable(Findings *findings, const Pair *pair) {
  const Entity *old = pair->sides[SIDE_OLD], *new = pair->sides[SIDE_NEW];
  const char *type = entity_is_parameter(old) ? "Rename Parameter" : "Rename Variable";
  if (old->kind != new->kind && replaces_parameter(old->kind == ENTITY_VARIABLE ? old : new))
    return;
  if (old->kind != new->kind)
    type = new->kind == ENTITY_PARAMETER ? "Parameterize Variable" : "Localize Parameter";
  else if (text_equal(old->name, new->name) || matching_is_incidental(pair))
    return;
  findings_add(findings, type, "%s to %s in %s", findings_name(findings, old),
               findings_name(findings, new), findings_place(findings, new));
  findings_pair(findings, pair, "renamed");
}

// Whether the statement has the variable's value on one side where it has the variable on the
// other.
static bool stands_for(const StatementPair *pair, const Entity *variable, const Phrase *value,
                       Arena *arena) {
  Side side = variable->side, other = side_opposite(side);
  bool has_value = phrase_count(&pair->sides[other]->phrase, value) >
                   phrase_count(&pair->sides[side]->phrase, value);
  if (has_value && (pair->likeness >= LIKENESS_OF_SUBSTITUTED ||
                    (value->tokens.count > 4 && pair->likeness >= 0.75)))
    return true;
  LIST_EACH (replacement, pair->replacements) {
    const Node *part = replacement->sides[other];
    if (!part || !node_says(replacement->sides[side], variable->name))
      continue;
    Phrase phrase = phrase_of(part, arena);
    if (phrase.hash == value->hash ||
        (part->descendants && pair->likeness >= LIKENESS_OF_SUBSTITUTED))
      return true;
  }
  return false;
}

static bool name_extracted(Findings *findings, const BodyMatch *body, const Entity *variable,
                           const Node *code) {
  bool is_new = variable->side == SIDE_NEW, named = false;
  Phrase value = phrase_of(code, findings->arena);
  LIST_EACH (use, variable->uses) {
    const StatementPair *pair = matching_statement(body, *use);
    if (!pair || !pair->replacements.count || !stands_for(pair, variable, &value, findings->arena))
      continue;
    if (!named) {

      findings_add(findings, is_new ? "Extract Variable" : "Inline Variable", "%s in %s",
                   findings_name(findings, variable), findings_place(findings, variable));
      findings_entity(findings, variable,
                      is_new ? "extracted variable declaration" : "inlined variable declaration");
    }
    named = true;
    for (Side side = 0; side < SIDE_COUNT; side++)
      findings_code(findings, body->sides[side], pair->sides[side]->node,
                    side == variable->side ? "statement with the name of the variable"
                                           : "statement with the initializer of the variable");
  }
  return named;
}

// The statement had no match, and gives the variable `value`; one branch of that may be the old.
static bool try_value(Findings *findings, const BodyMatch *body, const Entity *variable,
                      const Statement *statement, const Node *value) {
  if (!value || matching_statement(body, statement))
    return false;
  return name_extracted(findings, body, variable, value) ||
         (node_is(value, "ternary_expression") &&
          (name_extracted(findings, body, variable, node_field(value, "consequence")) ||
           name_extracted(findings, body, variable, node_field(value, "alternative"))));
}

// An extracted variable may get its value by an assignment.
static void try_values(Findings *findings, const BodyMatch *body, const Entity *variable) {
  enum { ASSIGNMENT_LIMIT = 8 };
  if (try_value(findings, body, variable, variable->statement, variable->code) ||
      variable->side == SIDE_OLD)
    return;
  for (size_t i = 0; i < variable->uses.count && i < ASSIGNMENT_LIMIT; i++) {
    const Statement *use = variable->uses.items[i];
    if (node_says(use->target, variable->name) &&
        try_value(findings, body, variable, use, use->value))
      return;
  }
}

void rule_extract_or_inline_variable(Findings *findings, const BodyMatch *body) {
  for (Side side = 0; side < SIDE_COUNT; side++)
    LIST_EACH (variable, body->unmatched_variables[side])
      if ((*variable)->kind == ENTITY_VARIABLE)
        try_values(findings, body, *variable);
}
