// members.c: methods and attributes that were renamed, moved, extracted or inlined.
#include "base/text.h"
#include "refactor/rules/rules.h"

static const char *type_for(const Findings *findings, const char *verb, const Entity *member) {
  return text_format(findings->arena, "%s %s", verb,
                     member->kind == ENTITY_METHOD ? "Method" : "Attribute");
}

static bool is_renamed(const Pair *pair) {
  return !pair->sides[SIDE_OLD]->is_constructor &&
         !text_equal(pair->sides[SIDE_OLD]->name, pair->sides[SIDE_NEW]->name);
}

// An attribute is spelled without its access here.
static const char *typed_name(const Findings *findings, const Entity *field) {
  return text_format(findings->arena, "%s : %s", field->name, field->type);
}

void rule_rename_member(Findings *findings, const Pair *pair) {
  const Entity *old = pair->sides[SIDE_OLD], *new = pair->sides[SIDE_NEW];
  if (!pair->body || pair->is_moved || !is_renamed(pair))
    return;
  if (old->kind == ENTITY_METHOD)
    findings_add(findings, "Rename Method", "%s renamed to %s in %s", findings_name(findings, old),
                 findings_name(findings, new), findings_place(findings, new));
  else
    findings_add(findings, "Rename Attribute", "%s to %s in %s", typed_name(findings, old),
                 typed_name(findings, new), findings_place(findings, new));
  findings_pair(findings, pair, "renamed");
}

void rule_move_member(Findings *findings, const Pair *pair) {
  const Entity *old = pair->sides[SIDE_OLD], *new = pair->sides[SIDE_NEW];
  if (!pair->body || !pair->is_moved)
    return;
  const char *verb = "Move", *done = "moved";
  const Matching *matching = findings->matching;
  bool is_renamed_field = is_renamed(pair) && old->kind == ENTITY_FIELD;
  if (!is_renamed_field && (matching_inherits(matching, old->owner->match, new->owner) ||
                            matching_inherits(matching, old->owner, new->owner->match))) {
    verb = "Pull Up";
    done = "pulled up";
  } else if (!is_renamed_field && matching_inherits(matching, new->owner, old->owner->match)) {
    verb = "Push Down";
    done = "pushed down";
  } else if (is_renamed(pair)) {
    verb = "Move And Rename";
    done = "moved and renamed";
  }
  const char *from = findings_place(findings, old), *to = findings_place(findings, new);
  const char *before = findings_name(findings, old), *after = findings_name(findings, new);
  if (is_renamed_field)
    findings_add(findings, type_for(findings, verb, old),
                 "%s renamed to %s and moved from %s to %s", before, after, from, to);
  else
    findings_add(findings, type_for(findings, verb, old), "%s from %s to %s from %s", before, from,
                 after, to);
  findings_pair(findings, pair, done);
}

static void describe_extraction(Findings *findings, const Extraction *extraction) {
  const Entity *old = extraction->host->sides[SIDE_OLD], *new = extraction->host->sides[SIDE_NEW];
  const char *helper = findings_name(findings, extraction->helper);
  const char *place = findings_place(findings, extraction->helper);
  bool is_moved = extraction->helper->owner != extraction->host->sides[extraction->side]->owner;
  if (extraction->side == SIDE_NEW && is_moved)
    findings_add(findings, "Extract And Move Method", "%s extracted from %s in %s & moved to %s",
                 helper, findings_name(findings, old), findings_place(findings, old), place);
  else if (extraction->side == SIDE_NEW)
    findings_add(findings, "Extract Method", "%s extracted from %s in %s", helper,
                 findings_name(findings, old), place);
  else if (is_moved)
    findings_add(findings, "Move And Inline Method", "%s moved from %s to %s & inlined to %s",
                 helper, place, findings_place(findings, new), findings_name(findings, new));
  else
    findings_add(findings, "Inline Method", "%s inlined to %s in %s", helper,
                 findings_name(findings, new), findings_place(findings, new));
}

void rule_extract_or_inline_method(Findings *findings, const Extraction *extraction) {
  static const struct {
    const char *helper, *hosts[SIDE_COUNT], *code[SIDE_COUNT], *call;
  } roles[SIDE_COUNT] = {[SIDE_OLD] = {"inlined method declaration",
                                       {"target method declaration before inline",
                                        "target method declaration after inline"},
                                       {"inlined code from inlined method declaration",
                                        "inlined code in target method declaration"},
                                       "inlined method invocation"},
                         [SIDE_NEW] = {"extracted method declaration",
                                       {"source method declaration before extraction",
                                        "source method declaration after extraction"},
                                       {"extracted code from source method declaration",
                                        "extracted code to extracted method declaration"},
                                       "extracted method invocation"}};
  Side side = extraction->side;
  describe_extraction(findings, extraction);
  findings_entity(findings, extraction->helper, roles[side].helper);
  for (Side at = 0; at < SIDE_COUNT; at++) {
    findings_entity(findings, extraction->host->sides[at], roles[side].hosts[at]);
    LIST_EACH (pair, extraction->body->pairs)
      findings_code(findings, pair->sides[at]->member, pair->sides[at]->node, roles[side].code[at]);
  }
  findings_code(findings, extraction->call->statement->member, extraction->call->node,
                roles[side].call);
}
