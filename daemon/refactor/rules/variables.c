// variables.c: variables and parameters that were renamed, extracted, inlined, merged or split.
#include "base/text.h"
#include "refactor/rules/rules.h"

void rule_rename_variable(Findings *findings, const Pair *pair) {
  const Entity *old = pair->sides[SIDE_OLD], *new = pair->sides[SIDE_NEW];
  const char *type = entity_is_parameter(old) ? "Rename Parameter" : "Rename Variable";
  if (old->kind != new->kind)
    type = new->kind == ENTITY_PARAMETER ? "Parameterize Variable" : "Localize Parameter";
  else if (text_equal(old->name, new->name))
    return;
  findings_add(findings, type, "%s to %s in %s", findings_name(findings, old),
               findings_name(findings, new), findings_place(findings, new));
  findings_pair(findings, pair, "renamed");
}

static bool uses(const Statement *statement, const Entity *variable) {
  if (!phrase_count_word(&statement->phrase, phrase_name(variable->name, WORD_VARIABLE)))
    return false;
  STATEMENT_EACH(part, statement)
  if (body_variable_at(statement, part) == variable)
    return statement != variable->statement;
  return false;
}

// Whether the statement has the variable's value on one side where it has the variable on the
// other.
static bool stands_for(const StatementPair *pair, const Entity *variable, const Phrase *value,
                       Arena *arena) {
  Side side = variable->side, other = side_opposite(side);
  if (phrase_count(&pair->sides[other]->phrase, value) >
      phrase_count(&pair->sides[side]->phrase, value))
    return true;
  LIST_EACH (replacement, pair->replacements) {
    const Node *part = replacement->sides[other];
    if (!part || !part->descendants || !node_says(replacement->sides[side], variable->name))
      continue;
    Phrase phrase = phrase_of(part, arena);
    if (phrase.shape == value->shape || phrase_likeness(phrase.words, value->words) >= 0.6)
      return true;
  }
  return false;
}

static void name_extracted(Findings *findings, const BodyMatch *body, const Entity *variable) {
  bool is_new = variable->side == SIDE_NEW, named = false;
  Phrase value = phrase_of(variable->code, findings->arena);
  LIST_EACH (pair, body->pairs) {
    if (!pair->replacements.count || !uses(pair->sides[variable->side], variable) ||
        !stands_for(pair, variable, &value, findings->arena))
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
}

void rule_extract_or_inline_variable(Findings *findings, const BodyMatch *body) {
  for (Side side = 0; side < SIDE_COUNT; side++)
    LIST_EACH (variable, body->unmatched_variables[side])
      if ((*variable)->code)
        name_extracted(findings, body, *variable);
}
