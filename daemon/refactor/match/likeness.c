#include "refactor/match/likeness.h"

#include <math.h>

#include "base/text.h"

static const char *family_of(const Statement *statement) {
  static const struct {
    const char *kind, *family;
  } families[] = {
      {"local_variable_declaration", "value"},
      {"expression_statement", "value"},
      {"return_statement", "value"},
      {"yield_statement", "value"},
      {"field_declaration", "value"},
      {"for_statement", "loop"},
      {"enhanced_for_statement", "loop"},
      {"while_statement", "loop"},
      {"do_statement", "loop"},
      {"try_with_resources_statement", "try_statement"},
  };
  for (size_t i = 0; i < COUNT_OF(families); i++)
    if (node_is(statement->node, families[i].kind))
      return families[i].family;
  return statement->node == statement->value ? "value" : statement->node->kind;
}

// The name of the method or class that its value calls last.
static const Node *callee_of(const Statement *statement) {
  const Node *value = statement->value;
  if (node_is(value, "cast_expression"))
    value = snippet_bare(node_field(value, "value"));
  if (node_is(value, "method_invocation"))
    return node_field(value, "name");
  if (node_is(statement->node, "explicit_constructor_invocation"))
    return node_field(statement->node, "constructor");
  const Node *type =
      node_is(value, "object_creation_expression") ? node_field(value, "type") : NULL;
  return node_is(type, "generic_type") ? type + 1 : type;
}

static bool both_say(const Node *a, const Node *b) {
  return a && b && snippet_equal(a, b);
}

static double likeness_of_phrases(const Phrase *a, const Phrase *b) {
  double likeness = 0.95 * phrase_likeness(a->words, b->words);
  if (a->value_hash && a->value_hash == b->value_hash)
    likeness = fmax(likeness, a->value_end - a->value_start > 2 ? 0.8 + 0.15 * likeness : 0.4);
  if (a->shape == b->shape)
    likeness = 0.5 + 0.45 * likeness;
  return likeness;
}

double likeness_of(const Reading *a, const Reading *b) {
  const Statement *x = a->statement, *y = b->statement;
  if (x->hash == y->hash)
    return 1;
  if (!node_is(x->node, y->node->kind) && !text_equal(family_of(x), family_of(y)))
    return 0;
  if (a->phrase.hash == b->phrase.hash || a->phrase.hash == y->hash || x->hash == b->phrase.hash)
    return 0.98;
  double likeness = likeness_of_phrases(&x->phrase, &y->phrase);
  if (a->phrase.hash != x->hash || b->phrase.hash != y->hash)
    likeness = fmax(likeness, likeness_of_phrases(&a->phrase, &b->phrase));
  if (both_say(x->target, y->target))
    likeness += (0.95 - likeness) * 0.45;
  if (both_say(callee_of(x), callee_of(y)))
    likeness += (0.95 - likeness) * 0.3;
  else if (x->value && y->value && !x->is_compound &&
           both_say(node_field(x->value, "arguments"), node_field(y->value, "arguments")))
    likeness += (0.95 - likeness) * 0.1;
  return likeness;
}

double likeness_weight(const Statement *statement) {
  return fmin(1, 0.2 * (double)statement->phrase.words.count);
}
