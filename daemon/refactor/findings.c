#include "refactor/findings.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "refactor/location.h"
#include "refactor/model/catalog.h"

static Refactoring *current(const Findings *findings) {
  return &findings->list.items[findings->list.count - 1];
}

void findings_add(Findings *findings, const char *type, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  const char *rest = text_vformat(findings->arena, format, arguments);
  va_end(arguments);
  const char *description = text_format(findings->arena, "%s %s", type, rest);
  LIST_PUSH(findings->arena, &findings->list,
            (Refactoring){.type = type, .description = description});
}

static void add_element(Findings *findings, const Entity *entity) {
  ElementNameList *elements = &current(findings)->elements[entity->side];
  ElementName name = catalog_name(findings->matching->catalog, entity);
  LIST_EACH (known, *elements)
    if (text_equal(known->name, name.name) && text_equal(known->class_name, name.class_name) &&
        text_equal(known->descriptor, name.descriptor))
      return;
  LIST_PUSH(findings->arena, elements, name);
}

void findings_context(Findings *findings, const Entity *entity, const char *role) {
  LIST_PUSH(findings->arena, &current(findings)->locations[entity->side],
            location_of_entity(entity, role, findings->arena));
}

void findings_entity(Findings *findings, const Entity *entity, const char *role) {
  findings_context(findings, entity, role);
  add_element(findings, entity);
}

void findings_code(Findings *findings, const Entity *holder, const Node *node, const char *role) {
  LIST_PUSH(findings->arena, &current(findings)->locations[holder->side],
            location_of_code(holder->file, node, role, findings->arena));
  add_element(findings, holder);
}

void findings_pair(Findings *findings, const Pair *pair, const char *verb) {
  static const char *const nouns[] = {"type", "method", "attribute", "variable", "variable"};
  for (Side side = 0; side < SIDE_COUNT; side++)
    findings_entity(findings, pair->sides[side],
                    text_format(findings->arena, "%s %s declaration",
                                side == SIDE_OLD ? "original" : verb,
                                nouns[pair->sides[side]->kind]));
}

const char *findings_name(const Findings *findings, const Entity *entity) {
  return entity_text(entity, findings->arena);
}

const char *findings_place(const Findings *findings, const Entity *entity) {
  if (entity->kind >= ENTITY_PARAMETER)
    return findings_inside(findings, entity->owner);
  return text_format(findings->arena, "class %s", entity_class(entity)->full_name);
}

const char *findings_inside(const Findings *findings, const Entity *member) {
  return text_format(findings->arena, "%s %s from class %s",
                     member->kind == ENTITY_FIELD ? "attribute" : "method",
                     findings_name(findings, member), entity_class(member)->full_name);
}

static int compare_numbers(uint32_t a, uint32_t b) {
  return (a > b) - (a < b);
}

static int compare_first_locations(LocationList a, LocationList b) {
  if (!a.count || !b.count)
    return compare_numbers(!a.count, !b.count);
  int order = strcmp(a.items->file, b.items->file);
  order = order ? order : compare_numbers(a.items->start_line, b.items->start_line);
  return order ? order : compare_numbers(a.items->start_column, b.items->start_column);
}

static int compare_refactorings(const void *first, const void *second) {
  const Refactoring *a = first, *b = second;
  int order = compare_first_locations(a->locations[SIDE_NEW], b->locations[SIDE_NEW]);
  order = order ? order : compare_first_locations(a->locations[SIDE_OLD], b->locations[SIDE_OLD]);
  return order ? order : strcmp(a->description, b->description);
}

RefactoringList findings_finish(Findings *findings) {
  RefactoringList all = findings->list, distinct = {0};
  if (all.count)
    qsort(all.items, all.count, sizeof(Refactoring), compare_refactorings);
  LIST_EACH (refactoring, all)
    if (refactoring == all.items || compare_refactorings(refactoring - 1, refactoring))
      LIST_PUSH(findings->arena, &distinct, *refactoring);
  return distinct;
}
