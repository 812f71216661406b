// Conditions that are inverted, merged or split, and an `if` that becomes a ternary.
#include "refactor/code/flow.h"
#include "refactor/code/logic.h"
#include "refactor/rules/rules.h"

// Branches with the same words, as `a - b` and `b - a`, are told apart by their order.
static size_t likeness(Edit *edit, Span old, Span new) {
  bool is_same = old.from != old.to &&
                 edit_span_hash(edit, SIDE_OLD, old) == edit_span_hash(edit, SIDE_NEW, new);
  return phrase_shared(edit_words(edit, SIDE_OLD, old), edit_words(edit, SIDE_NEW, new)) + is_same;
}

static bool branches_swap(Edit *edit, const Choice *old, const Choice *new) {
  size_t crossed = 0, straight = 0;
  bool lives_on = false;
  for (int value = 0; value < 2; value++) {
    size_t shared = likeness(edit, old->branches[value], new->branches[!value]);
    crossed += shared;
    straight += likeness(edit, old->branches[value], new->branches[value]);
    lives_on |= shared && edit_alike(edit, SIDE_OLD, old->branches[value], new->branches[!value]);
  }
  return lives_on && crossed > straight;
}

void rule_inverted_conditions(Findings *findings, const BodyMatch *body) {
  Edit edit;
  ChoiceList choices[SIDE_COUNT];
  if (!edit_open(findings, body, &edit))
    return;
  flow_changed_choices(&edit, choices);
  LIST_EACH (old, choices[SIDE_OLD])
    LIST_EACH (new, choices[SIDE_NEW])
      if (!new->is_taken && old->hash == ~new->hash &&node_is(old->node, new->node->kind) &&
          branches_swap(&edit, old, new)) {
        new->is_taken = true;
        edit_report_one(&edit, "Invert Condition", "to", old->node, new->node);
        break;
      }
}

// An `if` without an `else` stands for one branch only; the other value was assigned before it.
static bool yields_same(Edit *edit, const Choice *old, const Choice *ternary) {
  bool is_inverted = old->hash != ternary->hash;
  for (int value = 0; value < 2; value++) {
    Span branch = old->branches[value];
    Words yielded = edit_words(edit, SIDE_NEW, ternary->branches[value != is_inverted]);
    if (branch.from != branch.to && !words_cover(edit_words(edit, SIDE_OLD, branch), yielded, 70))
      return false;
  }
  return true;
}

void rule_ternaries(Findings *findings, const BodyMatch *body) {
  Edit edit;
  ChoiceList choices[SIDE_COUNT];
  if (!edit_open(findings, body, &edit))
    return;
  flow_changed_choices(&edit, choices);
  LIST_EACH (new, choices[SIDE_NEW])
    LIST_EACH (old, choices[SIDE_OLD])
      if (!old->is_taken && (old->hash == new->hash || old->hash == ~new->hash) &&
          node_is(old->node, "if_statement") && node_is(new->node, "ternary_expression") &&
          yields_same(&edit, old, new)) {
        old->is_taken = true;
        edit_report_one(&edit, "Replace Conditional With Ternary", "with", old->node, new->node);
        break;
      }
}

// Ifs, each reached when the one before has a certain value, that test some terms between them.
typedef struct Chain {
  NodeList links;
  Words terms;
  const Choice *last;
  bool value; // Of the last, on the way on.
} Chain;

// Two ifs in a row count as well, if they do the same.
static bool continues(const Chain *chain, const Choice *next) {
  const Choice *last = chain->last;
  return last &&
         (span_has(last->branches[chain->value], next->node) ||
          (!chain->value && span_has(flow_after(last->node), next->node) &&
           words_hash(last->branches[true], NULL) == words_hash(next->branches[true], NULL)));
}

static void extend(Edit *edit, Side side, Chain *chain, const Choice *next, Words wanted) {
  for (int value = 0; value < 2; value++) {
    Words terms = logic_terms(edit, side, next->condition, value);
    if (terms.count == wanted.count || !words_cover(wanted, terms, 100))
      continue;
    if (!continues(chain, next))
      *chain = (Chain){0};
    if (words_cover(chain->terms, terms, 100))
      continue;
    LIST_PUSH(edit->arena, &chain->links, next->node);
    chain->terms = words_join(chain->terms, terms, edit->arena);
    chain->last = next;
    chain->value = value;
  }
}

// Whether the two do the same when all the terms hold, or else when the last does not.
static bool ends_alike(Edit *edit, Side side, const Choice *whole, bool value, const Chain *chain) {
  const Span *ends = chain->last->branches;
  return edit_alike(edit, side, whole->branches[value], ends[chain->value]) ||
         edit_alike(edit, side, whole->branches[!value], ends[!chain->value]);
}

// A merged condition is often extracted at once, and is then all that a new method returns.
static const Node *spelled_out(const Edit *edit, Side side, const Node *condition) {
  const Matching *matching = edit->findings->matching;
  LIST_EACH (call, edit->code[side]->calls) {
    const Entity *helper =
        call->node == snippet_bare(condition) ? matching_callee(matching, call) : NULL;
    if (helper && matching_is_alone(matching, helper) && flow_sole_expression(helper))
      return flow_sole_expression(helper);
  }
  return condition;
}

// The ifs among `parts` that do between them what `whole`, of `side`, does; or none.
static NodeList chain_for(Edit *edit, Side side, const Choice *whole, ChoiceList parts) {
  const Node *condition = spelled_out(edit, side, whole->condition);
  for (int value = 0; value < 2; value++) {
    Words wanted = logic_terms(edit, side, condition, value);
    Chain chain = {0};
    for (size_t i = 0; wanted.count > 1 && i < parts.count; i++) {
      if (!parts.items[i].is_taken && node_is(parts.items[i].node, "if_statement"))
        extend(edit, side_opposite(side), &chain, &parts.items[i], wanted);
      if (chain.last == &parts.items[i] && words_cover(chain.terms, wanted, 100) &&
          ends_alike(edit, side, whole, value, &chain))
        return chain.links;
    }
  }
  return (NodeList){0};
}

static void take(ChoiceList choices, NodeList nodes) {
  LIST_EACH (choice, choices)
    LIST_EACH (node, nodes)
      choice->is_taken |= choice->node == *node;
}

void rule_merged_conditionals(Findings *findings, const BodyMatch *body) {
  static const char *const types[SIDE_COUNT] = {"Split Conditional", "Merge Conditional"};
  Edit edit;
  ChoiceList choices[SIDE_COUNT];
  if (!edit_open(findings, body, &edit))
    return;
  flow_changed_choices(&edit, choices);
  for (Side side = 0; side < SIDE_COUNT; side++)
    LIST_EACH (whole, choices[side]) {
      if (whole->is_taken)
        continue;
      NodeList nodes[SIDE_COUNT];
      nodes[side] = (NodeList){&whole->node, 1, 1};
      nodes[side_opposite(side)] = chain_for(&edit, side, whole, choices[side_opposite(side)]);
      take(choices[side_opposite(side)], nodes[side_opposite(side)]);
      if (nodes[side_opposite(side)].count)
        edit_report(&edit, types[side], "to", nodes[SIDE_OLD], nodes[SIDE_NEW]);
    }
}
