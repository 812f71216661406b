#include "refactor/location.h"

#include <ctype.h>
#include <string.h>

#include "base/text.h"

// The kinds whose names are not the grammar's in capitals.
static const struct {
  const char *kind, *name;
} element_types[] = {
    {"class_declaration", "TYPE_DECLARATION"},
    {"interface_declaration", "TYPE_DECLARATION"},
    {"enum_declaration", "TYPE_DECLARATION"},
    {"record_declaration", "TYPE_DECLARATION"},
    {"annotation_type_declaration", "TYPE_DECLARATION"},
    {"program", "TYPE_DECLARATION"},
    {"constructor_declaration", "METHOD_DECLARATION"},
    {"compact_constructor_declaration", "METHOD_DECLARATION"},
    {"annotation_type_element_declaration", "ANNOTATION_TYPE_MEMBER_DECLARATION"},
    {"static_initializer", "INITIALIZER"},
    {"constant_declaration", "FIELD_DECLARATION"},
    {"enum_constant", "ENUM_CONSTANT_DECLARATION"},
    {"local_variable_declaration", "VARIABLE_DECLARATION_STATEMENT"},
    {"formal_parameter", "SINGLE_VARIABLE_DECLARATION"},
    {"spread_parameter", "SINGLE_VARIABLE_DECLARATION"},
    {"catch_formal_parameter", "SINGLE_VARIABLE_DECLARATION"},
    {"resource", "VARIABLE_DECLARATION_EXPRESSION"},
    {"try_with_resources_statement", "TRY_STATEMENT"},
    {"finally_clause", "FINALLY_BLOCK"},
    {"switch_expression", "SWITCH_STATEMENT"},
    {"switch_label", "SWITCH_CASE"},
    {"explicit_constructor_invocation", "CONSTRUCTOR_INVOCATION"},
    {"object_creation_expression", "CLASS_INSTANCE_CREATION"},
    {"array_creation_expression", "ARRAY_CREATION"},
    {"class_body", "ANONYMOUS_CLASS_DECLARATION"},
    {"marker_annotation", "ANNOTATION"},
    {"binary_expression", "INFIX_EXPRESSION"},
    {"unary_expression", "PREFIX_EXPRESSION"},
    {"ternary_expression", "TERNARY_OPERATOR"},
    {"assignment_expression", "ASSIGNMENT"},
    {"identifier", "SIMPLE_NAME"},
};

static const char *element_type_of(const Node *node, Arena *arena) {
  for (size_t i = 0; i < COUNT_OF(element_types); i++)
    if (node_is(node, element_types[i].kind))
      return element_types[i].name;
  if (text_ends_with(node->kind, "_type") || text_ends_with(node->kind, "type_identifier"))
    return "TYPE";
  if (text_ends_with(node->kind, "integer_literal") || text_ends_with(node->kind, "point_literal"))
    return "NUMBER_LITERAL";
  if (node_is(node, "true") || node_is(node, "false"))
    return "BOOLEAN_LITERAL";
  if (node_is(node_parent(node), "modifiers") && !node->descendants)
    return "MODIFIER";
  char *name = text_copy(arena, node->kind);
  for (char *letter = name; *letter; letter++)
    *letter = (char)toupper((unsigned char)*letter);
  return name;
}

enum { COLUMN_STEP = 256 };

static uint32_t count_on(uint32_t count, const char *from, const char *to) {
  for (; from < to; from++)
    count = *from == '\n' ? 0 : count + (((unsigned char)*from & 0xc0) != 0x80);
  return count;
}

// How many characters of its line come before every COLUMN_STEP-th byte of the class.
static const uint32_t *columns_of(const Entity *class, Arena *arena) {
  if (class->columns)
    return class->columns;
  const char *text = class->file->text.data, *start = class->node->start;
  const char *line = memrchr(text, '\n', (size_t)(start - text));
  size_t count = class->node->size / COLUMN_STEP + 1;
  uint32_t *columns = ARENA_ARRAY(arena, uint32_t, count);
  columns[0] = count_on(0, line ? line : text, start);
  for (size_t i = 1; i < count; i++, start += COLUMN_STEP)
    columns[i] = count_on(columns[i - 1], start, start + COLUMN_STEP);
  return ((Entity *)class)->columns = columns; // Only a cache.
}

// Generated code may be all on one line, so this does not count from the start of that.
static uint32_t characters_before(const Entity *holder, const char *at, Arena *arena) {
  while (holder->owner)
    holder = holder->owner;
  size_t offset = (size_t)(at - holder->node->start);
  return count_on(columns_of(holder, arena)[offset / COLUMN_STEP], at - offset % COLUMN_STEP, at);
}

Location location_of_code(const Entity *holder, const Node *node, const char *role, Arena *arena) {
  const Node *last = node_end(node) - 1;
  uint32_t end_line = last->line;
  for (uint32_t i = 0; i < last->size; i++)
    end_line += last->start[i] == '\n';
  return (Location){.file = holder->file->path,
                    .start_line = node->line,
                    .end_line = end_line,
                    .start_column = characters_before(holder, node->start, arena) + 1,
                    .end_column = characters_before(holder, last->start + last->size, arena),
                    .element_type = element_type_of(node, arena),
                    .description = role};
}

Location location_of_entity(const Entity *entity, const char *role, Arena *arena) {
  bool is_whole = node_is(entity->declarator, "variable_declarator");
  Location location =
      location_of_code(entity, is_whole ? entity->node : entity->declarator, role, arena);
  location.element = entity_text(entity, arena);
  if (entity->kind == ENTITY_VARIABLE && !is_whole && !node_is(entity->node, "resource"))
    location.element_type = "SINGLE_VARIABLE_DECLARATION";
  return location;
}
