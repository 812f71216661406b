#include "select/rules/successors.h"

#include "base/message.h"
#include "base/text.h"

// From each source's path to a class that came from it.
static Table sources_of(const Winnow__Snapshot *snapshot, Arena *arena) {
  Table sources = {0};
  for (size_t i = 0; i < snapshot->n_classes; i++)
    if (*snapshot->classes[i]->source_path)
      table_put(arena, &sources, snapshot->classes[i]->source_path, snapshot->classes[i]);
  return sources;
}

static bool has_the_same(const Table *sources, const Winnow__SnapshotClass *class) {
  const Winnow__SnapshotClass *other = table_get(sources, class->source_path);
  return other &&
         bytes_equal(bytes_of_field(other->source_digest), bytes_of_field(class->source_digest));
}

static Bytes read_source(const Blobs *blobs, const Winnow__SnapshotClass *class, Arena *arena) {
  Digest digest;
  Bytes text;
  Error ignored;
  return digest_from_bytes(bytes_of_field(class->source_digest), &digest) &&
                 blobs_get(blobs, digest, arena, &text, &ignored)
             ? text
             : (Bytes){0};
}

void successors_read_sources(const Blobs *blobs,
                             const Winnow__Snapshot *const snapshots[SIDE_COUNT], Arena *arena,
                             SourceFileList out[SIDE_COUNT]) {
  Table sources[] = {sources_of(snapshots[SIDE_OLD], arena),
                     sources_of(snapshots[SIDE_NEW], arena)};
  Table seen = {0};
  for (Side side = SIDE_OLD; side < SIDE_COUNT; side++)
    TABLE_EACH (source, sources[side]) {
      const Winnow__SnapshotClass *class = source->value;
      if (has_the_same(&sources[side_opposite(side)], class) ||
          !text_ends_with(class->source_path, ".java"))
        continue;
      Bytes text = read_source(blobs, class, arena);
      if (text.data)
        LIST_PUSH(arena, &out[side], source_file_new(class->source_path, text, &seen, arena));
    }
}

SuccessorList successors_between(const Blobs *blobs,
                                 const Winnow__Snapshot *const snapshots[SIDE_COUNT],
                                 Arena *arena) {
  SourceFileList files[SIDE_COUNT] = {0};
  successors_read_sources(blobs, snapshots, arena, files);
  return refactor_successors(files, arena);
}
