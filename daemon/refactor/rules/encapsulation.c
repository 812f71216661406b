// Encapsulate Attribute: a field goes behind new accessors.
#include <string.h>
#include <strings.h>

#include "base/text.h"
#include "refactor/code/callers.h"
#include "refactor/code/flow.h"
#include "refactor/code/heading.h"
#include "refactor/rules/rules.h"

// Whether `name` is `prefix` and the field's name, which may start with `_`.
static bool is_named_for(const char *name, const char *prefix, const char *field) {
  return text_starts_with(name, prefix) &&
         strcasecmp(name + strlen(prefix), field + strspn(field, "_")) == 0;
}

static bool is_getter(const Entity *method, const char *field) {
  if (method->parameters.count || !method->type || text_equal(method->type, "void"))
    return false;
  return node_says(flow_sole_expression(method), field) ||
         ((is_named_for(method->name, "get", field) || is_named_for(method->name, "is", field)) &&
          snippet_count_uses(method->code, field));
}

static bool is_setter(const Entity *method, const char *field) {
  if (method->parameters.count != 1 || method->is_constructor)
    return false;
  const Node *sole = flow_sole_expression(method);
  return (node_is(node_field(sole, "operator"), "=") &&
          node_says(snippet_bare(node_field(sole, "left")), field) &&
          node_says(node_field(sole, "right"), method->parameters.items[0]->name)) ||
         (is_named_for(method->name, "set", field) && snippet_count_uses(method->code, field));
}

static size_t count_mentions(const Entity *member, const char *name) {
  size_t count = 0;
  SPAN_EACH (node, span_of(member->code))
    count += node_says(node, name) && !node->descendants && !text_equal(node->field, "name");
  return count;
}

static bool replaces_access(Callers *callers, const Entity *accessor, const Pair *field) {
  CallerList list = callers_of(callers, accessor);
  LIST_EACH (caller, list)
    if (count_mentions(caller->pair->sides[SIDE_OLD], field->sides[SIDE_OLD]->name) >
        count_mentions(caller->pair->sides[SIDE_NEW], field->sides[SIDE_NEW]->name))
      return true;
  return false;
}

static void find_accessors(Findings *findings, Callers *callers, const Pair *pair,
                           EntityList users) {
  const Entity *field = pair->sides[SIDE_NEW];
  EntityList accessors = {0};
  Buffer names = {.arena = findings->arena};
  bool is_used = heading_is_narrowed(field);
  LIST_EACH (method, users) {
    if (!(is_getter(*method, field->name) || is_setter(*method, field->name)))
      continue;
    LIST_PUSH(findings->arena, &accessors, *method);
    buffer_format(&names, "%s%s", names.size ? " and " : "", findings_name(findings, *method));
    is_used = is_used || replaces_access(callers, *method, pair);
  }
  if (!accessors.count || !is_used)
    return;
  findings_add(findings, "Encapsulate Attribute", "%s with method%s %s in %s",
               findings_name(findings, field), accessors.count > 1 ? "s" : "", buffer_text(&names),
               findings_place(findings, field));
  findings_pair(findings, pair, "encapsulated");
  LIST_EACH (accessor, accessors) {
    findings_entity(findings, *accessor,
                    (*accessor)->parameters.count ? "added setter" : "added getter");
    CallerList list = callers_of(callers, *accessor);
    LIST_EACH (caller, list)
      findings_pair(findings, caller->pair, "calling");
  }
}

// Enters the method in `users`, from a Pair of fields to the EntityList of the methods that use it.
static void note_user(Table *users, Entity *method, Arena *arena) {
  SPAN_EACH (node, span_of(method->code)) {
    const Entity *field =
        snippet_is_variable(node) ? roster_field(method->owner, node_text(node, arena)) : NULL;
    if (!field || !field->match)
      continue;
    TableEntry *entry =
        table_enter(arena, users, (Bytes){(const uint8_t *)&field->pair, sizeof(Pair *)});
    EntityList *list = entry->value = entry->value ? entry->value : ARENA_NEW(arena, EntityList);
    if (!list->count || list->items[list->count - 1] != method)
      LIST_PUSH(arena, list, method);
  }
}

void rule_encapsulated_attributes(Findings *findings) {
  Table users = {0};
  LIST_EACH (classes, findings->matching->pairs[ENTITY_CLASS])
    LIST_EACH (method, (*classes)->sides[SIDE_NEW]->methods)
      if (!(*method)->match && (*method)->parameters.count <= 1)
        note_user(&users, *method, findings->arena);
  Callers callers = {.matching = findings->matching, .side = SIDE_NEW};
  LIST_EACH (pair, findings->matching->pairs[ENTITY_FIELD]) {
    const TableEntry *entry = table_find(&users, (Bytes){(const uint8_t *)pair, sizeof(Pair *)});
    if (entry && !(*pair)->is_moved)
      find_accessors(findings, &callers, *pair, *(const EntityList *)entry->value);
  }
}
