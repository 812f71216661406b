// types.c: declarations whose type changed.
#include "base/text.h"
#include "refactor/rules/rules.h"

void rule_change_type(Findings *findings, const Pair *pair) {
  const Entity *old = pair->sides[SIDE_OLD], *new = pair->sides[SIDE_NEW];
  if (!old->type_node || !new->type_node || text_equal(old->type, new->type))
    return;
  if (old->kind == ENTITY_METHOD) {
    findings_add(findings, "Change Return Type", "%s to %s in %s", old->type, new->type,
                 findings_inside(findings, new));
    findings_code(findings, old, old->type_node, "original return type");
    findings_code(findings, new, new->type_node, "changed return type");
    findings_context(findings, old, "original method declaration");
    findings_context(findings, new, "method declaration with changed return type");
    return;
  }
  const char *type = "Change Variable Type";
  if (old->kind == ENTITY_FIELD)
    type = "Change Attribute Type";
  else if (entity_is_parameter(old) && entity_is_parameter(new))
    type = "Change Parameter Type";
  findings_add(findings, type, "%s : %s to %s : %s in %s", old->name, old->type, new->name,
               new->type, findings_place(findings, new));
  findings_pair(findings, pair, "changed-type");
}
