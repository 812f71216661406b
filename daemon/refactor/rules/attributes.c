// attributes.c: attributes that took the place of expressions, variables or other attributes.
#include "base/text.h"
#include "refactor/rules/rules.h"

enum { NAMESAKE_LIMIT = 64 }; // How many fields of one name in other classes are looked at.

// The field, of a changed file, that a name in `statement` most likely means; or NULL.
static const Entity *field_at(const Findings *findings, const Statement *statement,
                              const Node *node) {
  const Node *name = snippet_last_name(node);
  if (!name || !snippet_is_variable(name) || body_variable_at(statement, name))
    return NULL;
  const char *text = node_text(name, findings->arena);
  for (const Entity *class = statement->member->owner; class; class = class->owner)
    if (roster_field(class, text))
      return roster_field(class, text);
  EntityList namesakes = matching_members(findings->matching, statement->member->side, text);
  namesakes.count = namesakes.count < NAMESAKE_LIMIT ? namesakes.count : NAMESAKE_LIMIT;
  LIST_EACH (field, namesakes)
    if ((*field)->kind == ENTITY_FIELD &&
        ((*field)->flags & ACC_STATIC ||
         matching_inherits(findings->matching, statement->member->owner, (*field)->owner)))
      return *field;
  return NULL;
}

// The statements in which a lone field stands for its value.
typedef struct Uses {
  const Entity *field;
  LIST(const StatementPair *) pairs;
} Uses;

static void note_uses(const Findings *findings, const StatementPair *pair, Side side,
                      Table *found) {
  Arena *arena = findings->arena;
  LIST_EACH (replacement, pair->replacements) {
    const Entity *field = field_at(findings, pair->sides[side], replacement->sides[side]);
    if (!field || field->match || !field->code ||
        !snippet_equal(field->code, replacement->sides[side_opposite(side)]))
      continue;
    TableEntry *entry = table_enter(arena, found, (Bytes){(const uint8_t *)&field, sizeof field});
    Uses *uses = entry->value = entry->value ? entry->value : ARENA_NEW(arena, Uses);
    uses->field = field;
    LIST_PUSH(arena, &uses->pairs, pair);
  }
}

void rule_extract_or_inline_attribute(Findings *findings) {
  Table found = {0};
  LIST_EACH (body, findings->matching->bodies)
    LIST_EACH (pair, (*body)->pairs)
      for (Side side = 0; side < SIDE_COUNT; side++)
        note_uses(findings, pair, side, &found);
  TABLE_EACH (entry, found) {
    const Uses *uses = entry->value;
    bool is_new = uses->field->side == SIDE_NEW;
    findings_add(findings, is_new ? "Extract Attribute" : "Inline Attribute", "%s in %s",
                 findings_name(findings, uses->field), findings_place(findings, uses->field));
    findings_entity(findings, uses->field,
                    is_new ? "extracted attribute declaration" : "inlined attribute declaration");
    LIST_EACH (pair, uses->pairs)
      for (Side side = 0; side < SIDE_COUNT; side++)
        findings_code(findings, (*pair)->sides[side]->member, (*pair)->sides[side]->node,
                      side == uses->field->side
                          ? "statement with the name of the attribute"
                          : "statement with the initializer of the attribute");
  }
}

// The field that stands in one statement of the pair where `variable` does in the other, or NULL.
static const Entity *field_instead(const Findings *findings, const StatementPair *pair,
                                   const Entity *variable) {
  Side side = variable->side, other = side_opposite(side);

  LIST_EACH (replacement, pair->replacements)
    if (body_variable_at(pair->sides[side], replacement->sides[side]) == variable)
      return field_at(findings, pair->sides[other], replacement->sides[other]);

  STATEMENT_EACH (part, pair->sides[other])
    if (node_says(part, variable->name))
      return field_at(findings, pair->sides[other], part);
  return NULL;
}

// Whether the field is given the value that the variable was declared with.
static bool keeps_value(const BodyMatch *body, const Entity *variable, const Entity *field) {
  if (!variable->code || !text_equal(variable->type, field->type))
    return false;
  const StatementPair *declaration = matching_statement(body, variable->statement);
  return snippet_equal(variable->code, field->code) ||
         (declaration && text_equal(variable->name, field->name) &&
          node_says(declaration->sides[field->side]->target, field->name));
}

static void name_exchange(Findings *findings, const BodyMatch *body, const Entity *variable) {
  const Entity *field = NULL;
  for (size_t i = 0; !field && i <= variable->uses.count; i++) {
    const Statement *use = i ? variable->uses.items[i - 1] : variable->statement;
    const StatementPair *pair = use ? matching_statement(body, use) : NULL;
    field = pair ? field_instead(findings, pair, variable) : NULL;
  }
  if (!field || field->match)
    return;

  bool to_field = variable->side == SIDE_OLD;
  if (to_field
          ? !keeps_value(body, variable, field)
          : !text_equal(field->name, variable->name) && !text_equal(field->type, variable->type))
    return;
  const Entity *old = to_field ? variable : field, *new = to_field ? field : variable;
  const char *type = to_field                             ? "Replace Variable With Attribute"
                     : variable->kind == ENTITY_PARAMETER ? "Parameterize Attribute"
                                                          : "Replace Attribute With Variable";
  findings_add(findings, type, "%s : %s to %s : %s in %s", old->name, old->type, new->name,
               new->type, findings_inside(findings, body->sides[SIDE_NEW]));
  findings_entity(findings, old, "original variable declaration");
  findings_entity(findings, new, "renamed variable declaration");
  findings_entity(findings, body->sides[SIDE_OLD], "original method declaration");
  findings_entity(findings, body->sides[SIDE_NEW], "method declaration with renamed variable");
}

void rule_exchange_variable_and_attribute(Findings *findings, const BodyMatch *body) {
  for (Side side = 0; side < SIDE_COUNT; side++)
    LIST_EACH (variable, body->unmatched_variables[side])
      if ((*variable)->type)
        name_exchange(findings, body, *variable);
}

// A deleted attribute whose uses went to one that another class had all along.
void rule_replace_attribute(Findings *findings, const BodyMatch *body) {
  LIST_EACH (pair, body->pairs)
    LIST_EACH (replacement, pair->replacements) {
      const Entity *old = field_at(findings, pair->sides[SIDE_OLD], replacement->sides[SIDE_OLD]);
      if (!old || old->match)
        continue;
      const Entity *new = field_at(findings, pair->sides[SIDE_NEW], replacement->sides[SIDE_NEW]);
      if (!new || !new->match || new->owner == old->owner->match ||
          !text_equal(old->type, new->type))
        continue;
      findings_add(findings, "Replace Attribute", "%s from %s with %s from %s",
                   findings_name(findings, old), findings_place(findings, old),
                   findings_name(findings, new), findings_place(findings, new));
      findings_entity(findings, old, "original attribute declaration");
      findings_context(findings, new, "replaced attribute declaration");
      findings_code(findings, body->sides[SIDE_OLD], pair->sides[SIDE_OLD]->node,
                    "statement with the original attribute");
      findings_code(findings, body->sides[SIDE_NEW], pair->sides[SIDE_NEW]->node,
                    "statement with the replaced attribute");
    }
}
