#include "select/tested/recorded_build.h"

#include <string.h>

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"

typedef struct Search {
  Store *store;
  Arena *arena;
  Error *err;
  Table contents; // The set of the hashes of the build's sources.
  Table types;    // The set of the types that they declare.
  Table matches;  // The digest of a stored source, to non-NULL if the build has that text.
} Search;

static Bytes hash_of(const SourceFile *file) {
  return (Bytes){(const uint8_t *)&file->hash, sizeof file->hash};
}

static bool read_blob(const Search *search, ProtobufCBinaryData field, Arena *arena, Bytes *out) {
  Digest digest;
  *out = (Bytes){0};
  return !digest_from_bytes(bytes_of_field(field), &digest) ||
         store_get_blob(search->store, digest, arena, out, search->err);
}

// Texts are compared once decoded, since git may have changed their line ends.
static bool has_source(Search *search, const Winnow__SnapshotClass *class, bool *out) {
  Bytes key = bytes_of_field(class->source_digest), raw;
  const TableEntry *known = table_find(&search->matches, key);
  *out = known && known->value;
  if (known)
    return true;
  Arena *scratch = arena_new();
  bool ok = read_blob(search, class->source_digest, scratch, &raw);
  *out = raw.data && table_find(&search->contents, hash_of(source_file_new(class->source_path, raw,
                                                                           &(Table){0}, scratch)));
  arena_free(scratch);
  table_enter(search->arena, &search->matches, key)->value = *out ? search : NULL;
  return ok;
}

// What a build generated, or compiled from another language, is none of a version's sources.
static bool needs_source(const Search *search, const Winnow__SnapshotClass *class) {
  return table_has(&search->types, class->name) ||
         (text_ends_with(class->source_path, ".java") && !strstr(class->source_path, "/generated"));
}

static bool fits(Search *search, const Winnow__Snapshot *snapshot, bool *out) {
  *out = true;
  for (size_t i = 0; *out && i < snapshot->n_classes; i++)
    if (needs_source(search, snapshot->classes[i]) &&
        !has_source(search, snapshot->classes[i], out))
      return false;
  return true;
}

// Gives NULL if none fits.
static bool find_fitting(Search *search, const SuiteHistory *suite, const Stored **out) {
  bool is_fitting = false;
  for (size_t i = 0; !is_fitting && i < suite->snapshots.count; i++) {
    if (!fits(search, suite->snapshots.items[i]->snapshot, &is_fitting))
      return false;
    *out = is_fitting ? suite->snapshots.items[i] : NULL;
  }
  return true;
}

static bool add_class(const Search *search, const Stored *stored,
                      const Winnow__SnapshotClass *class, const Version *version,
                      ClassFileList *out) {
  Arena *arena = search->arena;
  ClassFile *file = ARENA_NEW(arena, ClassFile);
  const char *folder = *class->source_path ? path_parent(arena, class->source_path) : "";
  *file = (ClassFile){
      .path = path_join(arena, folder, text_format(arena, "%s.class", path_name(class->name))),
      .version_name = version->name,
      .entry = *program_entry(stored->program, class->name),
      .time = INT64_MAX};
  LIST_PUSH(arena, out, file);
  return read_blob(search, class->digest, arena, &file->bytes) &&
         (file->bytes.data ||
          error_set(search->err, ERROR_STORE, "the store has lost the class %s", class->name));
}

// Suites share the classes of their sibling modules.
static bool collect_classes(const Search *search, StoredList snapshots, const Version *version,
                            ClassFileList *out) {
  Table seen = {0};
  LIST_EACH (stored, snapshots)
    for (size_t i = 0; i < (*stored)->snapshot->n_classes; i++) {
      const Winnow__SnapshotClass *class = (*stored)->snapshot->classes[i];
      if (table_add(search->arena, &seen,
                    text_format(search->arena, "%s %s", class->name, class->source_path)) &&
          !add_class(search, *stored, class, version, out))
        return false;
    }
  return true;
}

bool recorded_build_find(const History *history, const Version *version, Build *build, Arena *arena,
                         Error *err) {
  Search search = {history->store, arena, err, .contents = {0}};
  LIST_EACH (source, build->sources) {
    table_enter(arena, &search.contents, hash_of(*source));
    LIST_EACH (type, (*source)->skim.types)
      table_add(arena, &search.types, (*type)->name);
  }
  StoredList snapshots = {0};
  LIST_EACH (suite, history->suites) {
    const Stored *stored = NULL;
    if (!find_fitting(&search, suite, &stored))
      return false;
    if (!stored)
      return true;
    LIST_PUSH(arena, &snapshots, stored);
  }
  Build recorded = {.sources = build->sources, .is_recorded = true};
  if (!collect_classes(&search, snapshots, version, &recorded.classes))
    return false;
  compare_link_build(version, &recorded, arena);
  if (recorded.exists)
    *build = recorded;
  return true;
}
