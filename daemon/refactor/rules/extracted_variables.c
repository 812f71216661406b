// extracted_variables.c: a variable that one version has where the other spells out its value.
#include <string.h>

#include "refactor/rules/rules.h"

enum { ASSIGNMENT_SEARCH_LIMIT = 8 }; // Of a variable's uses.

// A variable of one side alone, with a value that it is given.
typedef struct Temporary {
  const BodyMatch *body;
  const Entity *variable;

  Phrase value;
  Arena *arena;
} Temporary;

// The member that is selected from the tokens before `end`; zero if none is.
static uint32_t selected_at(const Phrase *phrase, size_t end) {
  bool is_dot = end + 1 < phrase->tokens.count &&
                phrase->tokens.items[end] == phrase_name(".", WORD_PUNCTUATION);
  return is_dot ? phrase->tokens.items[end + 1] : 0;
}

// Whether `use` asks of the variable what `spelled` asks of the value. If not, the expression has
// come to mean something else.
static bool is_used_alike(const Temporary *temporary, const Statement *use,
                          const Statement *spelled) {
  const IdList *value = &temporary->value.tokens, *tokens = &spelled->phrase.tokens;
  size_t at = 0;
  while (at + value->count <= tokens->count &&
         memcmp(tokens->items + at, value->items, value->count * sizeof(uint32_t)) != 0)
    at++;
  uint32_t selected = selected_at(&spelled->phrase, at + value->count);
  uint32_t name = phrase_name(temporary->variable->name, WORD_VARIABLE);
  for (size_t i = 0; i < use->phrase.tokens.count; i++)
    if (use->phrase.tokens.items[i] == name && selected_at(&use->phrase, i + 1) == selected)
      return true;
  return false;
}

// Whether the statement has the variable's value on one side where it has the variable on the
// other.
static bool stands_for(const Temporary *temporary, const StatementPair *pair) {
  const Phrase *value = &temporary->value;
  Side side = temporary->variable->side, other = side_opposite(side);
  bool has_value = phrase_count(&pair->sides[other]->phrase, value) >
                   phrase_count(&pair->sides[side]->phrase, value);
  if (has_value && (pair->likeness >= LIKENESS_OF_SUBSTITUTED ||
                    (value->tokens.count > 4 && pair->likeness >= 0.75) ||
                    (value->tokens.count > 2 &&
                     is_used_alike(temporary, pair->sides[side], pair->sides[other]))))
    return true;
  LIST_EACH (replacement, pair->replacements) {
    const Node *part = replacement->sides[other];
    if (!part || !node_says(replacement->sides[side], temporary->variable->name))
      continue;
    if (phrase_of(part, temporary->arena).hash == value->hash ||
        (part->descendants && pair->likeness >= LIKENESS_OF_SUBSTITUTED))
      return true;
  }
  return false;
}

static StatementPairList find_uses(const Temporary *temporary) {
  StatementPairList found = {0};
  LIST_EACH (use, temporary->variable->uses) {
    const StatementPair *pair = matching_statement(temporary->body, *use);
    if (pair && pair->replacements.count && stands_for(temporary, pair))
      LIST_PUSH(temporary->arena, &found, *pair);
  }
  return found;
}

static void report(Findings *findings, const Entity *variable, StatementPairList uses) {
  bool is_new = variable->side == SIDE_NEW;
  findings_add(findings, is_new ? "Extract Variable" : "Inline Variable", "%s in %s",
               findings_name(findings, variable), findings_place(findings, variable));
  findings_entity(findings, variable,
                  is_new ? "extracted variable declaration" : "inlined variable declaration");
  LIST_EACH (pair, uses)
    for (Side side = 0; side < SIDE_COUNT; side++)
      findings_code(findings, pair->sides[side]->member, pair->sides[side]->node,
                    side == variable->side ? "statement with the name of the variable"
                                           : "statement with the initializer of the variable");
}

static bool name_if_used(Findings *findings, const BodyMatch *body, const Entity *variable,
                         const Node *value) {
  Temporary temporary = {body, variable, phrase_of(value, findings->arena), findings->arena};
  StatementPairList uses = find_uses(&temporary);
  if (uses.count)
    report(findings, variable, uses);
  return uses.count;
}

// `source` gives the variable `value`. One branch of an extracted value may be the old expression.
static bool try_value(Findings *findings, const BodyMatch *body, const Entity *variable,
                      const Statement *source, const Node *value) {
  if (!value || matching_statement(body, source))
    return false;
  return name_if_used(findings, body, variable, value) ||
         (variable->side == SIDE_NEW && node_is(value, "ternary_expression") &&
          (name_if_used(findings, body, variable, node_field(value, "consequence")) ||
           name_if_used(findings, body, variable, node_field(value, "alternative"))));
}

// An extracted variable may get its value by an assignment. One that starts as a mere default and
// is assigned later has no value to inline.
static void try_values(Findings *findings, const BodyMatch *body, const Entity *variable) {
  StatementList assignments = {0};
  for (size_t i = 0; i < variable->uses.count && i < ASSIGNMENT_SEARCH_LIMIT; i++)
    if (node_says(variable->uses.items[i]->target, variable->name))
      LIST_PUSH(findings->arena, &assignments, variable->uses.items[i]);
  bool is_old = variable->side == SIDE_OLD;
  if ((is_old && assignments.count && variable->code && !variable->code->descendants) ||
      try_value(findings, body, variable, variable->statement, variable->code) || is_old)
    return;
  LIST_EACH (assignment, assignments)
    if (try_value(findings, body, variable, *assignment, (*assignment)->value))
      return;
}

void rule_extract_or_inline_variable(Findings *findings, const BodyMatch *body) {
  for (Side side = 0; side < SIDE_COUNT; side++)
    LIST_EACH (variable, body->unmatched_variables[side])
      if ((*variable)->kind == ENTITY_VARIABLE)
        try_values(findings, body, *variable);
}
