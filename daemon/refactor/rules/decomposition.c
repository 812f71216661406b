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

// A bare variable that goes behind a getter is no condition to decompose.
static bool spells_out(Edit *edit, const Choice *old, const Expansion *expansion) {
  Words words = edit_words(edit, SIDE_OLD, span_of(old->condition));
  return expansion->of_helpers.count > 1 && words_cover(expansion->all, words, 70) &&
         words_cover(words, expansion->of_helpers, 60);
}

// The matching may have followed the condition into the helper, so all choices are looked at.
void rule_decomposed_conditionals(Findings *findings, const Pair *pair) {
  Edit edit;
  if (!edit_open(findings, pair->body, &edit))
    return;
  ChoiceList olds = flow_all_choices(&edit, SIDE_OLD), news = flow_all_choices(&edit, SIDE_NEW);
  flow_take_same(olds, news);
  LIST_EACH (new, news) {
    Expansion expansion = new->is_taken ? (Expansion){0} : expand(&edit, new->condition);
    LIST_EACH (old, olds) {
      if (!expansion.helpers.count || old->is_taken || !spells_out(&edit, old, &expansion))
        continue;
      old->is_taken = true;
      edit_report_one(&edit, "Decompose Conditional", "to", old->node, new->node);
      LIST_EACH (helper, expansion.helpers)
        findings_entity(findings, *helper, "method for the condition");
      break;
    }
  }
}
