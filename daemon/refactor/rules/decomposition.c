// Decompose Conditional: a condition, or a part of it, gets a name as a new method.
#include "base/text.h"
#include "refactor/code/flow.h"
#include "refactor/rules/rules.h"

// The new methods that a condition calls, and all the words that it has through them.
typedef struct Expansion {
  EntityList helpers;
  Words of_helpers, all;
} Expansion;

static Expansion expand(Edit *edit, const Node *condition) {
  const Matching *matching = edit->findings->matching;
  Expansion expansion = {0};
  LIST_EACH (call, edit->code[SIDE_NEW]->calls) {
    Entity *helper =
        span_has(span_of(condition), call->node) ? matching_callee(matching, call) : NULL;
    if (!helper || !matching_is_alone(matching, helper) || !text_equal(helper->type, "boolean"))
      continue;
    LIST_PUSH(edit->arena, &expansion.helpers, helper);
    expansion.of_helpers =
        words_join(expansion.of_helpers, words_of_callee(helper, call, edit->arena), edit->arena);
  }
  expansion.all =
      words_join(expansion.of_helpers, edit_words(edit, SIDE_NEW, span_of(condition)), edit->arena);
  return expansion;
}

static bool has_logic(const Node *condition) {
  SPAN_EACH (node, span_of(condition))
    if (node_is(node, "binary_expression") || node_is(node, "instanceof_expression") ||
        node_is(node, "lambda_expression"))
      return true;
  return false;
}

static bool is_new_call(const Edit *edit, Span branch) {
  const Matching *matching = edit->findings->matching;
  LIST_EACH (call, edit->code[SIDE_NEW]->calls) {
    const Entity *callee = span_has(branch, call->node) ? matching_callee(matching, call) : NULL;
    if (callee && matching_is_alone(matching, callee))
      return node_end(branch.from) == branch.to;
  }
  return false;
}

// To wrap a plain call decomposes nothing, unless the branches are named too.
static bool takes_apart(const Edit *edit, const Choice *old, const Choice *new) {
  return has_logic(old->condition) ||
         (is_new_call(edit, new->branches[true]) && is_new_call(edit, new->branches[false]));
}

static bool spells_out(Edit *edit, const Choice *old, const Expansion *expansion) {
  Words words = edit_words(edit, SIDE_OLD, span_of(old->condition));
  return words_cover(expansion->all, words, 70) && words_cover(words, expansion->of_helpers, 60);
}

// The matching may have followed the condition into the helper, so all choices are looked at.
void rule_decomposed_conditionals(Findings *findings, const Pair *pair) {
  Edit edit;
  if (!edit_open(findings, pair->body, &edit))
    return;
  ChoiceList choices[SIDE_COUNT];
  flow_differing_choices(&edit, choices);
  LIST_EACH (new, choices[SIDE_NEW]) {
    Expansion expansion = expand(&edit, new->condition);
    LIST_EACH (old, choices[SIDE_OLD]) {
      if (!expansion.helpers.count || old->is_taken || !spells_out(&edit, old, &expansion) ||
          !takes_apart(&edit, old, new))
        continue;
      old->is_taken = true;
      edit_report_one(&edit, "Decompose Conditional", "to", old->node, new->node);
      LIST_EACH (helper, expansion.helpers)
        findings_entity(findings, *helper, "method for the condition");
      break;
    }
  }
}
