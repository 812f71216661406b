#include "refactor/code/logic.h"

#include "base/digest.h"

enum { DEPTH_LIMIT = 16 }; // Of `&&` within `||`. What lies deeper is compared by its text.

// That an expression has a value.
typedef struct Claim {
  const Node *node;
  bool value;
} Claim;

static bool has_operator(const Node *node, const char *sign) {
  return node_is(node_field(node, "operator"), sign);
}

// Without `!`, `== true` and the like around it.
static Claim simplified(Claim claim) {
  for (;;) {
    const Node *node = snippet_bare(claim.node), *right = node_field(node, "right");
    bool is_equal = has_operator(node, "==");
    if (has_operator(node, "!"))
      claim = (Claim){node_field(node, "operand"), !claim.value};
    else if ((is_equal || has_operator(node, "!=")) &&
             (node_is(right, "true") || node_is(right, "false")))
      claim = (Claim){node_field(node, "left"), claim.value ^ (is_equal != node_is(right, "true"))};
    else
      return (Claim){node, claim.value};
  }
}

static uint64_t call_hash(Edit *edit, Side side, const Node *call) {
  static const char *const opposites[][2] = {{"isPresent", "isEmpty"},
                                             {"isNotEmpty", "isEmpty"},
                                             {"isNotBlank", "isBlank"},
                                             {"nonNull", "isNull"}};
  uint64_t operands = hash_number(edit_hash(edit, side, node_field(call, "object")),
                                  edit_hash(edit, side, node_field(call, "arguments")));
  for (size_t i = 0; i < COUNT_OF(opposites); i++) {
    if (node_says(node_field(call, "name"), opposites[i][0]))
      return ~hash_text(operands, opposites[i][1]);
    if (node_says(node_field(call, "name"), opposites[i][1]))
      return hash_text(operands, opposites[i][1]);
  }
  return edit_hash(edit, side, call);
}

static bool is_size(const Node *node) {
  const Node *name = node_field(node, node_is(node, "field_access") ? "field" : "name");
  return node_says(name, "size") || node_says(name, "length");
}

static uint64_t atom_hash(Edit *edit, Side side, const Node *node) {
  if (node_is(node, "method_invocation"))
    return call_hash(edit, side, node);
  if (!node_is(node, "binary_expression"))
    return edit_hash(edit, side, node);
  const Node *operands[] = {node_field(node, "left"), node_field(node, "right")};
  uint64_t left = edit_hash(edit, side, operands[0]), right = edit_hash(edit, side, operands[1]);
  uint64_t equal = hash_text(left + right, "==");
  uint64_t less = hash_number(left, right), greater = hash_number(right, left);
  if (is_size(operands[0]) && node_says(operands[1], "0"))
    greater = ~equal;
  const struct {
    const char *sign;
    uint64_t hash;
  } forms[] = {{"==", equal}, {"!=", ~equal}, {"<", less},
               {">=", ~less}, {">", greater}, {"<=", ~greater}};
  for (size_t i = 0; i < COUNT_OF(forms); i++)
    if (has_operator(node, forms[i].sign))
      return forms[i].hash;
  return edit_hash(edit, side, node);
}

static uint64_t claim_hash(Edit *edit, Side side, Claim claim, unsigned depth);

static Words claim_terms(Edit *edit, Side side, Claim whole, unsigned depth) {
  Words terms = {0};
  LIST(Claim) pending = {0};
  LIST_PUSH(edit->arena, &pending, whole);
  while (pending.count) {
    Claim claim = simplified(pending.items[--pending.count]);
    if (has_operator(claim.node, claim.value ? "&&" : "||")) {
      LIST_PUSH(edit->arena, &pending, (Claim){node_field(claim.node, "left"), claim.value});
      LIST_PUSH(edit->arena, &pending, (Claim){node_field(claim.node, "right"), claim.value});
    } else {
      LIST_PUSH(edit->arena, &terms, (uint32_t)claim_hash(edit, side, claim, depth + 1));
    }
  }
  phrase_sort(&terms);
  return terms;
}

static uint64_t claim_hash(Edit *edit, Side side, Claim claim, unsigned depth) {
  claim = simplified(claim);
  bool is_and = has_operator(claim.node, "&&");
  if (depth > DEPTH_LIMIT || (!is_and && !has_operator(claim.node, "||"))) {
    uint64_t hash = atom_hash(edit, side, claim.node);
    return claim.value ? hash : ~hash;
  }
  Words terms = claim_terms(edit, side, (Claim){claim.node, is_and}, depth);
  uint64_t sum = 0;
  LIST_EACH (term, terms)
    sum += hash_number(0, *term);
  return claim.value == is_and ? sum : ~sum;
}

uint64_t logic_hash(Edit *edit, Side side, const Node *condition) {
  return claim_hash(edit, side, (Claim){condition, true}, 0);
}

Words logic_terms(Edit *edit, Side side, const Node *condition, bool value) {
  return claim_terms(edit, side, (Claim){condition, value}, 0);
}
