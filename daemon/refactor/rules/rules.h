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
  RULE(Class, extract_supertype)                                                                   \
  RULE(Pair, rename_member)                                                                        \
  RULE(Pair, move_member)                                                                          \
  RULE(Extraction, extract_or_inline_method)                                                       \
  RULE(Whole, move_code)                                                                           \
  RULE(Pair, change_type)                                                                          \
  RULE(Body, change_inner_method)                                                                  \
  RULE(Variable, rename_variable)                                                                  \
  RULE(Body, extract_or_inline_variable)                                                           \
  RULE(Whole, extract_or_inline_attribute)                                                         \
  RULE(Body, exchange_variable_and_attribute)                                                      \
  RULE(Body, replace_attribute)                                                                    \
  RULE(Body, merge_or_split_variables)                                                             \
  RULE(Body, split_reused_variable)                                                                \
  RULE(Class, merge_or_split_attributes)                                                           \
  RULE(Whole, added_parameters)                                                                    \
  RULE(Method, reordered_parameters)                                                               \
  RULE(Whole, parameter_objects)                                                                   \
  RULE(Pair, modifiers)                                                                            \
  RULE(Pair, access)                                                                               \
  RULE(Pair, annotations)                                                                          \
  RULE(Method, thrown)                                                                             \
  RULE(Class, declaration_kind)                                                                    \
  RULE(Body, inverted_conditions)                                                                  \
  RULE(Body, merged_conditionals)                                                                  \
  RULE(Body, ternaries)                                                                            \
  RULE(Method, decomposed_conditionals)                                                            \
  RULE(Method, guard_clauses)                                                                      \
  RULE(Method, duplicate_fragments)                                                                \
  RULE(Body, control_flags)                                                                        \
  RULE(Method, parameter_assignments)                                                              \
  RULE(Method, queries)                                                                            \
  RULE(Body, merged_catches)                                                                       \
  RULE(Method, exception_tests)                                                                    \
  RULE(Body, resources)                                                                            \
  RULE(Method, assertions)                                                                         \
  RULE(Method, assert_throws)                                                                      \
  RULE(Body, lambdas)                                                                              \
  RULE(Body, pipelines)                                                                            \
  RULE(Body, diamonds)                                                                             \
  RULE(Whole, encapsulated_attributes)                                                             \
  RULE(Whole, factory_methods)                                                                     \
  RULE(Whole, delegates)                                                                           \
  RULE(Method, method_objects)                                                                     \
  RULE(Whole, template_methods)                                                                    \
  /* The end of the table. */

#define RULE_DECLARE(Kind, name) Kind##Rule rule_##name;
RULES(RULE_DECLARE)

void rules_apply(Findings *findings);
