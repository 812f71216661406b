// Parameters that come, go, change places, or are gathered in an object.
#include "base/text.h"
#include "refactor/code/callers.h"
#include "refactor/location.h"
#include "refactor/rules/rules.h"

// The parameter that `parameter` is on the other side of `pair`, or the variable; or NULL.
static const Entity *counterpart(const Pair *pair, const Entity *parameter) {
  LIST_EACH (variable, pair->body->variables)
    if ((*variable)->sides[parameter->side] == parameter)
      return (*variable)->sides[side_opposite(parameter->side)];
  return NULL;
}

static const char *names_of(const Findings *findings, EntityList parameters) {
  Buffer text = {.arena = findings->arena};
  LIST_EACH (parameter, parameters)
    buffer_format(&text, "%s%s", text.size ? ", " : "", findings_name(findings, *parameter));
  return buffer_text(&text);
}

static const char *key_of(Side side, Location at, Arena *arena) {
  return text_format(arena, "%d %u:%u %s", side, at.start_line, at.start_column, at.file);
}

// Where the parameters are that an earlier rule has called merged or split.
static Table regrouped_parameters(const Findings *findings) {
  Table places = {0};
  LIST_EACH (found, findings->list) {
    if (!text_equal(found->type, "Merge Parameter") && !text_equal(found->type, "Split Parameter"))
      continue;
    for (Side side = 0; side < SIDE_COUNT; side++)
      LIST_EACH (location, found->locations[side])
        table_add(findings->arena, &places, key_of(side, *location, findings->arena));
  }
  return places;
}

static void find_lone_parameters(Findings *findings, const Pair *pair, Side side,
                                 const Table *regrouped) {
  static const char *const types[SIDE_COUNT] = {"Remove Parameter", "Add Parameter"};
  static const char *const roles[SIDE_COUNT] = {"removed parameter", "added parameter"};
  Arena *arena = findings->arena;
  LIST_EACH (parameter, pair->sides[side]->parameters) {
    if (counterpart(pair, *parameter) ||
        table_has(regrouped, key_of(side, location_of_entity(*parameter, "", arena), arena)))
      continue;
    findings_add(findings, types[side], "%s in %s", findings_name(findings, *parameter),
                 findings_place(findings, *parameter));
    findings_entity(findings, *parameter, roles[side]);
    findings_pair(findings, pair, "changed");
  }
}

void rule_added_parameters(Findings *findings) {
  Table regrouped = regrouped_parameters(findings);
  LIST_EACH (pair, findings->matching->pairs[ENTITY_METHOD])
    for (Side side = 0; side < SIDE_COUNT; side++)
      find_lone_parameters(findings, *pair, side, &regrouped);
}

static bool keeps_order(const Pair *pair) {
  const Node *previous = NULL;
  LIST_EACH (parameter, pair->sides[SIDE_OLD]->parameters) {
    const Entity *new = counterpart(pair, *parameter);
    if (!new || new->kind != ENTITY_PARAMETER)
      continue;
    if (previous && new->node < previous)
      return false;
    previous = new->node;
  }
  return true;
}

void rule_reordered_parameters(Findings *findings, const Pair *pair) {
  if (keeps_order(pair))
    return;
  const Entity *old = pair->sides[SIDE_OLD], *new = pair->sides[SIDE_NEW];
  findings_add(findings, "Reorder Parameter", "[%s] to [%s] in %s",
               names_of(findings, old->parameters), names_of(findings, new->parameters),
               findings_inside(findings, new));
  LIST_EACH (parameter, old->parameters)
    findings_entity(findings, *parameter, "original parameter declaration");
  LIST_EACH (parameter, new->parameters)
    findings_entity(findings, *parameter, "reordered parameter declaration");
  findings_pair(findings, pair, "changed");
}

// The parameters of `side` that the other side does not have with the same type.
static EntityList differing(const Pair *pair, Side side, Arena *arena) {
  EntityList found = {0};
  LIST_EACH (parameter, pair->sides[side]->parameters) {
    const Entity *other = counterpart(pair, *parameter);
    if (!other || other->kind != ENTITY_PARAMETER || !text_equal(other->type, (*parameter)->type))
      LIST_PUSH(arena, &found, *parameter);
  }
  return found;
}

// Those of `parameters` for which `class` has a field of their own, by name or else by type.
static EntityList held_by(const Entity *class, EntityList parameters, Arena *arena) {
  EntityList held = {0}, used = {0};
  LIST_EACH (parameter, parameters) {
    Entity *holder = roster_field(class, (*parameter)->name);
    LIST_EACH (field, class->fields)
      if (!holder && !((*field)->flags & ACC_STATIC) && !entity_list_has(used, *field) &&
          text_equal((*field)->type, (*parameter)->type))
        holder = *field;
    if (holder) {
      LIST_PUSH(arena, &used, holder);
      LIST_PUSH(arena, &held, *parameter);
    }
  }
  return held;
}

// To pass an object that the callers already had is another refactoring.
static bool is_made_for(Callers *callers, const Entity *class, const Entity *method) {
  Arena *arena = callers->matching->arena;
  if (matching_is_alone(callers->matching, class))
    return true;
  CallerList list = callers_of(callers, method);
  LIST_EACH (caller, list)
    if (callers_count(caller->pair->sides[SIDE_NEW], class->name, arena) >
        callers_count(caller->pair->sides[SIDE_OLD], class->name, arena))
      return true;
  return false;
}

static void find_parameter_object(Findings *findings, Callers *callers, const Pair *pair) {
  const Entity *method = pair->sides[SIDE_NEW];
  EntityList gone = differing(pair, SIDE_OLD, findings->arena);
  if (gone.count < 2)
    return;
  EntityList come = differing(pair, SIDE_NEW, findings->arena);
  LIST_EACH (object, come) {
    const Entity *class = matching_class(findings->matching, method->owner, (*object)->type);
    EntityList held = class ? held_by(class, gone, findings->arena) : (EntityList){0};
    if (held.count < 2 || !is_made_for(callers, class, method))
      continue;
    findings_add(findings, "Introduce Parameter Object", "[%s] to %s in %s",
                 names_of(findings, held), findings_name(findings, *object),
                 findings_inside(findings, method));
    LIST_EACH (parameter, held)
      findings_entity(findings, *parameter, "gathered parameter");
    findings_entity(findings, *object, "parameter object");
    findings_pair(findings, pair, "changed");
    if (matching_is_alone(findings->matching, class))
      findings_entity(findings, class, "class of the parameter object");
  }
}

void rule_parameter_objects(Findings *findings) {
  Callers callers = {.matching = findings->matching, .side = SIDE_NEW};
  LIST_EACH (pair, findings->matching->pairs[ENTITY_METHOD])
    find_parameter_object(findings, &callers, *pair);
}
