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

const Node *likeness_callee(const Node *value) {
  if (node_is(value, "cast_expression"))
    value = snippet_bare(node_field(value, "value"));
  if (node_is(value, "method_invocation"))
    return node_field(value, "name");
  if (node_is(value, "explicit_constructor_invocation"))
    return node_field(value, "constructor");
  const Node *type =
      node_is(value, "object_creation_expression") ? node_field(value, "type") : NULL;
  return node_is(type, "generic_type") ? type + 1 : type;
}

// Goes a part of the way from `likeness` to that of statements which are all but the same.
static double closer(double likeness, double part) {
  return likeness + (0.95 - likeness) * part;
}

static double closer_for_callees(double likeness, const Node *a, const Node *b) {
  double names = node_is(a, b ? b->kind : "")
                     ? phrase_likeness_of_identifiers(likeness_callee(a), likeness_callee(b))
                     : 0;
  return names >= 0.5 ? closer(likeness, 0.35 * names * names + 0.05) : likeness;
}

double likeness_of_values(const Node *a, const Phrase *a_phrase, const Node *b,
                          const Phrase *b_phrase) {
  if (a_phrase->value_words.count < 2 || b_phrase->value_words.count < 2)
    return 0;
  return closer_for_callees(0.9 * phrase_likeness(a_phrase->value_words, b_phrase->value_words), a,
                            b);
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
    return LIKENESS_OF_SUBSTITUTED;
  double likeness = likeness_of_phrases(&x->phrase, &y->phrase);
  if (a->phrase.hash != x->hash || b->phrase.hash != y->hash)
    likeness = fmax(likeness, likeness_of_phrases(&a->phrase, &b->phrase));
  if (both_say(x->target, y->target))
    likeness = closer(likeness, 0.45);
  likeness =
      closer_for_callees(likeness, x->value ? x->value : x->node, y->value ? y->value : y->node);
  if (!node_is(x->node, y->node->kind))
    likeness = fmax(likeness, likeness_of_values(x->value, &a->phrase, y->value, &b->phrase));
  return likeness;
}

double likeness_weight(const Statement *statement) {
  return fmin(1, 0.2 * (double)statement->phrase.words.count);
}
