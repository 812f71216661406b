#include "source/outline.h"

#include "base/file.h"
#include "base/text.h"
#include "source/aspects.h"
#include "source/inherit.h"
#include "source/members.h"

static Class *start_class(SourceType *type) {
  Arena *arena = type->unit->index->arena;
  const SkimmedType *skimmed = type->skimmed;
  Class *class = ARENA_NEW(arena, Class);
  *class = (Class){.origin = ORIGIN_SOURCE,
                   .name = skimmed->name,
                   .declaration.flags = skimmed->flags,
                   .source_file = type->unit->file->path};
  TextList supertypes = inherit_supertypes(type);
  class->super = supertypes.count ? supertypes.items[0] : NULL;
  for (size_t i = 1; i < supertypes.count; i++)
    LIST_PUSH(arena, &class->interfaces, supertypes.items[i]);
  if (skimmed->outer) {
    class->outer = skimmed->outer->name;
    class->simple_name = skimmed->simple_name;
  }
  for (const SkimmedType *outer = skimmed->outer; outer; outer = outer->outer)
    class->nest_host = outer->name;
  return class;
}

static void start_classes(Unit *unit) {
  Arena *arena = unit->index->arena;
  LIST_EACH (skimmed, unit->file->skim.types) {
    SourceType *type = index_type_in(unit, (*skimmed)->name);
    if (!type || type->class)
      continue;
    Class *class = type->class = start_class(type);
    const SourceType *outer = class->outer ? index_type_in(unit, class->outer) : NULL;
    const SourceType *host = class->outer ? index_type_in(unit, class->nest_host) : NULL;
    if (outer)
      LIST_PUSH(arena, &outer->class->member_classes, class->name);
    if (host)
      LIST_PUSH(arena, &host->class->nest_members, class->name);
  }
}

static uint32_t enum_flags(NodeList members) {
  uint32_t flags = ACC_ENUM | ACC_FINAL;
  LIST_EACH (member, members) {
    if (node_is(*member, "enum_constant") && node_field(*member, "body"))
      flags &= ~(uint32_t)ACC_FINAL;
    if (shape_is_method(*member))
      flags |= shape_flags(*member) & ACC_ABSTRACT;
  }
  return flags;
}

static uint32_t flags_of_kind(const Node *node, NodeList members) {
  if (node_is(node, "enum_declaration"))
    return ACC_STATIC | enum_flags(members);
  if (node_is(node, "record_declaration"))
    return ACC_STATIC | ACC_FINAL;
  if (node_is(node, "annotation_type_declaration"))
    return ACC_STATIC | ACC_INTERFACE | ACC_ABSTRACT | ACC_ANNOTATION;
  return shape_is_interface(node) ? ACC_STATIC | ACC_INTERFACE | ACC_ABSTRACT : 0;
}

// A class file's own flags know only public and package access; InnerClasses has the rest.
static void set_flags(Class *class, uint32_t flags) {
  if (class->outer)
    class->nested_flags = flags;
  class->declaration.flags = (flags & ~(uint32_t)(ACC_PRIVATE | ACC_PROTECTED | ACC_STATIC)) |
                             (flags & ACC_PROTECTED ? ACC_PUBLIC : 0);
}

static void add_permitted(const Context *context, Class *class) {
  const Unit *unit = context->scope.unit;
  const Node *permits = node_child(node_field(context->declaration, "permits"), "type_list");
  NODE_EACH (type, permits)
    if (!node_is(type, ","))
      LIST_PUSH(context->arena, &class->permitted_subclasses,
                resolve_type(context->outer->scope, shape_type_name(type, context->scratch)));
  if (permits || !node_child(node_child(context->declaration, "modifiers"), "sealed"))
    return;
  LIST_EACH (skimmed, unit->file->skim.types) {
    SourceType *type = index_type_in(unit, (*skimmed)->name);
    if (type && text_list_has(&type->supertypes, class->name))
      LIST_PUSH(context->arena, &class->permitted_subclasses, (*skimmed)->name);
  }
}

static void describe_header(const Context *context, Class *class) {
  const Node *node = context->declaration;
  AspectWriter writer = {context, NULL, &class->declaration};
  aspects_add_annotations(&writer, node_child(node, "modifiers"), 0);
  aspects_add_code(&writer, ASPECT_SIGNATURE, node_field(node, "type_parameters"));
  NodeList supertypes = shape_supertypes(node, context->scratch);
  LIST_EACH (type, supertypes)
    aspects_add_type(&writer, *type, 0);
  ParameterList components = shape_parameters(node, context->scratch);
  LIST_EACH (component, components) {
    aspects_add_code(&writer, ASPECT_SIGNATURE, component->type);
    uint64_t *signature = &class->declaration.hashes[ASPECT_SIGNATURE];
    *signature = hash_bytes(*signature, node_bytes(component->name));
  }
  add_permitted(context, class);
}

static bool outline_types_in(const Context *around, NodeList members, Error *err);

static bool outline_class(const Context *around, const Node *node, const SourceType *type,
                          Error *err) {
  Class *class = type->class;
  Context context = context_inside(around, node);
  context.scope.type = type->skimmed;
  NodeList members = shape_members(node, context.scratch);
  class->declaration.line = shape_line(node);
  if (shape_is_type(node)) {
    set_flags(class, shape_flags(node) | flags_of_kind(node, members));
    describe_header(&context, class);
  } else {
    set_flags(class, ACC_FINAL);
  }
  members_outline(&context, members, class);
  return outline_types_in(&context, members, err);
}

static bool outline_type(const Context *around, const Node *node, Error *err) {
  Unit *unit = around->scope.unit;
  const char *name = index_name_of(unit, around->scope.type, node, around->scratch);
  const SourceType *type = index_type(unit->index, name);
  if (!type)
    return error_set(err, ERROR_BAD_INPUT,
                     "%s:%u: the class is misplaced, or nested too deeply: the limit is %d levels",
                     unit->file->path, shape_line(node), SKIM_NESTING_LIMIT);
  if (type->unit != unit)
    return true;
  if (type->class->declaration.line)
    return error_set(err, ERROR_BAD_INPUT, "%s:%u: the class %s is declared twice",
                     unit->file->path, shape_line(node), type->skimmed->simple_name);
  return outline_class(around, node, type, err);
}

static bool outline_types_in(const Context *around, NodeList members, Error *err) {
  LIST_EACH (member, members)
    if (shape_is_type(*member) && !outline_type(around, *member, err))
      return false;
  return true;
}

// Gives package-info or module-info what `node`, which may be NULL, declares.
static void outline_info(const Context *file, const Node *node, const char *name, uint32_t flags) {
  const SourceType *type = index_type_in(file->scope.unit, name);
  if (!type || !node)
    return;
  Context context = *file;
  context.scope.type = type->skimmed;
  Declaration *declaration = &type->class->declaration;
  declaration->flags = flags;
  declaration->line = node->line;
  AspectWriter writer = {&context, NULL, declaration};
  aspects_add_annotations(&writer, node, 0);
  if (flags & ACC_MODULE)
    aspects_add_code(&writer, ASPECT_UNKNOWN, node);
}

// Only a compact source file, which has a method, may have members outside a class.
static bool check_no_stray_members(const Unit *unit, NodeList members, Error *err) {
  LIST_EACH (member, members)
    if (shape_is_field(*member) || shape_is_method(*member))
      return error_set(err, ERROR_BAD_INPUT, "%s:%u: syntax error: expected a class",
                       unit->file->path, (*member)->line);
  return true;
}

static bool outline_file(Unit *unit, const Node *root, Arena *scratch, Error *err) {
  const Skim *skim = &unit->file->skim;
  Context file = {.scope.unit = unit, .arena = unit->index->arena, .scratch = scratch};
  index_read_members(unit, root);
  if (skim->is_compact) {
    const SourceType *type = index_type_in(unit, skim->types.items[0]->name);
    return !type || outline_class(&file, root, type, err);
  }
  outline_info(&file, node_child(root, "package_declaration"),
               path_join(scratch, skim->package, "package-info"), ACC_INTERFACE | ACC_ABSTRACT);
  outline_info(&file, node_child(root, "module_declaration"), "module-info", ACC_MODULE);
  NodeList members = shape_members(root, scratch);
  return check_no_stray_members(unit, members, err) && outline_types_in(&file, members, err);
}

bool outline_unit(Unit *unit, Error *err) {
  start_classes(unit);
  Arena *scratch = arena_new();
  const Node *root;
  bool ok = syntax_parse(unit->file->path, &unit->file->text, scratch, &root, err) &&
            outline_file(unit, root, scratch, err);
  arena_free(scratch);
  return ok;
}
