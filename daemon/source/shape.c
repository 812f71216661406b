#include "source/shape.h"

#include "model/class.h"

bool shape_is_type(const Node *node) {
  return node_is(node, "class_declaration") || node_is(node, "enum_declaration") ||
         node_is(node, "record_declaration") || shape_is_interface(node);
}

bool shape_is_interface(const Node *node) {
  return node_is(node, "interface_declaration") || node_is(node, "annotation_type_declaration");
}

bool shape_is_field(const Node *node) {
  return node_is(node, "field_declaration") || node_is(node, "constant_declaration") ||
         (node_is(node, "local_variable_declaration") && node_is(node_parent(node), "program"));
}

bool shape_is_method(const Node *node) {
  return node_is(node, "method_declaration") ||
         node_is(node, "annotation_type_element_declaration");
}

bool shape_is_annotation(const Node *node) {
  return node_is(node, "annotation") || node_is(node, "marker_annotation");
}

uint32_t shape_line(const Node *declaration) {
  const Node *name = node_field(declaration, "name");
  return (name ? name : declaration)->line;
}

NodeList shape_members(const Node *node, Arena *arena) {
  const Node *body = shape_is_type(node) ? node_field(node, "body") : node;
  const Node *after_constants = node_child(body, "enum_body_declarations");
  NodeList members = {0};
  NODE_EACH (member, body)
    if (member->descendants && member != after_constants)
      LIST_PUSH(arena, &members, member);
  NODE_EACH (member, after_constants)
    if (member->descendants)
      LIST_PUSH(arena, &members, member);
  return members;
}

NodeList shape_supertypes(const Node *declaration, Arena *arena) {
  NodeList types = {0};
  NODE_EACH (clause, declaration) {
    if (node_is(clause, "superclass"))
      LIST_PUSH(arena, &types, node_end(clause + 1));
    if (!node_is(clause, "super_interfaces") && !node_is(clause, "extends_interfaces"))
      continue;
    const Node *list = node_child(clause, "type_list");
    NODE_EACH (type, list)
      if (!node_is(type, ","))
        LIST_PUSH(arena, &types, type);
  }
  return types;
}

static uint32_t written_flags(const Node *declaration) {
  static const struct {
    const char *word;
    uint32_t flag;
  } words[] = {
      {"public", ACC_PUBLIC},     {"private", ACC_PRIVATE},     {"protected", ACC_PROTECTED},
      {"static", ACC_STATIC},     {"final", ACC_FINAL},         {"synchronized", ACC_SYNCHRONIZED},
      {"volatile", ACC_VOLATILE}, {"transient", ACC_TRANSIENT}, {"native", ACC_NATIVE},
      {"abstract", ACC_ABSTRACT}, {"strictfp", ACC_STRICT}};
  const Node *modifiers = node_child(declaration, "modifiers");
  uint32_t flags = 0;
  NODE_EACH (modifier, modifiers)
    for (size_t i = 0; i < COUNT_OF(words); i++)
      if (node_is(modifier, words[i].word))
        flags |= words[i].flag;
  return flags;
}

static uint32_t flags_in_interface(const Node *member, uint32_t flags) {
  if (!(flags & ACC_PRIVATE))
    flags |= ACC_PUBLIC;
  if (shape_is_method(member))
    return node_field(member, "body") ? flags : flags | ACC_ABSTRACT;
  return flags | ACC_STATIC | (shape_is_field(member) ? ACC_FINAL : 0);
}

uint32_t shape_flags(const Node *declaration) {
  if (node_is(declaration, "enum_constant"))
    return ACC_PUBLIC | ACC_STATIC | ACC_FINAL | ACC_ENUM;
  uint32_t flags = written_flags(declaration);
  bool in_interface = shape_is_interface(node_parent(node_parent(declaration)));
  return in_interface ? flags_in_interface(declaration, flags) : flags;
}

// The grammar names no part of `String... names`.
static Parameter variadic_parameter(const Node *node) {
  const Node *type = node_is(node + 1, "modifiers") ? node_end(node + 1) : node + 1;
  const Node *name = node_field(node_child(node, "variable_declarator"), "name");
  return (Parameter){.node = node, .type = type, .name = name, .is_variadic = true};
}

ParameterList shape_parameters(const Node *declaration, Arena *arena) {
  const Node *list = node_field(declaration, "parameters");
  ParameterList parameters = {0};
  NODE_EACH (node, list) {
    if (node_is(node, "spread_parameter"))
      LIST_PUSH(arena, &parameters, variadic_parameter(node));
    if (!node_is(node, "formal_parameter"))
      continue;
    Parameter parameter = {node, node_field(node, "type"), node_field(node, "name"),
                           node_field(node, "dimensions"), false};
    // The grammar may take the receiver parameter for one that is called `this`.
    if (!node_says(parameter.name, "this"))
      LIST_PUSH(arena, &parameters, parameter);
  }
  return parameters;
}

const char *shape_type_name(const Node *type, Arena *arena) {
  if (shape_is_annotation(type))
    type = node_field(type, "name");
  Buffer name = {.arena = arena};
  for (const Node *node = type; node != node_end(type);) {
    bool skipped =
        shape_is_annotation(node) || node_is(node, "type_arguments") || node_is(node, "dimensions");
    if (!node->descendants)
      buffer_add(&name, node->start, node->size);
    node = skipped ? node_end(node) : node + 1;
  }
  return buffer_text(&name);
}
