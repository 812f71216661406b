#include "source/builder.h"

#include "base/text.h"
#include "source/aspects.h"

static Member named_member(const Context *context, const Node *name, uint32_t flags) {
  return (Member){.name = node_text(name, context->arena),
                  .declaration = {.flags = flags, .line = name->line}};
}

static const char *descriptor_of(const Context *context, const char *prefix, const Node *type,
                                 const Node *dimensions) {
  Buffer descriptor = {.arena = context->scratch};
  buffer_format(&descriptor, "%s", prefix);
  if (type)
    context_erase(context, type, dimensions, &descriptor);
  else
    buffer_format(&descriptor, "V");
  return text_copy(context->arena, buffer_text(&descriptor));
}

static const char *parameter_descriptors(const Context *context, ParameterList parameters) {
  Buffer out = {.arena = context->scratch};
  buffer_format(&out, "(");
  LIST_EACH (parameter, parameters) {
    if (parameter->is_variadic)
      buffer_format(&out, "[");
    context_erase(context, parameter->type, parameter->dimensions, &out);
  }
  buffer_format(&out, ")");
  return buffer_text(&out);
}

Member builder_field(const Context *context, const Node *field, const Node *declarator) {
  Member member = named_member(context, node_field(declarator, "name"), shape_flags(field));
  const Node *type = node_field(field, "type"), *dimensions = node_field(declarator, "dimensions");
  member.descriptor = descriptor_of(context, "", type, dimensions);
  Mentions mentions = {.context = context, .member = &member};
  AspectWriter writer = {context, &mentions, &member.declaration};
  aspects_add_annotations(&writer, node_child(field, "modifiers"), 0);
  aspects_add_annotations(&writer, dimensions, 0);
  aspects_add_type(&writer, type, 0);
  Fingerprint print = fingerprint_start(context, &mentions);
  fingerprint_add(&print, node_field(declarator, "value"));
  member.body = print.hash;
  return member;
}

Member builder_constant(const Context *context, const Node *constant, size_t position) {
  const SkimmedType *type = context->scope.type;
  Member member = named_member(context, node_field(constant, "name"), shape_flags(constant));
  member.descriptor = text_format(context->arena, "L%s;", type->name);
  Mentions mentions = {.context = context, .member = &member};
  AspectWriter writer = {context, &mentions, &member.declaration};
  aspects_add_annotations(&writer, node_child(constant, "modifiers"), 0);
  const Node *arguments = node_field(constant, "arguments");
  mention_call(&mentions, type->simple_name, arguments);
  Fingerprint print = fingerprint_start(context, &mentions);
  if (arguments)
    fingerprint_add(&print, arguments);
  else
    fingerprint_add_words(&print, "()");
  fingerprint_add(&print, node_field(constant, "body"));
  member.body = hash_number(print.hash, position);
  return member;
}

// `declaration` has the parameters. A compact constructor ends by assigning them to the fields.
static uint64_t body_of(const Context *context, Mentions *mentions, const Node *declaration,
                        const Node *body) {
  Fingerprint print = fingerprint_start(context, mentions);
  locals_add_parameters(&print.locals, declaration);
  bool is_compact = shape_is_type(declaration);
  if (is_compact && !body)
    fingerprint_add_words(&print, "{}");
  fingerprint_add(&print, body);
  if (!is_compact)
    return print.hash;
  ParameterList components = shape_parameters(declaration, context->scratch);
  LIST_EACH (component, components) {
    mention_field(mentions, node_text(component->name, context->scratch));
    print.hash = hash_bytes(print.hash, node_bytes(component->name));
  }
  return print.hash;
}

// `method` is NULL for an implicit constructor; `declaration` has the parameters.
static void describe_method(const Context *context, const Node *method, const Node *declaration,
                            Member *member) {
  ParameterList parameters = shape_parameters(declaration, context->scratch);
  const Node *result = node_field(method, "type");
  member->descriptor = descriptor_of(context, parameter_descriptors(context, parameters), result,
                                     node_field(method, "dimensions"));
  if (parameters.count && parameters.items[parameters.count - 1].is_variadic)
    member->declaration.flags |= ACC_VARARGS;
  Mentions mentions = {.context = context, .member = member};
  AspectWriter writer = {context, &mentions, &member->declaration};
  NODE_EACH (part, method)
    if (node_is(part, "modifiers") || node_is(part, "dimensions") || shape_is_annotation(part))
      aspects_add_annotations(&writer, part, 0);
  aspects_add_annotations(
      &writer, node_child(node_field(method, "parameters"), "receiver_parameter"), UINT64_MAX);
  aspects_add_code(&writer, ASPECT_SIGNATURE, node_field(method, "type_parameters"));
  if (result)
    aspects_add_type(&writer, result, 0);
  aspects_add_parameters(&writer, parameters);
  aspects_add_code(&writer, ASPECT_SIGNATURE, node_child(method, "throws"));
  aspects_add_code(&writer, ASPECT_ANNOTATIONS, node_field(method, "value"));
  member->body = body_of(context, &mentions, declaration, node_field(method, "body"));
}

Member builder_method(const Context *context, const Node *method) {
  Member member = named_member(context, node_field(method, "name"), shape_flags(method));
  if (!shape_is_method(method)) {
    member.name = "<init>";
    if (node_is(context->declaration, "enum_declaration"))
      member.declaration.flags |= ACC_PRIVATE;
  }
  Context inside = context_inside(context, method);
  bool is_compact = node_is(method, "compact_constructor_declaration");
  describe_method(&inside, method, is_compact ? context->declaration : method, &member);
  return member;
}

Member builder_canonical_constructor(const Context *context) {
  Member member = {.name = "<init>", .declaration.line = shape_line(context->declaration)};
  describe_method(context, NULL, context->declaration, &member);
  return member;
}

static Member of_component(const Context *context, const Parameter *component, const char *prefix,
                           uint32_t flags) {
  Member member = named_member(context, component->name, flags);
  prefix = text_format(context->scratch, "%s%s", prefix, component->is_variadic ? "[" : "");
  member.descriptor = descriptor_of(context, prefix, component->type, component->dimensions);
  Mentions mentions = {.context = context, .member = &member};
  AspectWriter writer = {context, &mentions, &member.declaration};
  aspects_add_annotations(&writer, node_child(component->node, "modifiers"), 0);
  aspects_add_type(&writer, component->type, 0);
  return member;
}

Member builder_component(const Context *context, const Parameter *component) {
  return of_component(context, component, "", ACC_PRIVATE | ACC_FINAL);
}

static uint64_t hash_of_code(const Context *context, const char *code) {
  Fingerprint print = fingerprint_start(context, NULL);
  fingerprint_add_words(&print, code);
  return print.hash;
}

Member builder_accessor(const Context *context, const Parameter *component) {
  Member member = of_component(context, component, "()", ACC_PUBLIC);
  member.body = hash_of_code(context, text_format(context->scratch, "{ return %s; }", member.name));
  mention_field(&(Mentions){.context = context, .member = &member}, member.name);
  return member;
}

Member builder_implicit(const Context *context, const char *name, const char *descriptor,
                        uint32_t flags, const char *code) {
  return (Member){.name = name,
                  .descriptor = descriptor,
                  .declaration = {.flags = flags, .line = shape_line(context->declaration)},
                  .body = hash_of_code(context, code)};
}
