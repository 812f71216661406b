// groups.c: several parameters, variables or attributes that were merged into one, or the reverse.
#include "base/text.h"
#include "refactor/rules/rules.h"

enum { GROUP_SEARCH_LIMIT = 400 }; // Of lone ones on one side times those on the other.

typedef LIST(const BodyMatch *) BodyList;

static bool gives_way(BodyList bodies, const Entity *part, const Entity *whole) {
  LIST_EACH (body, bodies)
    if (matching_gives_way(*body, part, whole))
      return true;
  return false;
}

static void name_group(Findings *findings, const Entity *whole, EntityList parts) {
  static const char *const nouns[] = {[ENTITY_FIELD] = "Attribute",
                                      [ENTITY_PARAMETER] = "Parameter",
                                      [ENTITY_VARIABLE] = "Variable"};
  Arena *arena = findings->arena;
  Buffer names = {.arena = arena};
  LIST_EACH (part, parts)
    buffer_format(&names, "%s%s : %s", names.size ? ", " : "[", (*part)->name, (*part)->type);
  buffer_format(&names, "]");
  bool merged = whole->side == SIDE_NEW;
  const char *one = text_format(arena, "%s : %s", whole->name, whole->type),
             *many = buffer_text(&names);
  findings_add(findings,
               text_format(arena, "%s %s", merged ? "Merge" : "Split", nouns[whole->kind]),
               "%s to %s in %s", merged ? many : one, merged ? one : many,
               findings_place(findings, merged ? whole : parts.items[0]));
  findings_entity(findings, whole,
                  merged ? "new variable declaration" : "original variable declaration");
  LIST_EACH (part, parts)
    findings_entity(findings, *part,
                    merged ? "merged variable declaration" : "split variable declaration");
}

static size_t count_takers(BodyList bodies, const Entity *part, EntityList wholes) {
  size_t count = 0;
  LIST_EACH (whole, wholes)
    count += (*whole)->kind == part->kind && gives_way(bodies, part, *whole);
  return count;
}

static void find_groups(Findings *findings, BodyList bodies, const EntityList lone[SIDE_COUNT]) {
  if (lone[SIDE_OLD].count * lone[SIDE_NEW].count > GROUP_SEARCH_LIMIT)
    return;
  for (Side side = 0; side < SIDE_COUNT; side++)
    LIST_EACH (whole, lone[side]) {
      EntityList parts = {0};
      LIST_EACH (part, lone[side_opposite(side)])
        if ((*part)->kind == (*whole)->kind && (*part)->type && gives_way(bodies, *part, *whole) &&
            count_takers(bodies, *part, lone[side]) == 1)
          LIST_PUSH(findings->arena, &parts, *part);
      if (parts.count > 1 && (*whole)->type)
        name_group(findings, *whole, parts);
    }
}

void rule_merge_or_split_variables(Findings *findings, const BodyMatch *body) {
  find_groups(findings, (BodyList){&body, 1, 1}, body->unmatched_variables);
}

void rule_merge_or_split_attributes(Findings *findings, const Pair *pair) {
  EntityList lone[SIDE_COUNT] = {0};
  for (Side side = 0; side < SIDE_COUNT; side++)
    LIST_EACH (field, pair->sides[side]->fields)
      if (!(*field)->match || (*field)->pair->is_moved)
        LIST_PUSH(findings->arena, &lone[side], *field);
  BodyList bodies = {0};
  LIST_EACH (method, pair->sides[SIDE_OLD]->methods)
    if ((*method)->match && !(*method)->pair->is_moved)
      LIST_PUSH(findings->arena, &bodies, (*method)->pair->body);
  find_groups(findings, bodies, lone);
}

// A variable that was assigned several things in turn, each of which now has a variable of its own.
void rule_split_reused_variable(Findings *findings, const BodyMatch *body) {
  Table groups = {0};
  LIST_EACH (part, body->unmatched_variables[SIDE_NEW]) {
    const StatementPair *pair = (*part)->code ? matching_statement(body, (*part)->statement) : NULL;
    const Statement *assignment = pair && pair->likeness >= 0.8 ? pair->sides[SIDE_OLD] : NULL;
    const Entity *whole = assignment ? body_variable_at(assignment, assignment->target) : NULL;
    if (!whole || whole->kind != ENTITY_VARIABLE || whole->statement == assignment ||
        !whole->code || !whole->match || !whole->type)
      continue;
    TableEntry *entry =
        table_enter(findings->arena, &groups, (Bytes){(const uint8_t *)&whole, sizeof whole});
    EntityList *parts = entry->value =
        entry->value ? entry->value : ARENA_NEW(findings->arena, EntityList);
    if (!parts->count)
      LIST_PUSH(findings->arena, parts, whole->match);
    LIST_PUSH(findings->arena, parts, *part);
  }
  TABLE_EACH (entry, groups) {
    const EntityList *parts = entry->value;
    name_group(findings, parts->items[0]->match, *parts);
  }
}
