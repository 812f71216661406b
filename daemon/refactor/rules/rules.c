#include "refactor/rules/rules.h"

static void apply_to_kinds(Findings *findings, PairRule *rule, EntityKind first, EntityKind last) {
  for (EntityKind kind = first; kind <= last; kind++)
    LIST_EACH (pair, findings->matching->pairs[kind])
      rule(findings, *pair);
}

static void apply_to_bodies(Findings *findings, BodyRule *rule) {
  LIST_EACH (body, findings->matching->bodies)
    rule(findings, *body);
}

static void apply_to_extractions(Findings *findings, ExtractionRule *rule) {
  LIST_EACH (extraction, findings->matching->extractions)
    rule(findings, extraction);
}

#define APPLY_Pair(rule) apply_to_kinds(findings, rule, ENTITY_CLASS, ENTITY_VARIABLE)
#define APPLY_Class(rule) apply_to_kinds(findings, rule, ENTITY_CLASS, ENTITY_CLASS)
#define APPLY_Method(rule) apply_to_kinds(findings, rule, ENTITY_METHOD, ENTITY_METHOD)
#define APPLY_Field(rule) apply_to_kinds(findings, rule, ENTITY_FIELD, ENTITY_FIELD)
#define APPLY_Variable(rule) apply_to_kinds(findings, rule, ENTITY_PARAMETER, ENTITY_VARIABLE)
#define APPLY_Body(rule) apply_to_bodies(findings, rule)
#define APPLY_Extraction(rule) apply_to_extractions(findings, rule)
#define APPLY_Whole(rule) rule(findings)
#define APPLY(Kind, name) APPLY_##Kind(rule_##name);

void rules_apply(Findings *findings) {
  RULES(APPLY)
}
