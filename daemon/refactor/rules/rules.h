// rules.h: a rule reads the matching and reports the refactorings of one type or family. To add
// one, write its function in this folder and give it a line in RULES.
#pragma once

#include "refactor/findings.h"

// A rule's kind says what it is called for.
typedef void PairRule(Findings *findings, const Pair *pair);      // Each pair, of any kind.
typedef PairRule ClassRule, MethodRule, FieldRule;                // Each pair of that kind.
typedef PairRule VariableRule;                                    // Parameters too.
typedef void BodyRule(Findings *findings, const BodyMatch *body); // Of pairs and of extractions.
typedef void ExtractionRule(Findings *findings, const Extraction *extraction);
typedef void WholeRule(Findings *findings); // Once.

// RULE(Kind, name) stands for the function `rule_name`, of the type `KindRule`.
#define RULES(RULE)                                                                                \
  RULE(Whole, rename_package)                                                                      \
  RULE(Whole, move_source_folder)                                                                  \
  RULE(Class, move_or_rename_class)                                                                \
  RULE(Whole, extract_or_collapse_class)                                                           \
  RULE(Whole, extract_supertype)                                                                   \
  RULE(Pair, rename_member)                                                                        \
  RULE(Pair, move_member)                                                                          \
  RULE(Extraction, extract_or_inline_method)                                                       \
  RULE(Pair, change_type)                                                                          \
  RULE(Variable, rename_variable)                                                                  \
  RULE(Body, extract_or_inline_variable)                                                           \
  RULE(Whole, extract_or_inline_attribute)                                                         \
  RULE(Body, exchange_variable_and_attribute)                                                      \
  RULE(Body, merge_or_split_variables)                                                             \
  RULE(Class, merge_or_split_attributes)                                                           \
  /* The end of the table. */

#define RULE_DECLARE(Kind, name) Kind##Rule rule_##name;
RULES(RULE_DECLARE)

void rules_apply(Findings *findings);
