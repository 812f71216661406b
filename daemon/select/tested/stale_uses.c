#include "select/tested/stale_uses.h"

#include <string.h>

#include "base/text.h"
#include "source/inherit.h"
#include "source/shape.h"

static Arena *arena_of(const Inspection *inspection) {
  return inspection->typing.context->scratch;
}

static Scope new_scope(const Inspection *inspection) {
  return inspection->typing.context->scope;
}

// The type that the value of `expression` is assigned to, or NULL.
static const char *wanted_of(const Inspection *inspection, const Node *expression) {
  const Node *declarator = node_parent(expression);
  const Node *type = node_field(node_parent(declarator), "type");
  if (!node_is(declarator, "variable_declarator") || !type || node_says(type, "var"))
    return NULL;
  return typing_of_written(&inspection->typing, type, node_field(declarator, "dimensions"))
      .descriptor;
}

static Loss check_on(const Inspection *inspection, const char *receiver, bool is_bound,
                     const Use *use, const Node *expression) {
  Arena *arena = arena_of(inspection);
  Loss loss = losses_of_member(inspection->losses, receiver, is_bound, use, arena);
  const char *wanted = loss.subject || is_bound ? NULL : wanted_of(inspection, expression);
  return wanted ? losses_of_result(inspection->losses, receiver, use, wanted, arena) : loss;
}

static Loss check_qualified(Inspection *inspection, const Node *object, const Node *name, Use use) {
  Arena *arena = arena_of(inspection);
  const Node *expression = node_parent(name);
  Type type = typing_of(&inspection->typing, object);
  use.needs_static = type.is_name && !node_is(expression, "method_reference");
  const char *receiver = members_class_of(type.descriptor, arena);
  if (type.descriptor && !type.is_bound)
    return receiver ? check_on(inspection, receiver, false, &use, expression) : (Loss){0};
  const char *compiled = compiled_uses_owner(inspection->compiled, use.name, name->start);
  if (compiled)
    return losses_of_member(inspection->losses, compiled, false, &use, arena);
  Program *program = new_scope(inspection).unit->index->program;
  if (receiver && members_find(program, receiver, &use, arena).fitting.count)
    return (Loss){0};
  Loss loss = receiver ? check_on(inspection, receiver, true, &use, expression) : (Loss){0};
  return loss.subject ? loss : losses_of_hinted(inspection->losses, type.hints, &use, arena);
}

static Loss check_on_any(const Inspection *inspection, TextList receivers, const Use *use) {
  Arena *arena = arena_of(inspection);
  Loss found = {0};
  LIST_EACH (receiver, receivers) {
    if (members_find(new_scope(inspection).unit->index->program, *receiver, use, arena)
            .fitting.count)
      return (Loss){0};
    if (!found.subject)
      found = losses_of_member(inspection->losses, *receiver, false, use, arena);
  }
  return found;
}

// Static imports from several classes overload each other.
static void add_imported_owners(const Inspection *inspection, const char *name, TextList *out) {
  Arena *arena = arena_of(inspection);
  Scope scope = new_scope(inspection);
  const char *end = text_format(arena, ".%s", name);
  LIST_EACH (import, scope.unit->file->skim.imports) {
    if (!import->is_static || (!import->on_demand && !text_ends_with(import->name, end)))
      continue;
    size_t size = strlen(import->name) - (import->on_demand ? 0 : strlen(end));
    LIST_PUSH(arena, out, resolve_type(scope, text_slice(arena, import->name, size)));
  }
}

static Loss check_unqualified(Inspection *inspection, const Node *name, const Use *use) {
  if (typing_is_local(&inspection->typing, name))
    return (Loss){0};
  TextList owners = {0};
  typing_local_supertypes(&inspection->typing, name, &owners);
  const char *now = resolve_member(new_scope(inspection), use->name, use->is_method).type;
  const char *owner =
      now ? now : resolve_member(inspection->old_scope, use->name, use->is_method).type;
  if (owner)
    LIST_PUSH(arena_of(inspection), &owners, owner);
  add_imported_owners(inspection, use->name, &owners);
  if (now && !index_type(new_scope(inspection).unit->index, now))
    return (Loss){0}; // It is a library's.
  const char *wanted = wanted_of(inspection, use->is_method ? node_parent(name) : name);
  Loss loss = check_on_any(inspection, owners, use);
  return loss.subject || !now || !wanted
             ? loss
             : losses_of_result(inspection->losses, now, use, wanted, arena_of(inspection));
}

// `whole` is the name that ends in `last`, with all its dots.
static Loss check_type(const Inspection *inspection, const Node *whole, const Node *last) {
  const char *name = typing_dotted_name(whole, arena_of(inspection));
  const Node *first = whole;
  while (first->descendants)
    first++;
  if (!name || typing_is_local(&inspection->typing, first) ||
      (node_is(last, "identifier") && whole == last &&
       resolve_member(new_scope(inspection), name, false).type))
    return (Loss){0};
  Scope scope = new_scope(inspection);
  uint32_t flags;
  if (index_has_type(scope.unit->index, resolve_type(scope, name), &flags))
    return (Loss){0};
  return losses_of_class(inspection->losses, resolve_type(inspection->old_scope, name));
}

static Loss check_static_import(Inspection *inspection, const Node *whole, const char *name) {
  Arena *arena = arena_of(inspection);
  Scope scope = new_scope(inspection);
  const char *owner = resolve_type(scope, shape_type_name(node_field(whole, "scope"), arena));
  Loss found = {0};
  for (int is_method = false; is_method <= true; is_method++) {
    Use use = typing_use(&inspection->typing, name, is_method, NULL);
    use.needs_static = true;
    if (members_find(scope.unit->index->program, owner, &use, arena).fitting.count)
      return (Loss){0};
    if (!found.subject)
      found = losses_of_member(inspection->losses, owner, false, &use, arena);
  }
  return found;
}

static Loss check_constructor(Inspection *inspection, const char *class_name,
                              const Node *arguments) {
  Use use = typing_use(&inspection->typing, "<init>", true, arguments);
  if (!class_name || !index_type(new_scope(inspection).unit->index, class_name))
    return (Loss){0};
  return losses_of_member(inspection->losses, class_name, false, &use, arena_of(inspection));
}

static bool is_marked_as_override(const Node *method) {
  const Node *modifiers = node_child(method, "modifiers");
  NODE_EACH (modifier, modifiers)
    if (node_says(node_field(modifier, "name"), "Override"))
      return true;
  return false;
}

static Loss check_override(Inspection *inspection, const Node *method, const char *name) {
  Arena *arena = arena_of(inspection);
  Scope scope = new_scope(inspection);
  TextList above = {0}, parameters = {0};
  if (!typing_local_supertypes(&inspection->typing, method, &above) && scope.type)
    above = inherit_supertypes(index_type(scope.unit->index, scope.type->name));
  ParameterList written = shape_parameters(method, arena);
  LIST_EACH (parameter, written)
    LIST_PUSH(arena, &parameters,
              parameter->is_variadic
                  ? NULL
                  : typing_of_written(&inspection->typing, parameter->type, parameter->dimensions)
                        .descriptor);
  Use use = typing_use(&inspection->typing, name, true, NULL);
  use.arguments = &parameters;
  return check_on_any(inspection, above, &use);
}

// Labels, enum constants in a switch, and the elements of annotations.
static bool needs_no_scope(const Node *name) {
  const Node *parent = node_parent(name);
  return text_equal(name->field, "key") || node_is(parent, "labeled_statement") ||
         node_is(parent, "break_statement") || node_is(parent, "continue_statement") ||
         node_is(parent, "switch_label");
}

static bool is_static_import(const Node *whole) {
  const Node *import = node_parent(whole);
  return node_is(import, "import_declaration") && node_child(import, "static") &&
         !node_child(import, "asterisk");
}

static Loss either(Loss first, Loss second) {
  return first.subject ? first : second;
}

static Loss check_name(Inspection *inspection, const Node *node, const char *name) {
  Typing *typing = &inspection->typing;
  const Node *parent = node_parent(node), *object = node_field(parent, "object");
  bool is_first = node == parent + 1;
  if (node_is(parent, "method_declaration") && text_equal(node->field, "name"))
    return is_marked_as_override(parent) ? check_override(inspection, parent, name) : (Loss){0};
  if (node_is(parent, "method_invocation") && node != object) {
    Use use = typing_use(typing, name, true, node_field(parent, "arguments"));
    return object ? check_qualified(inspection, object, node, use)
                  : check_unqualified(inspection, node, &use);
  }
  if (node_is(parent, "method_reference") && !is_first)
    return check_qualified(inspection, parent + 1, node, typing_use(typing, name, true, NULL));
  Use use = typing_use(typing, name, false, NULL);
  if (node_is(parent, "field_access") && !is_first)
    return either(check_qualified(inspection, object, node, use),
                  check_type(inspection, parent, node));
  if (text_starts_with(parent->kind, "scoped_") && !is_first)
    return either(check_type(inspection, parent, node),
                  is_static_import(parent) ? check_static_import(inspection, parent, name)
                                           : (Loss){0});
  if (needs_no_scope(node))
    return (Loss){0};
  bool may_be_field = node_is(node, "identifier") && !node_is(parent, "scoped_identifier") &&
                      !shape_is_annotation(parent);
  return either(check_type(inspection, node, node),
                may_be_field ? check_unqualified(inspection, node, &use) : (Loss){0});
}

static Loss check_package_import(const Inspection *inspection, const Node *import) {
  const Node *name = node_child(import, "asterisk") ? node_end(import + 1) : NULL;
  const char *package = name ? typing_dotted_name(name, arena_of(inspection)) : NULL;
  if (!package || !table_has(&inspection->losses->packages, package))
    return (Loss){0};
  return (Loss){text_format(arena_of(inspection), "the package %s", package), "is gone"};
}

Loss stale_use_at(Inspection *inspection, const Node *node) {
  Arena *arena = arena_of(inspection);
  const Table *names = &inspection->losses->names;
  if (node_is(node, "identifier") || node_is(node, "type_identifier"))
    return table_find(names, node_bytes(node))
               ? check_name(inspection, node, node_text(node, arena))
               : (Loss){0};
  if (node_is(node, "import_declaration"))
    return check_package_import(inspection, node);
  const Node *arguments = table_has(names, "<init>") ? node_field(node, "arguments") : NULL;
  Type type = {0};
  if (arguments && node_is(node, "object_creation_expression"))
    type = typing_of_written(&inspection->typing, node_field(node, "type"), NULL);
  else if (arguments && node_is(node, "explicit_constructor_invocation"))
    type = typing_of(&inspection->typing, node_field(node, "constructor"));
  return type.descriptor
             ? check_constructor(inspection, members_class_of(type.descriptor, arena), arguments)
             : (Loss){0};
}
