#include "source/locals.h"

#include "base/text.h"
#include "source/inherit.h"
#include "source/shape.h"

typedef struct LocalSupertype {
  const char *name;
  const char *end;
} LocalSupertype;

static bool is_any_of(const Node *node, const char *const *kinds) {
  for (; *kinds; kinds++)
    if (node_is(node, *kinds))
      return true;
  return false;
}

static const char *end_of(const Node *node) {
  return node->start + node->size;
}

static const char *scope_end(const Node *node) {
  static const char *const scopes[] = {"block",
                                       "constructor_body",
                                       "switch_block",
                                       "class_body",
                                       "lambda_expression",
                                       "for_statement",
                                       "enhanced_for_statement",
                                       "try_with_resources_statement",
                                       "catch_clause",
                                       "method_declaration",
                                       "constructor_declaration",
                                       NULL};
  while (node_parent(node) && !is_any_of(node, scopes))
    node = node_parent(node);
  return end_of(node);
}

static void declare(const Locals *locals, Table *names, const Node *name, Local local) {
  Arena *scratch = locals->context->scratch;
  TableEntry *entry = table_enter(scratch, names, node_bytes(name));
  const Local *known = entry->value;
  local.name = name;
  if (!known || known->end < local.end)
    entry->value = arena_copy(scratch, &local, sizeof local);
}

void locals_add_parameters(Locals *locals, const Node *declaration) {
  ParameterList parameters = shape_parameters(declaration, locals->context->scratch);
  for (uint32_t i = 0; i < parameters.count; i++)
    declare(locals, &locals->variables, parameters.items[i].name,
            (Local){.end = end_of(declaration), .position = i + 1});
}

static void add_supertype(Locals *locals, const Node *type, const Node *body) {
  const Context *context = locals->context;
  if (!type)
    return;
  const char *name = resolve_type(context->scope, shape_type_name(type, context->scratch));
  LIST_PUSH(context->scratch, &locals->supertypes, (LocalSupertype){name, end_of(body)});
}

static void add_supertypes(Locals *locals, const Node *body) {
  while (locals->supertypes.count &&
         locals->supertypes.items[locals->supertypes.count - 1].end <= body->start)
    locals->supertypes.count--;
  const Node *owner = node_parent(body);
  add_supertype(locals, node_field(owner, "type"), body);
  NodeList types = shape_supertypes(owner, locals->context->scratch);
  LIST_EACH (type, types)
    add_supertype(locals, *type, body);
}

// A class's members may be used before they are declared.
static void enter_class(Locals *locals, const Node *body) {
  Local local = {.end = end_of(body)};
  if (!locals_in_class(locals, body->start))
    locals->class_end = local.end;
  add_supertypes(locals, body);
  NodeList members = shape_members(body, locals->context->scratch);
  LIST_EACH (member, members) {
    if (shape_is_method(*member))
      declare(locals, &locals->methods, node_field(*member, "name"), local);
    if (shape_is_type(*member))
      declare(locals, &locals->types, node_field(*member, "name"), local);
    NODE_EACH (declarator, *member)
      if (node_is(declarator, "variable_declarator"))
        declare(locals, &locals->variables, node_field(declarator, "name"), local);
  }
}

static bool names_variable(const Node *name) {
  static const char *const by_role[] = {
      "variable_declarator",    "formal_parameter",      "catch_formal_parameter", "resource",
      "enhanced_for_statement", "instanceof_expression", "enum_constant",          NULL};
  static const char *const by_place[] = {"inferred_parameters", "type_pattern",
                                         "record_pattern_component", NULL};
  const Node *parent = node_parent(name);
  if (text_equal(name->field, "name"))
    return is_any_of(parent, by_role);
  return text_equal(name->field, "parameters") || is_any_of(parent, by_place);
}

bool locals_visit(Locals *locals, const Node *node) {
  static const char *const bodies[] = {"class_body", "interface_body", "enum_body", NULL};
  const Node *parent = node_parent(node);
  if (node->descendants) {
    if (is_any_of(node, bodies))
      enter_class(locals, node);
    return false;
  }
  bool is_identifier = node_is(node, "identifier");
  if (is_identifier && names_variable(node)) {
    declare(locals, &locals->variables, node, (Local){.end = scope_end(node)});
    return true;
  }
  if (is_identifier ? shape_is_type(parent)
                    : node_is(node, "type_identifier") && node_is(parent, "type_parameter")) {
    declare(locals, &locals->types, node, (Local){.end = scope_end(node)});
    return true;
  }
  return is_identifier && text_ends_with(parent->kind, "_declaration");
}

static const Local *find(const Table *names, const char *name, const char *at) {
  const Local *local = table_get(names, name);
  return local && at < local->end ? local : NULL;
}

const Local *locals_variable(const Locals *locals, const char *name, const char *at) {
  return find(&locals->variables, name, at);
}

bool locals_have_type(const Locals *locals, const char *name, const char *at) {
  const Context *owner;
  return find(&locals->types, name, at) || context_type_variable(locals->context, name, &owner);
}

bool locals_have_member(const Locals *locals, const char *name, bool is_method, const char *at) {
  Index *index = locals->context->scope.unit->index;
  uint32_t flags;
  LIST_EACH (supertype, locals->supertypes)
    if (at < supertype->end && inherit_member(index, supertype->name, name, is_method, &flags) &&
        !(flags & ACC_PRIVATE))
      return true;
  return is_method && find(&locals->methods, name, at);
}

bool locals_in_class(const Locals *locals, const char *at) {
  return locals->class_end && at < locals->class_end;
}
