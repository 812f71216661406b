#include "select/suite/recall.h"

#include "base/text.h"

// Once more than this share of the classes, and a few, differ, a new base is cheaper.
enum { CHANGED_SHARE = 16, CHANGED_FEW = 64 };

static const uint32_t NONE = UINT32_MAX;

typedef struct RecalledClass {
  uint32_t root, file, source; // `source` may be NONE.
  uint64_t outline;
  const char *source_name;
} RecalledClass;

typedef struct RecalledSource {
  const char *path;
  uint32_t folder, file;
} RecalledSource;

// A file of a root that is no class of the snapshot.
typedef struct Stray {
  uint32_t root, file;
  Digest digest;
  bool is_hidden;
} Stray;

struct Recalled {
  Arena *arena;
  const Image *image;
  uint64_t shape;
  RecalledClass *classes; // As in the image.
  LIST(RecalledSource) sources;
  LIST(Stray) strays;
};

static Digest slot_of(const Survey *survey) {
  return cache_slot("survey", survey->project->root, bytes_of_text(survey->suite_name));
}

static uint64_t hash_shape(const Survey *survey) {
  uint64_t hash = survey->has_module_path;
  LIST_EACH (root, survey->roots) {
    if (!root_is_project(root))
      continue;
    hash = hash_number(hash_text(hash, root->path), (uint64_t)(root - survey->roots.items));
    hash = hash_bytes(hash_number(hash, root->tree.shape), digest_bytes(&root->state.digest));
    LIST_EACH (folder, root->source_folders)
      hash = hash_number(hash, survey->source_folders.items[*folder].shape);
  }
  return hash;
}

static uint32_t remember_source(Recalled *recalled, const Source *source, Table *numbers,
                                Arena *scratch) {
  uint32_t number = table_number(scratch, numbers, bytes_of_text(source->path));
  if (number == recalled->sources.count)
    LIST_PUSH(
        recalled->arena, &recalled->sources,
        (RecalledSource){text_copy(recalled->arena, source->path), source->folder, source->file});
  return number;
}

static void remember_strays(Recalled *recalled, const Survey *survey) {
  Bitset *taken = ARENA_ARRAY(survey->arena, Bitset, survey->roots.count);
  LIST_EACH (class, survey->classes)
    bitset_add(survey->arena, &taken[class->root - survey->roots.items], class->file);
  for (uint32_t root = 0; root < survey->roots.count; root++) {
    const Root *place = &survey->roots.items[root];
    for (uint32_t file = 0; file < root_file_count(place); file++)
      if (!bitset_has(&taken[root], file))
        LIST_PUSH(recalled->arena, &recalled->strays,
                  (Stray){root, file, root_file_state(place, file).digest,
                          bitset_has(&place->hidden, file)});
  }
}

void recall_remember(const Survey *survey, const Image *image, Arena *arena) {
  Recalled *recalled = ARENA_NEW(arena, Recalled);
  *recalled = (Recalled){arena, image, hash_shape(survey),
                         .classes = ARENA_ARRAY(arena, RecalledClass, survey->classes.count)};
  Table numbers = {0};
  LIST_EACH (class, survey->classes)
    recalled->classes[class - survey->classes.items] = (RecalledClass){
        (uint32_t)(class->root - survey->roots.items), class->file,
        class->source ? remember_source(recalled, class->source, &numbers, survey->arena) : NONE,
        class->outline, text_copy(arena, class->source_name)};
  LIST_EACH (source, survey->other_sources)
    remember_source(recalled, *source, &numbers, survey->arena);
  remember_strays(recalled, survey);
  cache_put(file_cache_values(survey->files), slot_of(survey), recalled, arena);
}

const Image *recall_image(const Recalled *recalled, Arena *holder) {
  arena_retain(holder, recalled->arena);
  return recalled->image;
}

static Source *recall_sources(const Survey *survey, const Recalled *recalled) {
  Source *sources = ARENA_ARRAY(survey->arena, Source, recalled->sources.count);
  LIST_EACH (known, recalled->sources)
    sources[known - recalled->sources.items] =
        (Source){known->path, survey->source_folders.items[known->folder].states[known->file],
                 known->folder, .file = known->file};
  return sources;
}

static bool holds(ProtobufCBinaryData field, const Digest *digest) {
  return bytes_equal((Bytes){field.data, field.len}, digest_bytes(digest));
}

// False if the file now holds another class, or names another source.
static bool recall_class(Survey *survey, const Recalled *recalled, uint32_t place,
                         Source *sources) {
  const RecalledClass *known = &recalled->classes[place];
  const Winnow__SnapshotClass *before = recalled->image->snapshot->classes[place];
  Root *root = &survey->roots.items[known->root];
  ClassFile *class = &survey->classes.items[place];
  *class = (ClassFile){
      .name = before->name,
      .root = root,
      .file = known->file,
      .state = root_file_state(root, known->file),
      .supertypes = {(const char **)before->supertypes, before->n_supertypes, before->n_supertypes},
      .outline = known->outline,
      .source_name = known->source_name,
      .source = known->source == NONE ? NULL : &sources[known->source]};
  if (time_is_after(class->state.modified, root->newest))
    root->newest = class->state.modified;
  if (class->source)
    source_claim(class->source, class);
  bool is_same = holds(before->digest, &class->state.digest);
  if (!is_same || (class->source && !holds(before->source_digest, &class->source->state.digest)))
    LIST_PUSH(survey->arena, &survey->changed, place);
  return is_same || (survey->changed.count <= CHANGED_FEW + survey->classes.count / CHANGED_SHARE &&
                     survey_describe_class(survey, class) && class->source_name &&
                     text_equal(class->source_name, known->source_name));
}

static bool recall_all(Survey *survey, const Recalled *recalled) {
  LIST_EACH (stray, recalled->strays)
    if (!digest_equal(root_file_state(&survey->roots.items[stray->root], stray->file).digest,
                      stray->digest))
      return false;
  Source *sources = recall_sources(survey, recalled);
  size_t count = recalled->image->snapshot->n_classes;
  survey->classes.items = ARENA_ARRAY(survey->arena, ClassFile, count);
  survey->classes.count = survey->classes.capacity = count;
  for (uint32_t place = 0; place < count; place++)
    if (!recall_class(survey, recalled, place, sources))
      return false;
  LIST_EACH (stray, recalled->strays)
    survey_add_stray(survey, &survey->roots.items[stray->root], stray->file, stray->is_hidden);
  for (size_t i = 0; i < recalled->sources.count; i++)
    if (!sources[i].has_classes)
      survey_add_other_source(survey, &sources[i]);
  return true;
}

bool recall_survey(Survey *survey) {
  const Recalled *recalled =
      cache_get(file_cache_values(survey->files), slot_of(survey), survey->arena);
  survey->base = recalled ? recalled->image : NULL;
  if (!recalled || recalled->shape != hash_shape(survey) ||
      !store_keeps_snapshot(survey->store, recalled->image->packed.digest))
    return false;
  if (recall_all(survey, recalled)) {
    survey->recalled = recalled;
    return true;
  }
  survey->classes.count = survey->changed.count = 0;
  return false;
}
