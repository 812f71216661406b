#include "source/members.h"

#include "base/text.h"
#include "source/builder.h"
#include "source/fingerprint.h"

enum { ACCESS_FLAGS = ACC_PUBLIC | ACC_PROTECTED | ACC_PRIVATE };

static void add(const Context *context, Class *class, Member member) {
  member.owner = class;
  MemberList *list = member_is_method(&member) ? &class->methods : &class->fields;
  LIST_PUSH(context->arena, list, member);
}

static void add_unless_written(const Context *context, Class *class, Member member) {
  if (!class_method(class, member.name, member.descriptor))
    add(context, class, member);
}

static void add_written(const Context *context, Class *class, const Node *node) {
  if (node_is(node, "enum_constant"))
    add(context, class, builder_constant(context, node, class->fields.count));
  if (shape_is_method(node) || text_ends_with(node->kind, "constructor_declaration"))
    add(context, class, builder_method(context, node));
  if (shape_is_field(node))
    NODE_EACH (declarator, node)
      if (node_is(declarator, "variable_declarator"))
        add(context, class, builder_field(context, node, declarator));
}

// Blocks and field initialisers run in the order of the text, so a field that is initialised after
// a block is part of what that block means.
static void add_later_fields(Fingerprint *print, const Node *field) {
  NODE_EACH (declarator, field)
    if (node_field(declarator, "value"))
      print->hash = hash_bytes(print->hash, node_bytes(node_field(declarator, "name")));
}

// The body is zero if there are no such blocks.
static Member initialiser_blocks(const Context *context, NodeList nodes, uint32_t static_flag) {
  Member member = {.name = "<clinit>", .descriptor = "()V", .declaration.flags = static_flag};
  Mentions mentions = {.context = context, .member = &member};
  Fingerprint print = fingerprint_start(context, &mentions);
  LIST_EACH (node, nodes) {
    if (node_is(*node, static_flag ? "static_initializer" : "block")) {
      if (!print.hash)
        member.declaration.line = (*node)->line;
      fingerprint_add(&print, *node);
    } else if (print.hash && shape_is_field(*node) &&
               (shape_flags(*node) & ACC_STATIC) == static_flag) {
      add_later_fields(&print, *node);
    }
  }
  member.body = print.hash;
  return member;
}

static uint32_t access_of(const Class *class) {
  return (class->outer ? class->nested_flags : class->declaration.flags) & ACCESS_FLAGS;
}

static void add_default_constructor(const Context *context, Class *class) {
  LIST_EACH (method, class->methods)
    if (member_is_constructor(method))
      return;
  uint32_t access = class->declaration.flags & ACC_ENUM ? ACC_PRIVATE : access_of(class);
  add(context, class, builder_implicit(context, "<init>", "()V", access, "{}"));
}

static void add_enum_methods(const Context *context, Class *class) {
  const char *values = text_format(context->arena, "()[L%s;", class->name);
  const char *value_of = text_format(context->arena, "(Ljava/lang/String;)L%s;", class->name);
  add(context, class, builder_implicit(context, "values", values, ACC_PUBLIC | ACC_STATIC, "{}"));
  add(context, class,
      builder_implicit(context, "valueOf", value_of, ACC_PUBLIC | ACC_STATIC, "{}"));
}

static void add_record_methods(const Context *context, Class *class, ParameterList components) {
  static const char *const of_object[][2] = {{"toString", "()Ljava/lang/String;"},
                                             {"hashCode", "()I"},
                                             {"equals", "(Ljava/lang/Object;)Z"}};
  Member constructor = builder_canonical_constructor(context);
  constructor.declaration.flags |= access_of(class);
  add_unless_written(context, class, constructor);
  for (size_t i = 0; i < COUNT_OF(of_object); i++) {
    Member method =
        builder_implicit(context, of_object[i][0], of_object[i][1], ACC_PUBLIC | ACC_FINAL, "{}");
    for (size_t k = 0; k < components.count; k++) {
      const Member *field = &class->fields.items[k];
      method.body = hash_text(hash_text(method.body, field->name), field->descriptor);
      LIST_PUSH(context->arena, &method.mentions, (Mention){MENTION_FIELD, field->name, 0});
    }
    add_unless_written(context, class, method);
  }
  LIST_EACH (component, components)
    add_unless_written(context, class, builder_accessor(context, component));
}

void members_outline(const Context *context, NodeList nodes, Class *class) {
  ParameterList components = shape_parameters(context->declaration, context->scratch);
  LIST_EACH (component, components)
    add(context, class, builder_component(context, component));
  if (class->declaration.flags & ACC_ENUM)
    add_enum_methods(context, class);
  LIST_EACH (node, nodes)
    add_written(context, class, *node);
  if (node_is(context->declaration, "record_declaration"))
    add_record_methods(context, class, components);
  else if (!(class->declaration.flags & ACC_INTERFACE))
    add_default_constructor(context, class);
  Member class_initialiser = initialiser_blocks(context, nodes, ACC_STATIC);
  if (class_initialiser.body)
    add(context, class, class_initialiser);
  class->initialiser_blocks = initialiser_blocks(context, nodes, 0).body;
}
