// variables.c: variables and parameters that were renamed, or that became each other.
#include "base/text.h"
#include "refactor/rules/rules.h"

// Whether the variable's value came from a parameter that the other version does without. Then it
// is that parameter which changed.
static bool replaces_parameter(const Entity *variable) {
  LIST_EACH (parameter, variable->owner->parameters)
    if ((!(*parameter)->match || !text_equal((*parameter)->name, (*parameter)->match->name)) &&
        snippet_count_uses(variable->code, (*parameter)->name))
      return true;
  return false;
}

void rule_rename_variable(Findings *findings, const Pair *pair) {
  const Entity *old = pair->sides[SIDE_OLD], *new = pair->sides[SIDE_NEW];
  const char *type = entity_is_parameter(old) ? "Rename Parameter" : "Rename Variable";
  if (entity_is_field(old) && entity_is_field(new))
    type = "Rename Attribute";
  if (old->kind != new->kind && replaces_parameter(old->kind == ENTITY_VARIABLE ? old : new))
    return;
  if (old->kind != new->kind)
    type = new->kind == ENTITY_PARAMETER ? "Parameterize Variable" : "Localize Parameter";
  else if (text_equal(old->name, new->name) || matching_is_incidental(pair))
    return;
  findings_add(findings, type, "%s to %s in %s", findings_name(findings, old),
               findings_name(findings, new), findings_place(findings, new));
  findings_pair(findings, pair, "renamed");
}
