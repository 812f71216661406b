// types.c: declarations whose type changed.
#include "base/text.h"
#include "refactor/rules/rules.h"

void rule_change_type(Findings *findings, const Pair *pair) {
  const Entity *old = pair->sides[SIDE_OLD], *new = pair->sides[SIDE_NEW];
  if (!old->type_node || !new->type_node || text_equal(old->type, new->type) ||
      matching_is_incidental(pair))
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
  if (entity_is_field(old) && entity_is_field(new))
    type = "Change Attribute Type";
  else if (entity_is_parameter(old) && entity_is_parameter(new))
    type = "Change Parameter Type";
  findings_add(findings, type, "%s : %s to %s : %s in %s", old->name, old->type, new->name,
               new->type, findings_place(findings, new));
  findings_pair(findings, pair, "changed-type");
}

// The methods of anonymous and local classes are statements of the member that holds them.
void rule_change_inner_method(Findings *findings, const BodyMatch *body) {
  LIST_EACH (pair, body->pairs) {
    const Node *old = pair->sides[SIDE_OLD]->node, *new = pair->sides[SIDE_NEW]->node;
    const Node *types[] = {node_field(old, "type"), node_field(new, "type")};
    if (!node_is(old, "method_declaration") || snippet_equal(types[SIDE_OLD], types[SIDE_NEW]) ||
        !snippet_equal(node_field(old, "name"), node_field(new, "name")))
      continue;
    findings_add(findings, "Change Return Type", "%s to %s in method %s within %s",
                 snippet_text(types[SIDE_OLD], findings->arena),
                 snippet_text(types[SIDE_NEW], findings->arena),
                 snippet_text(node_field(new, "name"), findings->arena),
                 findings_inside(findings, body->sides[SIDE_NEW]));
    findings_code(findings, body->sides[SIDE_OLD], types[SIDE_OLD], "original return type");
    findings_code(findings, body->sides[SIDE_NEW], types[SIDE_NEW], "changed return type");
  }
}
