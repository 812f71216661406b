#include "select/compare/built.h"

#include <string.h>

#include "base/text.h"
#include "select/compare/rounds.h"

// The name of each top-level type, to the SourceFileList of the files that declare it.
static Table index_sources(SourceFileList sources, Arena *arena) {
  Table declarers = {0};
  LIST_EACH (source, sources)
    LIST_EACH (type, (*source)->skim.types) {
      if ((*type)->outer)
        continue;
      TableEntry *entry = table_enter(arena, &declarers, bytes_of_text((*type)->name));
      if (!entry->value)
        entry->value = ARENA_NEW(arena, SourceFileList);
      LIST_PUSH(arena, (SourceFileList *)entry->value, *source);
    }
  return declarers;
}

static const SourceFileList *declarers_of(const Table *declarers, const char *class_name) {
  for (size_t size = strlen(class_name); size;) {
    const TableEntry *entry = table_find(declarers, (Bytes){(const uint8_t *)class_name, size});
    if (entry)
      return entry->value;
    const char *dollar = memrchr(class_name, '$', size);
    size = dollar ? (size_t)(dollar - class_name) : 0;
  }
  return NULL;
}

// The source in the same module is best; among those, the one in a folder such as `java11` for a
// class of that release.
static size_t nearness(const ClassFile *class, const SourceFile *source, Arena *arena) {
  size_t shared = 0;
  for (size_t i = 0; class->path[i] && class->path[i] == source->path[i]; i++)
    shared += class->path[i] == '/';
  unsigned release = compare_release_of(class->path);
  return 2 * shared + (release && strstr(source->path, text_format(arena, "%u/", release)));
}

static const SourceFile *source_of(const ClassFile *class, const Table *declarers, Arena *arena) {
  const SourceFileList *candidates = declarers_of(declarers, class->entry.name);
  if (!candidates)
    return NULL;
  const SourceFile *best = candidates->items[0];
  for (size_t i = 1; i < candidates->count; i++) {
    const SourceFile *source = candidates->items[i];
    size_t own = nearness(class, source, arena), record = nearness(class, best, arena);
    if (own > record || (own == record && strlen(source->path) < strlen(best->path)))
      best = source;
  }
  return best;
}

void compare_link_build(const Version *version, Build *build, Arena *arena) {
  Table declarers = index_sources(build->sources, arena);
  LIST_EACH (item, build->classes) {
    ClassFile *class = *item;
    class->source = source_of(class, &declarers, arena);
    build->exists |= class->source || !class->in_jar || !build->sources.count;
    if (class->source)
      class->entry.source_path = class->source->path;
    else if (class->in_jar || compare_release_of(class->path))
      class->entry.source_path = class->path;
    const ClassFile *newest = class->source ? table_get(&build->built, class->source->path) : NULL;
    if (class->source && (!newest || newest->time < class->time))
      table_put(arena, &build->built, class->source->path, class);
  }
  TABLE_EACH (entry, build->built) {
    const ClassFile *newest = entry->value;
    if (!build->stale && version_file_time(version, newest->source->path, arena) > newest->time)
      build->stale = newest->source->path;
  }
}

TextList compare_build_hidden_sources(const Build *build, const Build *other, Arena *arena) {
  TextList hidden = {0};
  Table other_sources = {0}, other_orphans = {0};
  LIST_EACH (source, other->sources)
    table_put(arena, &other_sources, (*source)->path, *source);
  LIST_EACH (class, other->classes)
    if (!(*class)->source && !(*class)->in_jar)
      table_add(arena, &other_orphans, (*class)->entry.name);
  LIST_EACH (item, build->sources) {
    const SourceFile *source = *item, *twin = table_get(&other_sources, source->path);
    if (!source->skim.types.count)
      continue;
    bool is_left_behind = !twin && table_has(&other_orphans, source->skim.types.items[0]->name);
    bool is_unbuilt =
        !table_has(&build->built, source->path) &&
        (!twin || twin->hash != source->hash || table_has(&other->built, source->path));
    if (is_left_behind || is_unbuilt)
      LIST_PUSH(arena, &hidden, source->path);
  }
  return hidden;
}

static uint32_t first_line_of_code(const Class *class) {
  uint32_t first = 0;
  LIST_EACH (method, class->methods)
    if (method->declaration.line && (!first || method->declaration.line < first))
      first = method->declaration.line;
  return first;
}

uint32_t compare_declaration_line(Program *sources, const char *file, const Class *class,
                                  const Member *member) {
  const Class *outline = program_class(sources, class->name);
  if (!outline || !text_equal(outline->source_file, file))
    return first_line_of_code(class);
  uint32_t line = outline->declaration.line;
  if (!member)
    return line;
  const MemberList *members = member_is_method(member) ? &outline->methods : &outline->fields;
  LIST_EACH (written, *members) {
    if (!text_equal(written->name, member->name))
      continue;
    line = written->declaration.line;
    if (text_equal(written->descriptor, member->descriptor))
      break;
  }
  return line;
}
