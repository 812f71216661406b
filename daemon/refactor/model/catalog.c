#include "refactor/model/catalog.h"

#include <string.h>

#include "base/cancel.h"
#include "base/text.h"
#include "source/context.h"
#include "source/inherit.h"

enum { ANCESTOR_LIMIT = 256 };

typedef struct CatalogFile {
  Unit *unit;
  bool is_changed, is_read;
  EntityList classes;
} CatalogFile;

// There are no libraries here. These are the classes that are most often named without an import.
static const Class *find_in_java_lang(void *libraries, const char *name) {
  static const char *const names[] = {
      "Object",       "String",        "CharSequence", "StringBuilder",
      "StringBuffer", "Class",         "Boolean",      "Byte",
      "Character",    "Short",         "Integer",      "Long",
      "Float",        "Double",        "Number",       "Void",
      "Enum",         "Iterable",      "Runnable",     "Thread",
      "Comparable",   "Appendable",    "Error",        "Exception",
      "Throwable",    "AutoCloseable", "ClassLoader",  "RuntimeException"};
  static const Class any = {.declaration.flags = ACC_PUBLIC};
  static const char package[] = "java/lang/";
  (void)libraries;
  for (size_t i = 0; text_starts_with(name, package) && i < COUNT_OF(names); i++)
    if (text_equal(name + strlen(package), names[i]))
      return &any;
  return NULL;
}

static void open_side(Catalog *catalog, Side side, const SourceFileList files[SIDE_COUNT]) {
  Arena *arena = catalog->arena;
  Program *program = program_new(arena, ORIGIN_SOURCE);
  program->find_in_libraries = find_in_java_lang;
  Index *index = index_new(program, files[side], files[side_opposite(side)]);
  index->imported = ARENA_NEW(arena, Table);
  catalog->indexes[side] = index;
  LIST_EACH (unit, index->units) {
    const SourceFile *file = (*unit)->file, *twin = (*unit)->counterpart;
    CatalogFile entry = {.unit = *unit, .is_changed = !twin || twin->hash != file->hash};
    table_put(arena, &catalog->files[side], file->path, arena_copy(arena, &entry, sizeof entry));
  }
}

static void find_moved_files(Catalog *catalog) {
  Table gone = {0};
  for (Side side = 0; side < SIDE_COUNT; side++)
    TABLE_EACH (slot, catalog->files[side]) {
      CatalogFile *entry = slot->value;
      const SourceFile *file = entry->unit->file;
      if (entry->unit->counterpart || entry->unit->changed)
        continue;
      Bytes key = {(const uint8_t *)&file->hash, sizeof file->hash};
      TableEntry *known = table_enter(catalog->arena, &gone, key);
      CatalogFile *old = known->value;
      known->value = side == SIDE_OLD ? entry : NULL;
      if (side == SIDE_OLD || !old)
        continue;
      old->is_changed = entry->is_changed = false;
      LIST_PUSH(catalog->arena, &catalog->moved, (MovedFile){{old->unit->file, file}});
    }
}

static EntityList classes_of(Catalog *catalog, Side side, CatalogFile *entry) {
  if (!entry->is_read)
    entry->classes = entity_read_file(entry->unit->file, side, catalog->arena);
  entry->is_read = true;
  return entry->classes;
}

// If either version does not parse, the other's classes are not to be taken for added or deleted.
static void read_changed(Catalog *catalog, Side side, CatalogFile *entry) {
  Side other = side_opposite(side);
  CatalogFile *twin = table_get(&catalog->files[other], entry->unit->file->path);
  if (twin && twin->unit->file->skim.types.count && !classes_of(catalog, other, twin).count) {
    entry->is_changed = false;
    return;
  }
  EntityList classes = classes_of(catalog, side, entry);
  LIST_EACH (class, classes)
    LIST_PUSH(catalog->arena, &catalog->changed[side], *class);
}

Catalog *catalog_open(const SourceFileList files[SIDE_COUNT], Arena *arena) {
  Catalog *catalog = ARENA_NEW(arena, Catalog);
  catalog->arena = arena;
  for (Side side = 0; side < SIDE_COUNT; side++)
    open_side(catalog, side, files);
  find_moved_files(catalog);
  for (Side side = 0; side < SIDE_COUNT; side++)
    TABLE_EACH (slot, catalog->files[side])
      if (((CatalogFile *)slot->value)->is_changed && !cancel_requested())
        read_changed(catalog, side, slot->value);
  return catalog;
}

static CatalogFile *file_of(const Catalog *catalog, const Entity *entity) {
  return table_get(&catalog->files[entity->side], entity->file->path);
}

bool catalog_is_changed(const Catalog *catalog, const Entity *entity) {
  return file_of(catalog, entity)->is_changed;
}

static Scope scope_of(const Catalog *catalog, const Entity *entity) {
  return (Scope){file_of(catalog, entity)->unit, entity_class(entity)->skimmed};
}

Entity *catalog_class(Catalog *catalog, const Entity *from, const char *type) {
  if (!type || !*type)
    return NULL;
  const char *plain = text_slice(catalog->arena, type, strcspn(type, "<["));
  const SourceType *found =
      index_type(catalog->indexes[from->side], resolve_type(scope_of(catalog, from), plain));
  if (!found)
    return NULL;
  CatalogFile *entry = table_get(&catalog->files[from->side], found->unit->file->path);
  EntityList classes = classes_of(catalog, from->side, entry);
  LIST_EACH (class, classes)
    if ((*class)->skimmed == found->skimmed)
      return *class;
  return NULL;
}

Entity *catalog_first_class(Catalog *catalog, Side side, const SourceFile *file) {
  EntityList classes = classes_of(catalog, side, table_get(&catalog->files[side], file->path));
  return classes.count ? classes.items[0] : NULL;
}

bool catalog_inherits(Catalog *catalog, const Entity *class, const Entity *ancestor) {
  const Index *index = catalog->indexes[class->side];
  SourceType *queue[ANCESTOR_LIMIT] = {index_type(index, class->skimmed->name)};
  for (size_t next = 0, count = 1; next < count; next++) {
    TextList supertypes = inherit_supertypes(queue[next]);
    LIST_EACH (name, supertypes) {
      if (text_equal(*name, ancestor->skimmed->name))
        return true;
      SourceType *type = index_type(index, *name);
      if (type && count < ANCESTOR_LIMIT)
        queue[count++] = type;
    }
  }
  return false;
}

static const Context *context_of(Catalog *catalog, const Entity *entity) {
  Context context = {.outer = entity->owner ? context_of(catalog, entity->owner) : NULL,
                     .scope = scope_of(catalog, entity),
                     .declaration = entity->node,
                     .arena = catalog->arena,
                     .scratch = catalog->arena};
  return arena_copy(catalog->arena, &context, sizeof context);
}

static void add_erased(const Context *context, const Entity *entity, Buffer *out) {
  if (node_is(entity->node, "spread_parameter"))
    buffer_format(out, "[");
  if (entity->type_node)
    context_erase(context, entity->type_node, node_field(entity->declarator, "dimensions"), out);
  else if (entity->kind == ENTITY_FIELD)
    buffer_format(out, "L%s;", entity->owner->skimmed->name);
  else
    buffer_format(out, "V");
}

ElementName catalog_name(Catalog *catalog, const Entity *entity) {
  entity = entity_member(entity);
  ElementName name = {.class_name = entity_class(entity)->skimmed->name};
  if (entity->kind == ENTITY_CLASS)
    return name;
  name.name = entity->name;
  if (entity->is_constructor || entity->is_initializer)
    name.name = entity->is_initializer && entity->flags & ACC_STATIC ? "<clinit>" : "<init>";
  const Context *context = context_of(catalog, entity);
  Buffer descriptor = {.arena = catalog->arena};
  if (entity->kind == ENTITY_METHOD) {
    buffer_format(&descriptor, "(");
    LIST_EACH (parameter, entity->parameters)
      add_erased(context, *parameter, &descriptor);
    buffer_format(&descriptor, ")");
  }
  add_erased(context, entity, &descriptor);
  name.descriptor = buffer_text(&descriptor);
  return name;
}
