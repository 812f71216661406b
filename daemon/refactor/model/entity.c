#include "refactor/model/entity.h"

#include "base/text.h"
#include "model/names.h"
#include "refactor/model/roster.h"
#include "refactor/model/snippet.h"

typedef struct Reader {
  const SourceFile *file;
  Side side;
  Arena *arena;
  Table skimmed; // The JVM's name to SkimmedType.
  EntityList classes;
} Reader;

static void add_type_text(Buffer *out, const Node *type) {
  for (const Node *node = type; node != node_end(type);) {
    if (!node->descendants) {
      bool is_bound = node_is(node, "extends") || node_is(node, "super");
      buffer_format(out, is_bound ? " %.*s " : "%.*s", (int)node->size, node->start);
    }
    node = shape_is_annotation(node) ? node_end(node) : node + 1;
  }
}

static void set_type(Entity *entity, const Node *type, Arena *arena) {
  if (!type)
    return;
  Buffer text = {.arena = arena};
  add_type_text(&text, type);
  add_type_text(&text, node_field(entity->declarator, "dimensions"));
  if (node_is(entity->node, "spread_parameter"))
    buffer_format(&text, "...");
  entity->type_node = type;
  entity->type = buffer_text(&text);
}

static Entity *new_entity(EntityKind kind, Entity *owner, const Node *node, const Node *name,
                          Arena *arena) {
  Entity *entity = ARENA_NEW(arena, Entity);
  *entity = (Entity){.kind = kind,
                     .side = owner->side,
                     .file = owner->file,
                     .owner = owner,
                     .name = name ? node_text(name, arena) : NULL,
                     .flags = shape_flags(node),
                     .node = node,
                     .declarator = node};
  return entity;
}

static void add_to(EntityList *list, Entity *entity, Arena *arena) {
  entity->position = (uint32_t)list->count;
  LIST_PUSH(arena, list, entity);
}

static Entity *read_parameter(EntityKind kind, Entity *owner, const Parameter *parameter,
                              Arena *arena) {
  Entity *entity = new_entity(kind, owner, parameter->node, parameter->name, arena);
  set_type(entity, parameter->type, arena);
  entity->scope = owner->node;
  return entity;
}

static void add_method(Entity *class, const Node *node, Arena *arena) {
  Entity *method = new_entity(ENTITY_METHOD, class, node, node_field(node, "name"), arena);
  method->is_initializer = !method->name;
  method->is_constructor = method->name && !shape_is_method(node);
  method->code = node_field(node, "body");
  if (method->is_initializer) {
    bool is_static = node_is(node, "static_initializer");
    method->name = is_static ? "static" : "{}";
    method->flags = is_static ? ACC_STATIC : 0;
    method->code = is_static ? node_child(node, "block") : node;
  }
  method->hash = snippet_hash(method->code);
  set_type(method, node_field(node, "type"), arena);
  bool is_compact = node_is(node, "compact_constructor_declaration");
  ParameterList parameters = shape_parameters(is_compact ? class->node : node, arena);
  LIST_EACH (parameter, parameters)
    add_to(&method->parameters, read_parameter(ENTITY_PARAMETER, method, parameter, arena), arena);
  add_to(&class->methods, method, arena);
}

static void add_fields(Entity *class, const Node *node, Arena *arena) {
  NODE_EACH (declarator, node) {
    if (!node_is(declarator, "variable_declarator"))
      continue;
    Entity *field = new_entity(ENTITY_FIELD, class, node, node_field(declarator, "name"), arena);
    field->declarator = declarator;
    field->code = node_field(declarator, "value");
    field->hash = snippet_hash(field->code);
    set_type(field, node_field(node, "type"), arena);
    add_to(&class->fields, field, arena);
  }
}

static void add_constant(Entity *class, const Node *node, Arena *arena) {
  Entity *constant = new_entity(ENTITY_FIELD, class, node, node_field(node, "name"), arena);
  const Node *arguments = node_field(node, "arguments"), *body = node_field(node, "body");
  constant->type = class->name;
  constant->code = arguments ? arguments : body;
  constant->hash = snippet_hash(arguments) ^ snippet_hash(body);
  add_to(&class->fields, constant, arena);
}

static void read_class(Reader *reader, Entity *outer, const Node *node, const SkimmedType *skimmed);

// The skim passes over classes that are nested too deeply, which bounds the recursion.
static void read_class_in(Reader *reader, Entity *outer, const Node *node) {
  const char *name = node_text(node_field(node, "name"), reader->arena);
  const char *package = reader->file->skim.package;
  name = outer ? text_format(reader->arena, "%s$%s", outer->skimmed->name, name)
               : text_format(reader->arena, "%s%s%s", package, *package ? "/" : "", name);
  const SkimmedType *skimmed = table_get(&reader->skimmed, name);
  if (skimmed)
    read_class(reader, outer, node, skimmed);
}

static void read_members(Reader *reader, Entity *class) {
  Arena *arena = reader->arena;
  ParameterList components = shape_parameters(class->node, arena);
  LIST_EACH (component, components) {
    Entity *field = read_parameter(ENTITY_FIELD, class, component, arena);
    field->flags = ACC_PRIVATE | ACC_FINAL;
    add_to(&class->fields, field, arena);
  }
  NodeList members = shape_members(class->node, arena);
  LIST_EACH (member, members) {
    if (shape_is_type(*member))
      read_class_in(reader, class, *member);
    else if (shape_is_field(*member))
      add_fields(class, *member, arena);
    else if (node_is(*member, "enum_constant"))
      add_constant(class, *member, arena);
    else if (!node_is(*member, "import_declaration"))
      add_method(class, *member, arena);
  }
}

static const char *last_part(const char *name) {
  for (const char *at = name; *at; at++)
    if (*at == '.')
      name = at + 1;
  return name;
}

static void read_class(Reader *reader, Entity *outer, const Node *node,
                       const SkimmedType *skimmed) {
  Arena *arena = reader->arena;
  Entity top = {.side = reader->side, .file = reader->file};
  Entity *class = new_entity(ENTITY_CLASS, &top, node, NULL, arena);
  class->owner = outer;
  class->name = skimmed->simple_name;
  class->roster = roster_new(arena);
  class->skimmed = skimmed;
  class->full_name = outer ? text_format(arena, "%s.%s", outer->full_name, class->name)
                           : name_dotted(arena, skimmed->name);
  NodeList supertypes = shape_supertypes(node, arena);
  LIST_EACH (type, supertypes)
    LIST_PUSH(arena, &class->supertypes, last_part(shape_type_name(*type, arena)));
  if (outer)
    add_to(&outer->classes, class, arena);
  LIST_PUSH(arena, &reader->classes, class);
  read_members(reader, class);
}

EntityList entity_read_file(const SourceFile *file, Side side, Arena *arena) {
  Reader reader = {.file = file, .side = side, .arena = arena};
  const Node *root;
  Error ignored;
  if (!syntax_parse(file->path, &file->text, arena, &root, &ignored))
    return reader.classes;
  LIST_EACH (type, file->skim.types)
    table_put(arena, &reader.skimmed, (*type)->name, *type);
  if (file->skim.is_compact) {
    read_class(&reader, NULL, root, file->skim.types.items[0]);
    return reader.classes;
  }
  NODE_EACH (node, root)
    if (shape_is_type(node))
      read_class_in(&reader, NULL, node);
  return reader.classes;
}

static bool declares_variable(const Node *name, const Node *parent) {
  if (node_is(parent, "lambda_expression"))
    return text_equal(name->field, "parameters");
  if (node_is(parent, "inferred_parameters") || node_is(parent, "type_pattern") ||
      node_is(parent, "record_pattern_component"))
    return true;
  return text_equal(name->field, "name") && snippet_is_variable(name) &&
         !node_is(parent, "enum_constant");
}

static const Node *type_of_variable(const Node *node) {
  if (node_is(node, "instanceof_expression"))
    return node_field(node, "right");
  if (node_is(node, "catch_formal_parameter"))
    return node_child(node, "catch_type");
  if (node_is(node, "spread_parameter") || node_is(node, "type_pattern") ||
      node_is(node, "record_pattern_component"))
    return node_is(node + 1, "modifiers") ? node_end(node + 1) : node + 1;
  return node_field(node, "type");
}

static const Node *scope_of_variable(const Node *node) {
  static const char *const scopes[] = {
      "block",         "constructor_body",       "class_body",
      "switch_block",  "lambda_expression",      "catch_clause",
      "for_statement", "enhanced_for_statement", "try_with_resources_statement",
      "switch_rule",   "method_declaration",     "constructor_declaration"};
  for (;; node = node_parent(node)) {
    for (size_t i = 0; i < COUNT_OF(scopes); i++)
      if (node_is(node, scopes[i]))
        return node;
    if (!node->to_parent)
      return node;
  }
}

Entity *entity_read_variable(Entity *member, const Node *identifier, Arena *arena) {
  const Node *declarator = node_parent(identifier);
  if (!node_is(identifier, "identifier") || !declares_variable(identifier, declarator))
    return NULL;
  bool is_untyped =
      node_is(declarator, "lambda_expression") || node_is(declarator, "inferred_parameters");
  bool is_loop = node_is(declarator, "enhanced_for_statement");
  const Node *node = node_is(declarator, "variable_declarator") ? node_parent(declarator)
                     : is_untyped                               ? identifier
                                                                : declarator;
  Entity *variable = new_entity(ENTITY_VARIABLE, member, node, identifier, arena);
  variable->declarator = is_untyped || is_loop ? identifier : declarator;
  variable->code = node_field(variable->declarator, "value");
  variable->scope = scope_of_variable(node);
  set_type(variable, type_of_variable(node), arena);
  return variable;
}

const Entity *entity_class(const Entity *entity) {
  while (entity->kind != ENTITY_CLASS)
    entity = entity->owner;
  return entity;
}

const Entity *entity_member(const Entity *entity) {
  return entity->kind >= ENTITY_PARAMETER ? entity->owner : entity;
}

Entity *entity_named(EntityList list, const char *name) {
  LIST_EACH (entity, list)
    if (text_equal((*entity)->name, name))
      return *entity;
  return NULL;
}

bool entity_list_has(EntityList list, const Entity *entity) {
  LIST_EACH (item, list)
    if (*item == entity)
      return true;
  return false;
}

bool entity_is_parameter(const Entity *entity) {
  const Node *list = node_parent(entity->node);
  return entity->kind == ENTITY_PARAMETER ||
         (entity->kind == ENTITY_VARIABLE && node_is(list, "formal_parameters") &&
          !node_is(node_parent(list), "lambda_expression"));
}

bool entity_is_field(const Entity *entity) {
  return entity->kind == ENTITY_FIELD || shape_is_field(entity->node);
}

bool entity_is_component(const Entity *entity) {
  return entity->kind == ENTITY_FIELD && node_is(node_parent(entity->node), "formal_parameters");
}

bool entity_mentions(const Entity *entity, const char *name) {
  if (!entity)
    return false;
  const Node *end = node_end(entity->node);
  Bytes text = bytes_of_text(name);
  for (const Node *node = entity->node; node != end; node++)
    if (node->size == text.size && bytes_equal(node_bytes(node), text))
      return true;
  return false;
}

bool entity_has_annotation(const Entity *entity, const char *simple_name) {
  const Node *modifiers = node_child(entity->node, "modifiers");
  NODE_EACH (modifier, modifiers)
    if (shape_is_annotation(modifier) &&
        node_says(node_end(node_field(modifier, "name")) - 1, simple_name))
      return true;
  return false;
}

static const char *access_text(uint32_t flags) {
  if (flags & ACC_PUBLIC)
    return "public";
  if (flags & ACC_PROTECTED)
    return "protected";
  return flags & ACC_PRIVATE ? "private" : "package";
}

const char *entity_text(const Entity *entity, Arena *arena) {
  if (entity->kind == ENTITY_CLASS)
    return entity->full_name;
  if (entity->is_initializer)
    return entity->flags & ACC_STATIC ? "static initializer" : "initializer";
  Buffer out = {.arena = arena};
  if (entity->kind <= ENTITY_FIELD)
    buffer_format(&out, "%s ", access_text(entity->flags));
  if (entity->flags & ACC_ABSTRACT && !shape_is_interface(entity->owner->node))
    buffer_format(&out, "abstract ");
  buffer_format(&out, "%s%s", entity->name, entity->kind == ENTITY_METHOD ? "(" : "");
  LIST_EACH (parameter, entity->parameters)
    buffer_format(&out, "%s%s %s", (*parameter)->position ? ", " : "", (*parameter)->name,
                  (*parameter)->type);
  buffer_format(&out, "%s", entity->kind == ENTITY_METHOD ? ")" : "");
  if (entity->type)
    buffer_format(&out, " : %s", entity->type);
  return buffer_text(&out);
}
