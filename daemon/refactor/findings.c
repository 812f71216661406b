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

static void add_name(ElementNameList *elements, ElementName name, Arena *arena) {
  // Repeats come close together, and a package may have thousands of classes.
  enum { LOOK_BACK_LIMIT = 64 };
  for (size_t back = 1; back <= elements->count && back <= LOOK_BACK_LIMIT; back++) {
    const ElementName *known = &elements->items[elements->count - back];
    if (text_equal(known->name, name.name) && text_equal(known->class_name, name.class_name) &&
        text_equal(known->descriptor, name.descriptor))
      return;
  }
  LIST_PUSH(arena, elements, name);
}

static void add_element(Findings *findings, const Entity *entity) {
  add_name(&current(findings)->elements[entity->side],
           catalog_name(findings->matching->catalog, entity), findings->arena);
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
            location_of_code(holder, node, role, findings->arena));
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

static int compare_locations(const Location *a, const Location *b) {
  int order = strcmp(a->file, b->file);
  order = order ? order : compare_numbers(a->start_line, b->start_line);
  return order ? order : compare_numbers(a->start_column, b->start_column);
}

static int compare_first_locations(LocationList a, LocationList b) {
  return a.count && b.count ? compare_locations(a.items, b.items)
                            : compare_numbers(!a.count, !b.count);
}

static int compare_refactorings(const void *first, const void *second) {
  const Refactoring *a = first, *b = second;
  int order = compare_first_locations(a->locations[SIDE_NEW], b->locations[SIDE_NEW]);
  order = order ? order : compare_first_locations(a->locations[SIDE_OLD], b->locations[SIDE_OLD]);
  return order ? order : strcmp(a->description, b->description);
}

static void merge_into(Refactoring *kept, const Refactoring *repeat, Arena *arena) {
  for (Side side = 0; side < SIDE_COUNT; side++) {
    LocationList *locations = &kept->locations[side];
    size_t known = locations->count;
    LIST_EACH (location, repeat->locations[side]) {
      size_t i = 0;
      while (i < known && compare_locations(&locations->items[i], location))
        i++;
      if (i == known)
        LIST_PUSH(arena, locations, *location);
    }
    LIST_EACH (name, repeat->elements[side])
      add_name(&kept->elements[side], *name, arena);
  }
}

RefactoringList findings_finish(Findings *findings) {
  RefactoringList distinct = {0};
  Table descriptions = {0};
  LIST_EACH (refactoring, findings->list) {
    uint32_t number =
        table_number(findings->arena, &descriptions, bytes_of_text(refactoring->description));
    if (number >= distinct.count)
      LIST_PUSH(findings->arena, &distinct, *refactoring);
    else
      merge_into(&distinct.items[number], refactoring, findings->arena);
  }
  if (distinct.count)
    qsort(distinct.items, distinct.count, sizeof(Refactoring), compare_refactorings);
  return distinct;
}
