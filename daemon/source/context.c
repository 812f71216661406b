#include "source/context.h"

#include "base/text.h"
#include "source/shape.h"

enum { BOUND_CHAIN_LIMIT = 64 }; // Ends circles such as <A extends B, B extends A>.

Context context_inside(const Context *outer, const Node *declaration) {
  Context context = *outer;
  context.outer = outer;
  context.declaration = declaration;
  return context;
}

const Node *context_type_variable(const Context *context, const char *name, const Context **owner) {
  for (*owner = context; *owner; *owner = (*owner)->outer) {
    const Node *parameters = node_field((*owner)->declaration, "type_parameters");
    NODE_EACH (parameter, parameters)
      if (node_says(node_child(parameter, "type_identifier"), name))
        return parameter;
  }
  return NULL;
}

static char primitive_letter(const char *name) {
  static const char *const names[] = {"byte", "char",  "double",  "float", "int",
                                      "long", "short", "boolean", "void"};
  for (size_t i = 0; i < COUNT_OF(names); i++)
    if (text_equal(name, names[i]))
      return "BCDFIJSZV"[i];
  return 0;
}

static const char *erased_class(const Context *context, const char *name) {
  for (int step = 0; step < BOUND_CHAIN_LIMIT; step++) {
    const Context *owner;
    const Node *variable = context_type_variable(context, name, &owner);
    if (!variable)
      return resolve_type(context->scope, name);
    const Node *bound = node_child(variable, "type_bound");
    if (!bound)
      break;
    context = owner;
    name = shape_type_name(node_end(bound + 1), context->scratch);
  }
  return "java/lang/Object";
}

static void add_dimensions(const Node *root, Buffer *out) {
  for (const Node *node = root; node != node_end(root);) {
    if (node_is(node, "["))
      buffer_add(out, "[", 1);
    node = node_is(node, "type_arguments") || shape_is_annotation(node) ? node_end(node) : node + 1;
  }
}

void context_erase(const Context *context, const Node *type, const Node *dimensions, Buffer *out) {
  add_dimensions(type, out);
  add_dimensions(dimensions, out);
  const char *name = shape_type_name(type, context->scratch);
  char letter = primitive_letter(name);
  if (letter)
    buffer_add(out, &letter, 1);
  else
    buffer_format(out, "L%s;", erased_class(context, name));
}
