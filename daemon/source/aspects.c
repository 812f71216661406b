#include "source/aspects.h"

#include "base/text.h"

static void fold(const AspectWriter *writer, Aspect aspect, uint64_t place, uint64_t hash) {
  uint64_t *hashes = writer->declaration->hashes;
  hashes[aspect] = hash_number(hash_number(hashes[aspect], place), hash);
}

static void add_annotation(const AspectWriter *writer, const Node *annotation, uint64_t place) {
  const Context *context = writer->context;
  const char *type = resolve_type(context->scope, shape_type_name(annotation, context->scratch));
  bool hidden = index_hides_annotation(context->scope.unit->index, type);
  Fingerprint print = fingerprint_start(context, writer->mentions);
  fingerprint_add(&print, annotation);
  fold(writer, hidden ? ASPECT_HIDDEN_ANNOTATIONS : ASPECT_ANNOTATIONS, place, print.hash);
  if (!hidden && !text_list_has(&writer->declaration->annotations, type))
    LIST_PUSH(context->arena, &writer->declaration->annotations, type);
}

void aspects_add_annotations(const AspectWriter *writer, const Node *node, uint64_t place) {
  for (const Node *part = node; part != node_end(node);) {
    if (shape_is_annotation(part))
      add_annotation(writer, part, place);
    part = shape_is_annotation(part) ? node_end(part) : part + 1;
  }
}

static bool is_generic(const Context *context, const Node *type) {
  for (const Node *part = type; part != node_end(type); part++)
    if (node_is(part, "type_arguments"))
      return true;
  const Context *owner;
  return context_type_variable(context, shape_type_name(type, context->scratch), &owner);
}

void aspects_add_type(const AspectWriter *writer, const Node *type, uint64_t place) {
  aspects_add_annotations(writer, type, place);
  const Node *element = node_is(type, "array_type") ? node_field(type, "element") : type;
  Fingerprint print = fingerprint_start(writer->context, writer->mentions);
  fingerprint_add(&print, element);
  if (is_generic(writer->context, element))
    fold(writer, ASPECT_SIGNATURE, place, print.hash);
}

void aspects_add_code(const AspectWriter *writer, Aspect aspect, const Node *node) {
  Fingerprint print = fingerprint_start(writer->context, writer->mentions);
  fingerprint_add(&print, node);
  if (node)
    fold(writer, aspect, 0, print.hash);
}

// Annotations before `...` have no nodes.
static void add_ellipsis(const AspectWriter *writer, const Parameter *parameter, uint64_t place) {
  Fingerprint print = fingerprint_start(writer->context, writer->mentions);
  fingerprint_add_text(&print, parameter->type->start + parameter->type->size,
                       node_child(parameter->node, "...")->start);
  if (print.hash)
    fold(writer, ASPECT_ANNOTATIONS, place, print.hash);
}

void aspects_add_parameters(const AspectWriter *writer, ParameterList parameters) {
  uint64_t place = 0;
  LIST_EACH (parameter, parameters) {
    place++;
    aspects_add_annotations(writer, node_child(parameter->node, "modifiers"), place);
    aspects_add_annotations(writer, parameter->dimensions, place);
    aspects_add_type(writer, parameter->type, place);
    if (parameter->is_variadic)
      add_ellipsis(writer, parameter, place);
    fold(writer, ASPECT_PARAMETER_NAMES, place, hash_bytes(0, node_bytes(parameter->name)));
  }
}
