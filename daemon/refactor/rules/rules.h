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
  /* The end of the table. */

#define RULE_DECLARE(Kind, name) Kind##Rule rule_##name;
RULES(RULE_DECLARE)

void rules_apply(Findings *findings);
