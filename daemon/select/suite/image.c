#include "select/suite/image.h"

#include <string.h>

#include "base/message.h"
#include "base/text.h"
#include "graph/index.h"

enum { CLASSES_FIELD = 1 }; // Of Snapshot.

// An entry of the program, which leads back to its class.
typedef struct Described {
  ProgramEntry entry;
  const Winnow__SnapshotClass *class;
} Described;

static bool describe(const Winnow__SnapshotClass *class, Arena *arena, TableEntry *out,
                     Error *err) {
  Described *described = ARENA_NEW(arena, Described);
  described->class = class;
  described->entry = (ProgramEntry){
      .name = class->name,
      .supertypes = {(const char **)class->supertypes, class->n_supertypes, class->n_supertypes},
      .source_path = *class->source_path ? class->source_path : NULL,
  };
  Bytes name = bytes_of_text(class->name);
  *out = (TableEntry){name, hash_bytes(0, name), described};
  return digest_from_bytes(bytes_of_field(class->digest), &described->entry.digest) ||
         error_set(err, ERROR_STORE, "a stored snapshot has no digest for %s", class->name);
}

static bool has_same_supertypes(const Winnow__SnapshotClass *a, const Winnow__SnapshotClass *b) {
  bool is_same = text_equal(a->name, b->name) && a->n_supertypes == b->n_supertypes;
  for (size_t i = 0; is_same && i < a->n_supertypes; i++)
    is_same = text_equal(a->supertypes[i], b->supertypes[i]);
  return is_same;
}

static bool has_same_hierarchy(const Winnow__Snapshot *a, const Winnow__Snapshot *b) {
  bool is_same = a->n_classes == b->n_classes;
  for (size_t i = 0; is_same && i < a->n_classes; i++)
    is_same = a->classes[i] == b->classes[i] || has_same_supertypes(a->classes[i], b->classes[i]);
  return is_same;
}

static bool is_sorted(const Winnow__Snapshot *snapshot) {
  for (size_t i = 1; i < snapshot->n_classes; i++)
    if (strcmp(snapshot->classes[i - 1]->name, snapshot->classes[i]->name) >= 0)
      return false;
  return true;
}

// `entries` has one for each class. Where names recur, as in a foreign snapshot, the first wins.
static Program *new_model(const Winnow__Snapshot *snapshot, TableEntry *entries, const Image *base,
                          Arena *arena) {
  Program *model = program_new(arena, ORIGIN_CLASS_FILE);
  if (base && has_same_hierarchy(snapshot, base->snapshot)) {
    model->entries = base->model->entries;
    model->entries.entries.items = entries;
    model->subtypes = base->model->subtypes;
    model->is_shallow = base->model->is_shallow;
  } else if (is_sorted(snapshot)) {
    model->entries = table_of_entries(arena, entries, snapshot->n_classes);
  } else {
    for (size_t i = 0; i < snapshot->n_classes; i++)
      if (!table_find(&model->entries, entries[i].key))
        table_enter(arena, &model->entries, entries[i].key)->value = entries[i].value;
  }
  return model;
}

static bool model_of(const Winnow__Snapshot *snapshot, Arena *arena, Program **out, Error *err) {
  TableEntry *entries = ARENA_ARRAY(arena, TableEntry, snapshot->n_classes);
  for (size_t i = 0; i < snapshot->n_classes; i++)
    if (!describe(snapshot->classes[i], arena, &entries[i], err))
      return false;
  *out = new_model(snapshot, entries, NULL, arena);
  return true;
}

static uint64_t mark_of(const Winnow__SnapshotClass *class) {
  uint64_t mark;
  memcpy(&mark, class->digest.data, sizeof mark);
  return mark;
}

static bool unreadable(Error *err) {
  return error_set(err, ERROR_STORE, "a snapshot is damaged, or too large to be read");
}

bool image_new_base(const Winnow__Snapshot *snapshot, Arena *arena, const Image **out, Error *err) {
  Image *image = ARENA_NEW(arena, Image);
  Bytes rest = message_pack(arena, snapshot);
  image->packed = (Blob){digest_of(rest), rest};
  image->snapshot = message_unpack(arena, &winnow__snapshot__descriptor, rest);
  if (!image->snapshot)
    return unreadable(err);
  if (!model_of(image->snapshot, arena, &image->model, err))
    return false;
  Bytes *pieces = ARENA_ARRAY(arena, Bytes, snapshot->n_classes);
  uint64_t *marks = ARENA_ARRAY(arena, uint64_t, snapshot->n_classes);
  uint64_t *families = ARENA_ARRAY(arena, uint64_t, snapshot->n_classes);
  PackedField field;
  for (size_t i = 0; i < snapshot->n_classes && message_next_field(&rest, &field); i++) {
    pieces[i] = field.whole;
    marks[i] = mark_of(snapshot->classes[i]);
    families[i] = index_hash_family(snapshot->classes[i]->name);
    image->source_paths = hash_text(image->source_paths, snapshot->classes[i]->source_path);
  }
  image->pieces = pieces;
  image->marks = marks;
  image->families = families;
  Error told_later; // By whoever walks the hierarchy.
  program_check_depth(image->model, &told_later);
  program_index_subtypes(image->model);
  *out = image;
  return true;
}

typedef struct Loader {
  const Image *base;
  size_t next; // The base's class that the next may be.
  Winnow__SnapshotClass **classes;
  TableEntry *entries;
  size_t count;
} Loader;

static bool take_class(Loader *loader, PackedField field, Arena *arena, Error *err) {
  const Image *base = loader->base;
  size_t place = loader->count++, shared = base ? base->snapshot->n_classes : 0;
  if (loader->next < shared && bytes_equal(base->pieces[loader->next], field.whole)) {
    loader->classes[place] = base->snapshot->classes[loader->next];
    loader->entries[place] = base->model->entries.entries.items[loader->next++];
    return true;
  }
  const Winnow__SnapshotClass *class = loader->classes[place] =
      message_unpack(arena, &winnow__snapshot_class__descriptor, field.content);
  if (!class)
    return unreadable(err);
  while (loader->next < shared &&
         strcmp(base->snapshot->classes[loader->next]->name, class->name) <= 0)
    loader->next++;
  return describe(class, arena, &loader->entries[place], err);
}

static bool read_image(Bytes packed, const Image *base, Arena *arena, Arena *scratch, Image *out,
                       Error *err) {
  Buffer others = {.arena = scratch};
  size_t count = 0;
  PackedField field;
  Bytes rest = packed;
  while (message_next_field(&rest, &field))
    if (field.number == CLASSES_FIELD)
      count++;
    else
      buffer_add(&others, field.whole.data, field.whole.size);
  Winnow__Snapshot *snapshot =
      message_unpack(arena, &winnow__snapshot__descriptor, buffer_bytes(&others));
  if (rest.size || !snapshot)
    return unreadable(err);
  Loader loader = {base, .classes = ARENA_ARRAY(arena, Winnow__SnapshotClass *, count),
                   .entries = ARENA_ARRAY(arena, TableEntry, count)};
  while (message_next_field(&packed, &field))
    if (field.number == CLASSES_FIELD && !take_class(&loader, field, arena, err))
      return false;
  snapshot->classes = loader.classes;
  snapshot->n_classes = count;
  *out = (Image){snapshot, .model = new_model(snapshot, loader.entries, base, arena)};
  return true;
}

bool image_load(Store *store, Digest id, const Image *base, Arena *arena, const Image **out,
                Error *err) {
  if (base && digest_equal(id, base->packed.digest)) {
    *out = base;
    return true;
  }
  Arena *scratch = arena_new();
  Image *image = ARENA_NEW(arena, Image);
  Bytes packed;
  bool ok = store_get_blob(store, id, scratch, &packed, err) &&
            (packed.data || error_set(err, ERROR_STORE, "the store has lost the snapshot %.12s",
                                      digest_hex(scratch, id))) &&
            read_image(packed, base, arena, scratch, image, err);
  arena_free(scratch);
  if (ok)
    *out = image;
  return ok;
}

// A repeated field is packed as its items one after another, so this gives what message_pack()
// would.
static Bytes pack_patched(const Image *base, const Winnow__Snapshot *patch, IdList places,
                          Arena *arena) {
  Bytes rest = message_pack(arena, patch);
  size_t capacity = base->packed.content.size + rest.size + 1;
  Buffer out = {arena, arena_alloc(arena, capacity, 1), 0, capacity};
  PackedField field;
  for (size_t i = 0, next = 0; i < base->snapshot->n_classes; i++) {
    bool is_patched = next < places.count && places.items[next] == i;
    next += is_patched;
    Bytes piece = is_patched && message_next_field(&rest, &field) ? field.whole : base->pieces[i];
    buffer_add(&out, piece.data, piece.size);
  }
  buffer_add(&out, rest.data, rest.size);
  return buffer_bytes(&out);
}

bool image_patch(const Image *base, const Winnow__Snapshot *patch, IdList places, Arena *arena,
                 const Image **out, Error *err) {
  size_t count = base->snapshot->n_classes;
  Winnow__Snapshot *snapshot = arena_copy(arena, patch, sizeof *patch);
  snapshot->n_classes = count;
  snapshot->classes =
      arena_copy(arena, base->snapshot->classes, count * sizeof(Winnow__SnapshotClass *));
  TableEntry *entries =
      arena_copy(arena, base->model->entries.entries.items, count * sizeof(TableEntry));
  uint64_t *marks = arena_copy(arena, base->marks, count * sizeof(uint64_t));
  for (size_t i = 0; i < places.count; i++) {
    snapshot->classes[places.items[i]] = patch->classes[i];
    if (!describe(patch->classes[i], arena, &entries[places.items[i]], err))
      return false;
    marks[places.items[i]] = mark_of(patch->classes[i]);
  }
  Bytes packed = pack_patched(base, patch, places, arena);
  Image image = {snapshot,
                 new_model(snapshot, entries, base, arena),
                 {digest_of(packed), packed},
                 NULL,
                 marks,
                 base->families,
                 base->source_paths};
  *out = arena_copy(arena, &image, sizeof image);
  return true;
}

const Winnow__SnapshotClass *image_class(const Image *image, const char *name) {
  const Described *described = table_get(&image->model->entries, name);
  return described ? described->class : NULL;
}

static bool read_class(Program *program, const ProgramEntry *entry, const Class **out, Error *err) {
  return blobs_read_class(program->reader, entry, program->arena, out, err);
}

Program *image_program(const Image *image, const Blobs *blobs, Arena *arena) {
  Program *program = arena_copy(arena, image->model, sizeof(Program));
  program->arena = arena;
  program->read = read_class;
  program->reader = (void *)blobs;
  return program;
}

bool image_program_of(Store *store, const Winnow__Snapshot *snapshot, Arena *arena, Program **out,
                      Error *err) {
  Image image = {.snapshot = snapshot};
  if (!model_of(snapshot, arena, &image.model, err))
    return false;
  *out = image_program(&image, arena_copy(arena, &(Blobs){.store = store}, sizeof(Blobs)), arena);
  return true;
}
