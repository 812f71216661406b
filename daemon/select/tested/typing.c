#include "select/tested/typing.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "source/lexer.h"
#include "source/shape.h"

enum { DEPTH_LIMIT = 200, HINT_LIMIT = 50, NAME_SIZE_LIMIT = 1000 };

typedef struct Meaning {
  const Node *declared_by; // The name of the local variable that an identifier is.
  bool is_local;
  const Type *type; // Once it is known.
} Meaning;

static Arena *arena_of(const Typing *typing) {
  return typing->context->scratch;
}

static Program *program_of(const Typing *typing) {
  return typing->context->scope.unit->index->program;
}

static Meaning *meaning_of(const Typing *typing, const Node *node) {
  return &typing->meanings[node - typing->root];
}

static bool is_callee(const Node *name) {
  return text_equal(name->field, "name") && node_is(node_parent(name), "method_invocation");
}

Typing typing_start(const Context *context, const Node *root) {
  Arena *arena = context->scratch;
  Typing typing = {context, root, ARENA_ARRAY(arena, Meaning, root->descendants + 1), 0};
  Locals locals = {.context = context};
  for (const Node *node = root; node != node_end(root); node++) {
    Meaning *meaning = meaning_of(&typing, node);
    meaning->is_local = locals_visit(&locals, node);
    if (meaning->is_local || (!node_is(node, "identifier") && !node_is(node, "type_identifier")))
      continue;
    const char *name = node_text(node, arena);
    const Local *variable =
        node_is(node, "identifier") ? locals_variable(&locals, name, node->start) : NULL;
    meaning->declared_by = variable ? variable->name : NULL;
    meaning->is_local = is_callee(node)
                            ? locals_have_member(&locals, name, true, node->start)
                            : variable || locals_have_type(&locals, name, node->start) ||
                                  locals_have_member(&locals, name, false, node->start);
  }
  return typing;
}

bool typing_is_local(const Typing *typing, const Node *identifier) {
  return meaning_of(typing, identifier)->is_local;
}

const char *typing_dotted_name(const Node *node, Arena *arena) {
  if (node->size > NAME_SIZE_LIMIT)
    return NULL;
  for (const Node *part = node; part != node_end(node); part++)
    if (!text_ends_with(part->kind, "identifier") && !node_is(part, "field_access") &&
        !node_is(part, "."))
      return NULL;
  Buffer name = {.arena = arena};
  for (const Node *part = node; part != node_end(node); part++)
    if (!part->descendants)
      buffer_add(&name, part->start, part->size);
  return buffer_text(&name);
}

static void add_hint(const Typing *typing, Type *type, const char *name) {
  if (type->hints.count < HINT_LIMIT && !text_list_has(&type->hints, name))
    LIST_PUSH(arena_of(typing), &type->hints, name);
}

static void add_hints(const Typing *typing, Type *type, TextList hints) {
  LIST_EACH (hint, hints)
    add_hint(typing, type, *hint);
}

static Type of_class(const Typing *typing, const char *name) {
  return (Type){.descriptor = name ? text_format(arena_of(typing), "L%s;", name) : NULL};
}

Type typing_of_written(const Typing *typing, const Node *type, const Node *dimensions) {
  Type result = {0};
  bool is_local = !type;
  const Node *arguments = NULL;
  for (const Node *part = type; part != node_end(type); part++) {
    arguments = arguments || !node_is(part, "type_arguments") ? arguments : part;
    if (node_is(part, "type_identifier") && arguments)
      add_hint(typing, &result, node_text(part, arena_of(typing)));
    else if (node_is(part, "type_identifier"))
      is_local |= typing_is_local(typing, part);
  }
  Buffer descriptor = {.arena = arena_of(typing)};
  if (is_local)
    return result;
  context_erase(typing->context, type, dimensions, &descriptor);
  result.descriptor = buffer_text(&descriptor);
  return result;
}

static Type element_of(Type container) {
  if (container.descriptor && *container.descriptor == '[')
    return (Type){container.descriptor + 1, false, container.is_bound, container.hints};
  return (Type){.hints = container.hints};
}

// A lambda's parameters are likely to be what the receiver of its call holds.
static Type of_lambda_parameter(Typing *typing, const Node *name) {
  const Node *lambda = node_parent(name);
  lambda = node_is(lambda, "lambda_expression") ? lambda : node_parent(lambda);
  const Node *list = node_parent(lambda);
  if (!node_is(lambda, "lambda_expression") || !node_is(list, "argument_list"))
    return (Type){0};
  return (Type){.hints = typing_of(typing, node_field(node_parent(list), "object")).hints};
}

static Type of_variable(Typing *typing, const Node *name) {
  const Node *declarator = node_parent(name), *holder = declarator;
  if (node_is(declarator, "variable_declarator"))
    holder = node_parent(declarator);
  const Node *type = node_is(holder, "instanceof_expression") ? node_field(holder, "right")
                     : node_is(holder, "type_pattern")        ? holder + 1
                                                              : node_field(holder, "type");
  if (!type)
    return of_lambda_parameter(typing, name);
  if (!node_says(type, "var"))
    return typing_of_written(typing, type, node_field(declarator, "dimensions"));
  Type value = typing_of(typing, node_field(declarator, "value"));
  return node_is(declarator, "enhanced_for_statement") ? element_of(value) : value;
}

bool typing_local_supertypes(const Typing *typing, const Node *node, TextList *out) {
  Arena *arena = arena_of(typing);
  while (node != typing->root && !text_ends_with(node->kind, "class_body") &&
         !node_is(node, "interface_body") && !node_is(node, "enum_body"))
    node = node_parent(node);
  if (node == typing->root)
    return false;
  NodeList types = shape_supertypes(node_parent(node), arena);
  if (node_field(node_parent(node), "type"))
    LIST_PUSH(arena, &types, node_field(node_parent(node), "type"));
  LIST_EACH (type, types) {
    const char *name = members_class_of(typing_of_written(typing, *type, NULL).descriptor, arena);
    if (name)
      LIST_PUSH(arena, out, name);
  }
  return true;
}

Use typing_use(Typing *typing, const char *name, bool is_method, const Node *arguments) {
  Arena *arena = arena_of(typing);
  Scope scope = typing->context->scope;
  TextList *types = ARENA_NEW(arena, TextList);
  NODE_EACH (argument, arguments) {
    if (node_is(argument, "(") || node_is(argument, ")") || node_is(argument, ","))
      continue;
    Type type = typing_of(typing, argument);
    LIST_PUSH(arena, types, type.is_bound ? NULL : type.descriptor);
  }
  const char *user =
      scope.type ? scope.type->name : path_join(arena, scope.unit->file->skim.package, "Test");
  return (Use){
      .name = name, .is_method = is_method, .user = user, .arguments = arguments ? types : NULL};
}

// `class Items extends ArrayList<Item>` holds items. No outline keeps that, so it is read here.
static void add_inherited_hints(const Typing *typing, Type *type, const char *class_name) {
  const SourceType *source = index_type(typing->context->scope.unit->index, class_name);
  if (!source)
    return;
  Arena *arena = arena_of(typing);
  const char *header = strstr(source->unit->file->text.data,
                              text_format(arena, "class %s ", source->skimmed->simple_name));
  if (!header)
    return;
  header = text_slice(arena, header, strcspn(header, "{"));
  int depth = 0;
  for (const Token *token = lexer_split(header, strlen(header), arena); token->kind != TOKEN_END;
       token++) {
    depth += token_is(token, "<") - token_is(token, ">");
    if (depth > 0 && token->kind == TOKEN_WORD)
      add_hint(typing, type, token_text(token, arena));
  }
}

// The type arguments of what a generic member gives come from its own signature, from its receiver
// or from its arguments.
static Type of_member(Typing *typing, Type receiver, const Node *name, const Node *arguments) {
  Arena *arena = arena_of(typing);
  const char *class_name = members_class_of(receiver.descriptor, arena);
  if (!class_name)
    return (Type){0};
  Use use = typing_use(typing, node_text(name, arena), arguments, arguments);
  Candidates candidates = members_find(program_of(typing), class_name, &use, arena);
  if (!candidates.fitting.count)
    return (Type){0};
  const Member *member = candidates.fitting.items[0];
  Type type = {members_result_of(member), .is_bound = member->declaration.hashes[ASPECT_SIGNATURE]};
  LIST_EACH (other, candidates.fitting)
    if (!text_equal(members_result_of(*other), type.descriptor) &&
        strncmp((*other)->descriptor, member->descriptor, strcspn(member->descriptor, ")")) != 0)
      return (Type){0}; // It is an overload, and not what `member` overrides.
  type.is_bound &= strchr("L[", *type.descriptor) != NULL;
  if (!type.is_bound)
    return type;
  add_hints(typing, &type, receiver.hints);
  add_inherited_hints(typing, &type, class_name);
  LIST_EACH (mention, member->mentions)
    if (mention->kind == MENTION_TYPE)
      add_hint(typing, &type, mention->name);
  for (size_t i = 0; use.arguments && i < use.arguments->count; i++) {
    const char *argument = members_class_of(use.arguments->items[i], arena);
    if (argument)
      add_hint(typing, &type, path_name(text_replace(arena, argument, "$", "/")));
  }
  if (text_equal(type.descriptor, "Ljava/lang/Object;"))
    type.descriptor = NULL;
  return type;
}

static Type of_type_name(const Typing *typing, const Node *node) {
  const char *dotted = typing_dotted_name(node, arena_of(typing));
  const char *name = dotted ? resolve_type(typing->context->scope, dotted) : NULL;
  uint32_t flags;
  if (!name || !index_has_type(typing->context->scope.unit->index, name, &flags))
    return (Type){0};
  return (Type){of_class(typing, name).descriptor, .is_name = true};
}

static Type of_unqualified(Typing *typing, const Node *name, const Node *arguments) {
  const Meaning *meaning = meaning_of(typing, name);
  if (!arguments && meaning->declared_by)
    return of_variable(typing, meaning->declared_by);
  if (meaning->is_local)
    return (Type){0};
  const char *owner =
      resolve_member(typing->context->scope, node_text(name, arena_of(typing)), arguments).type;
  if (owner)
    return of_member(typing, of_class(typing, owner), name, arguments);
  return arguments ? (Type){0} : of_type_name(typing, name);
}

static Type of_this(const Typing *typing, const Node *node) {
  const SkimmedType *own = typing->context->scope.type;
  if (!own || typing_local_supertypes(typing, node, &(TextList){0}))
    return (Type){0};
  const Class *class = node_is(node, "super") ? program_class(program_of(typing), own->name) : NULL;
  return of_class(typing, node_is(node, "this") ? own->name : class ? class->super : NULL);
}

static Type of_field_access(Typing *typing, const Node *node) {
  Type object = typing_of(typing, node_field(node, "object"));
  const Node *field = node_field(node, "field");
  Type type = of_member(typing, object, field, NULL);
  return type.descriptor || type.hints.count || (object.descriptor && !object.is_name)
             ? type
             : of_type_name(typing, node);
}

static const char *descriptor_of_literal(const Node *node) {
  char suffix = (char)(node->start[node->size - 1] | ' ');
  if (text_ends_with(node->kind, "_integer_literal"))
    return suffix == 'l' ? "J" : "I";
  if (text_ends_with(node->kind, "_floating_point_literal"))
    return suffix == 'f' ? "F" : "D";
  if (node_is(node, "true") || node_is(node, "false"))
    return "Z";
  if (node_is(node, "character_literal"))
    return "C";
  return node_is(node, "string_literal") ? "Ljava/lang/String;" : NULL;
}

static Type compute(Typing *typing, const Node *node) {
  if (node_is(node, "identifier"))
    return of_unqualified(typing, node, NULL);
  if (node_is(node, "this") || node_is(node, "super"))
    return of_this(typing, node);
  if (node_is(node, "field_access"))
    return of_field_access(typing, node);
  if (node_is(node, "method_invocation")) {
    const Node *object = node_field(node, "object"), *name = node_field(node, "name");
    const Node *arguments = node_field(node, "arguments");
    return object ? of_member(typing, typing_of(typing, object), name, arguments)
                  : of_unqualified(typing, name, arguments);
  }
  if (node_is(node, "cast_expression") ||
      (node_is(node, "object_creation_expression") && !node_child(node, "class_body")))
    return typing_of_written(typing, node_field(node, "type"), NULL);
  if (node_is(node, "parenthesized_expression"))
    return typing_of(typing, node_end(node + 1));
  if (node_is(node, "array_access"))
    return element_of(typing_of(typing, node_field(node, "array")));
  return (Type){.descriptor = node->size ? descriptor_of_literal(node) : NULL};
}

Type typing_of(Typing *typing, const Node *expression) {
  static const Type unknown;
  if (!expression || typing->depth >= DEPTH_LIMIT)
    return unknown;
  Meaning *meaning = meaning_of(typing, expression);
  if (!meaning->type) {
    meaning->type = &unknown; // For `var a = a`.
    typing->depth++;
    Type type = compute(typing, expression);
    typing->depth--;
    meaning->type = arena_copy(arena_of(typing), &type, sizeof type);
  }
  return *meaning->type;
}
