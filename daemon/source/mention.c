#include "source/mention.h"

#include <string.h>

#include "base/text.h"
#include "source/shape.h"

static void add(Mentions *mentions, Mention mention) {
  if (!mentions)
    return;
  const Context *context = mentions->context;
  uint64_t key = hash_number(hash_text(mention.kind, mention.name), mention.argument_count);
  TableEntry *seen =
      table_enter(context->scratch, &mentions->seen, (Bytes){(const uint8_t *)&key, sizeof key});
  if (seen->value)
    return;
  seen->value = mentions;
  mention.name = text_copy(context->arena, mention.name);
  LIST_PUSH(context->arena, &mentions->member->mentions, mention);
}

void mention_type(Mentions *mentions, const char *name) {
  add(mentions, (Mention){MENTION_TYPE, name, 0});
}

void mention_field(Mentions *mentions, const char *name) {
  add(mentions, (Mention){MENTION_FIELD, name, 0});
}

void mention_call(Mentions *mentions, const char *name, const Node *arguments) {
  uint32_t parts = 0; // The arguments, their commas and two parentheses.
  NODE_EACH (part, arguments)
    parts++;
  add(mentions, (Mention){MENTION_METHOD, name, parts ? (parts - 1) / 2 : 0});
}

static const char *last_part(const char *name) {
  const char *dot = strrchr(name, '.');
  return dot ? dot + 1 : name;
}

static const char *method_name(const Context *context, const Node *name) {
  const SkimmedType *type = context->scope.type;
  if (node_says(name, "this"))
    return type->simple_name;
  if (node_says(name, "super") && type->supertypes.count)
    return last_part(type->supertypes.items[0]);
  return node_text(name, context->scratch);
}

static void mention_reference(Mentions *mentions, const Node *reference) {
  const Node *last = node_end(reference) - 1;
  const char *name = last_part(
      shape_type_name(node_is(last, "new") ? reference + 1 : last, mentions->context->scratch));
  add(mentions, (Mention){MENTION_METHOD, name, UINT32_MAX});
}

void mention_callee(Mentions *mentions, const Node *node) {
  if (!mentions || !node->descendants)
    return;
  const Context *context = mentions->context;
  const char *name = NULL;
  if (node_is(node, "method_invocation"))
    name = method_name(context, node_field(node, "name"));
  else if (node_is(node, "explicit_constructor_invocation"))
    name = method_name(context, node_field(node, "constructor"));
  else if (node_is(node, "object_creation_expression"))
    name = last_part(shape_type_name(node_field(node, "type"), context->scratch));
  else if (node_is(node, "method_reference"))
    mention_reference(mentions, node);
  if (name)
    mention_call(mentions, name, node_field(node, "arguments"));
}
