// Replace Nested Conditional With Guard Clauses.
#include "refactor/code/flow.h"
#include "refactor/code/logic.h"
#include "refactor/rules/rules.h"

// The branch of `old` that now follows `guard`, unnested; empty if there is none.
static Span lifted_branch(Edit *edit, const Choice *old, const Choice *guard) {
  Words passed = logic_terms(edit, SIDE_NEW, guard->condition, false);
  for (int value = 0; value < 2; value++) {
    Span branch = old->branches[value];
    Words terms = logic_terms(edit, SIDE_OLD, old->condition, value);
    bool is_nested = branch.from != branch.to && span_has(span_of(old->node), branch.from);
    if (is_nested && (words_cover(passed, terms, 100) || words_cover(terms, passed, 100)) &&
        edit_alike(edit, SIDE_OLD, branch, guard->branches[false]))
      return branch;
  }
  return (Span){0};
}

// One guard is worth the name if it unnests more than a simple statement, or is a new way out. To
// drop the `else` after a `return` is neither.
static bool is_enough(const Choice *old, Span lifted, const Choice *guard) {
  const Node *last = flow_last(lifted);
  bool is_large = last != lifted.from || node_is(last, "if_statement") || flow_is_loop(last);
  if (lifted.from == old->branches[false].from)
    return !flow_is_jump(flow_last(old->branches[true]));
  Span out = guard->branches[true];
  return is_large && lifted.to - lifted.from > out.to - out.from;
}

void rule_guard_clauses(Findings *findings, const Pair *pair) {
  Edit edit;
  if (!edit_open(findings, pair->body, &edit))
    return;
  ChoiceList choices[SIDE_COUNT];
  flow_differing_choices(&edit, choices);
  NodeList nested = {0}, guards = {0};
  bool is_worth_naming = false;
  LIST_EACH (guard, choices[SIDE_NEW]) {
    size_t count = nested.count;
    if (!guard->is_guard)
      continue;
    LIST_EACH (old, choices[SIDE_OLD]) {
      if (old->is_taken || !node_is(old->node, "if_statement"))
        continue;
      Span lifted = lifted_branch(&edit, old, guard);
      if (!lifted.from)
        continue;
      old->is_taken = true;
      is_worth_naming |= is_enough(old, lifted, guard) ||
                         (nested.count && span_has(span_of(nested.items[0]), old->node));
      LIST_PUSH(edit.arena, &nested, old->node);
    }
    if (nested.count > count)
      LIST_PUSH(edit.arena, &guards, guard->node);
  }
  if (is_worth_naming)
    edit_report(&edit, "Replace Nested Conditional With Guard Clauses", "with", nested, guards);
}
