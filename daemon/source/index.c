#include "source/index.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "source/shape.h"

static void add_unit(Index *index, Unit *unit) {
  Arena *arena = index->arena;
  LIST_PUSH(arena, &index->units, unit);
  table_add(arena, &index->packages, unit->file->skim.package);
  LIST_EACH (skimmed, unit->file->skim.types) {
    if (index_type(index, (*skimmed)->name))
      continue;
    SourceType type = {.skimmed = *skimmed, .unit = unit};
    table_put(arena, &index->types, (*skimmed)->name, arena_copy(arena, &type, sizeof type));
  }
}

static Bytes content_key(const SourceFile *file) {
  return (Bytes){(const uint8_t *)&file->hash, sizeof file->hash};
}

Index *index_new(Program *program, SourceFileList files, SourceFileList other_version) {
  Arena *arena = program->arena;
  Table other_paths = {0}, other_contents = {0};
  LIST_EACH (file, other_version) {
    table_put(arena, &other_paths, (*file)->path, *file);
    table_enter(arena, &other_contents, content_key(*file));
  }
  Index *index = ARENA_NEW(arena, Index);
  *index = (Index){.program = program, .arena = arena};
  LIST_EACH (file, files) {
    Unit unit = {.file = *file,
                 .counterpart = table_get(&other_paths, (*file)->path),
                 .index = index,
                 .changed = !table_find(&other_contents, content_key(*file))};
    add_unit(index, arena_copy(arena, &unit, sizeof unit));
  }
  return index;
}

SourceType *index_type(const Index *index, const char *name) {
  return table_get(&index->types, name);
}

SourceType *index_type_in(const Unit *unit, const char *name) {
  SourceType *type = index_type(unit->index, name);
  return type && type->unit == unit ? type : NULL;
}

bool index_has_type(Index *index, const char *name, uint32_t *flags) {
  const SourceType *type = index_type(index, name);
  const Class *class = type ? NULL : program_find(index->program, name);
  if (type)
    *flags = type->skimmed->flags;
  else if (class)
    *flags = class->outer ? class->nested_flags : class->declaration.flags;
  return type || class;
}

const char *index_name_of(const Unit *unit, const SkimmedType *outer, const Node *declaration,
                          Arena *arena) {
  const char *name = node_text(node_field(declaration, "name"), arena);
  return outer ? text_format(arena, "%s$%s", outer->name, name)
               : path_join(arena, unit->file->skim.package, name);
}

static uint32_t merge_overloads(uint32_t a, uint32_t b) {
  const uint32_t unanimous = ACC_STATIC | ACC_PRIVATE;
  return ((a | b) & ~unanimous) | (a & b);
}

static void note_member(Arena *arena, Table *members, const Node *name, uint32_t flags) {
  TableEntry *entry = table_enter(arena, members, node_bytes(name));
  uint32_t *known = entry->value;
  if (known)
    *known = merge_overloads(*known, flags);
  else
    entry->value = arena_copy(arena, &flags, sizeof flags);
}

static void note_declaration(SourceType *type, const Node *node) {
  Arena *arena = type->unit->index->arena;
  if (shape_is_method(node))
    note_member(arena, &type->methods, node_field(node, "name"), shape_flags(node));
  if (node_is(node, "enum_constant"))
    note_member(arena, &type->fields, node_field(node, "name"), shape_flags(node));
  if (shape_is_field(node))
    NODE_EACH (declarator, node)
      if (node_is(declarator, "variable_declarator"))
        note_member(arena, &type->fields, node_field(declarator, "name"), shape_flags(node));
}

static void note_implicit_members(SourceType *type, const Node *node, Arena *scratch) {
  static const Node enum_methods[] = {{.start = "values", .size = 6},
                                      {.start = "valueOf", .size = 7}};
  Arena *arena = type->unit->index->arena;
  for (size_t i = 0; node_is(node, "enum_declaration") && i < COUNT_OF(enum_methods); i++)
    note_member(arena, &type->methods, &enum_methods[i], ACC_PUBLIC | ACC_STATIC);
  ParameterList components = shape_parameters(node, scratch);
  LIST_EACH (component, components) {
    note_member(arena, &type->fields, component->name, ACC_PRIVATE);
    note_member(arena, &type->methods, component->name, ACC_PUBLIC);
  }
}

static bool is_retained_at_run_time(const Node *declaration, Arena *scratch) {
  const Node *modifiers = node_child(declaration, "modifiers");
  NODE_EACH (node, modifiers) {
    if (!node_is(node, "annotation") ||
        !text_ends_with(shape_type_name(node, scratch), "Retention"))
      continue;
    const char *policy = shape_type_name(node_field(node, "arguments"), scratch);
    if (strstr(policy, "RUNTIME"))
      return true;
  }
  return false;
}

// `node` declares `type`, or is the whole file if that is NULL or a compact file's class.
static void read_type(Unit *unit, SourceType *type, const Node *node, Arena *scratch) {
  if (type) {
    note_implicit_members(type, node, scratch);
    type->is_hidden_annotation =
        node_is(node, "annotation_type_declaration") && !is_retained_at_run_time(node, scratch);
  }
  NodeList members = shape_members(node, scratch);
  LIST_EACH (member, members) {
    if (type)
      note_declaration(type, *member);
    if (!shape_is_type(*member))
      continue;
    const char *name = index_name_of(unit, type ? type->skimmed : NULL, *member, scratch);
    SourceType *inner = index_type_in(unit, name);
    if (inner)
      read_type(unit, inner, *member, scratch);
  }
}

void index_read_members(Unit *unit, const Node *root) {
  if (unit->members_read)
    return;
  unit->members_read = true;
  const Skim *skim = &unit->file->skim;
  Arena *scratch = arena_new();
  read_type(unit, skim->is_compact ? index_type_in(unit, skim->types.items[0]->name) : NULL, root,
            scratch);
  arena_free(scratch);
}

// A file that does not parse has no members; whoever outlines it reports that.
static void need_members(Unit *unit) {
  if (unit->members_read)
    return;
  Arena *scratch = arena_new();
  const Node *root;
  Error ignored;
  if (syntax_parse(unit->file->path, &unit->file->text, scratch, &root, &ignored))
    index_read_members(unit, root);
  unit->members_read = true;
  arena_free(scratch);
}

static bool library_has_member(const Class *class, const char *name, bool is_method,
                               uint32_t *flags) {
  const MemberList *members = is_method ? &class->methods : &class->fields;
  bool found = false;
  LIST_EACH (member, *members) {
    if (!text_equal(member->name, name))
      continue;
    uint32_t own = member->declaration.flags;
    *flags = found ? merge_overloads(*flags, own) : own;
    found = true;
  }
  return found;
}

bool index_has_member(Index *index, const char *type, const char *name, bool is_method,
                      uint32_t *flags) {
  SourceType *source = index_type(index, type);
  if (!source) {
    const Class *class = program_find(index->program, type);
    return class && library_has_member(class, name, is_method, flags);
  }
  need_members(source->unit);
  const uint32_t *found = table_get(is_method ? &source->methods : &source->fields, name);
  if (found)
    *flags = *found;
  return found;
}

bool index_hides_annotation(Index *index, const char *type) {
  static const char *const of_the_jdk[] = {
      "java/lang/Override", "java/lang/SuppressWarnings", "java/lang/annotation/Native",
      "java/io/Serial",     "javax/annotation/Generated", "javax/annotation/processing/Generated"};
  for (size_t i = 0; i < COUNT_OF(of_the_jdk); i++)
    if (text_equal(type, of_the_jdk[i]))
      return true;
  SourceType *source = index_type(index, type);
  if (source)
    need_members(source->unit);
  return source && source->is_hidden_annotation;
}
