// Builds the index of a recording, a chunk at a time.
#include "base/cancel.h"
#include "base/digest.h"
#include "base/message.h"
#include "graph/index.h"

enum { METHODS_FIELD = 1, FACTS_FIELD, SPANS_FIELD, FIELD_LIMIT }; // Of RecordingChunk.

// Until it is known how many methods there are, a subject that is a name has this bit.
static const uint32_t NAME_BIT = UINT32_C(1) << 31;

typedef struct Builder {
  Arena *arena; // Holds all of this, and goes when the index is complete.
  IdList offsets[FIELD_LIMIT], firsts[FIELD_LIMIT];
  Buffer kinds;
  IdList fact_methods, subjects, owners;
  Table names, families; // The keys are hashes.
  IdList looks, intrusions, jvm_spans;
  Table inputs; // To an IdList.

  // The subjects of each group of spans, each once, one group after another.
  LIST(IdList) groups;
  IdList group;
  IdList last_groups[2]; // For each method, and each name: the last group that had it, plus one.
} Builder;

static uint32_t number_hash(Builder *builder, Table *table, uint64_t hash) {
  return table_number(builder->arena, table, (Bytes){(const uint8_t *)&hash, sizeof hash});
}

static uint32_t number_name(Builder *builder, const char *name) {
  uint32_t number = number_hash(builder, &builder->names, hash_text(0, name));
  if (number == builder->last_groups[1].count) {
    LIST_PUSH(builder->arena, &builder->last_groups[1], 0);
    number_hash(builder, &builder->families, index_hash_family(name));
  }
  return number;
}

static void add_input(Builder *builder, Winnow__Fact fact, uint32_t number, Arena *scratch) {
  fact.method = 0;
  table_enrol(builder->arena, &builder->inputs, message_pack(scratch, &fact), number);
}

static bool is_intrusion(const Winnow__Fact *fact) {
  if (fact->kind == FACT(LOOK))
    return fact->facet == FACET(INTERCEPTED) || fact->facet == FACET(FINAL_WRITTEN);
  return fact->kind == FACT(CALL) && fact->foreign;
}

static void add_fact(Builder *builder, const Winnow__Fact *fact, Arena *scratch) {
  uint32_t number = (uint32_t)builder->subjects.count;
  uint32_t name = number_name(builder, fact->name);
  buffer_add(&builder->kinds, &(uint8_t){(uint8_t)fact->kind}, 1);
  LIST_PUSH(builder->arena, &builder->fact_methods, fact->method);
  LIST_PUSH(builder->arena, &builder->subjects,
            fact->kind == FACT(BLOCK)  ? fact->method
            : fact->kind == FACT(CALL) ? fact->callee
                                       : name | NAME_BIT);
  if (is_intrusion(fact))
    LIST_PUSH(builder->arena, &builder->intrusions, number);
  if (fact_is_input(fact))
    add_input(builder, *fact, number, scratch);
}

static IdList copy_of(IdList list, Arena *arena) {
  return (IdList){arena_copy(arena, list.items, list.count * sizeof(uint32_t)), list.count,
                  list.count};
}

static void end_group(Builder *builder) {
  LIST_PUSH(builder->arena, &builder->groups, copy_of(builder->group, builder->arena));
  builder->group.count = 0;
}

static void add_span(Builder *builder, const Winnow__Span *span, uint32_t number) {
  uint32_t mark = number / SPANS_PER_GROUP + 1, fact;
  if (span->kind == SPAN(JVM))
    LIST_PUSH(builder->arena, &builder->jvm_spans, number);
  for (RunCursor cursor = span_facts(span); runs_next(&cursor, &fact);) {
    uint32_t subject = builder->subjects.items[fact];
    uint32_t *last = &builder->last_groups[subject >= NAME_BIT].items[subject & ~NAME_BIT];
    if (*last != mark)
      LIST_PUSH(builder->arena, &builder->group, subject);
    *last = mark;
  }
  if ((number + 1) % SPANS_PER_GROUP == 0)
    end_group(builder);
}

static bool add_places(Builder *builder, Bytes packed, const Winnow__RecordingChunk *chunk) {
  const size_t counts[FIELD_LIMIT] = {0, chunk->n_methods, chunk->n_facts, chunk->n_spans};
  for (unsigned i = METHODS_FIELD; i < FIELD_LIMIT; i++)
    LIST_PUSH(builder->arena, &builder->firsts[i], (uint32_t)builder->offsets[i].count);
  Bytes rest = packed;
  for (PackedField field; message_next_field(&rest, &field);)
    if (field.number >= METHODS_FIELD && field.number < FIELD_LIMIT)
      LIST_PUSH(builder->arena, &builder->offsets[field.number],
                (uint32_t)(field.whole.data - packed.data));
  bool agrees = true;
  for (unsigned i = METHODS_FIELD; i < FIELD_LIMIT; i++)
    agrees &= builder->offsets[i].count ==
              builder->firsts[i].items[builder->firsts[i].count - 1] + counts[i];
  return agrees;
}

static bool add_chunk(Builder *builder, Bytes packed, Arena *scratch, Error *err) {
  const Winnow__RecordingChunk *chunk =
      message_unpack(scratch, &winnow__recording_chunk__descriptor, packed);
  uint32_t first_span = (uint32_t)builder->offsets[SPANS_FIELD].count;
  if (!chunk || !add_places(builder, packed, chunk))
    return error_set(err, ERROR_STORE, "a stored recording has a damaged chunk");
  if (!recording_check_chunk(chunk, builder->owners.count, builder->subjects.count, err))
    return false;
  for (size_t i = 0; i < chunk->n_methods; i++) {
    LIST_PUSH(builder->arena, &builder->owners, number_name(builder, chunk->methods[i]->owner));
    LIST_PUSH(builder->arena, &builder->last_groups[0], 0);
  }
  for (size_t i = 0; i < chunk->n_facts; i++)
    add_fact(builder, chunk->facts[i], scratch);
  for (uint32_t i = 0; i < chunk->n_spans; i++)
    add_span(builder, chunk->spans[i], first_span + i);
  for (size_t i = 0; i < chunk->n_looks; i++)
    LIST_PUSH(builder->arena, &builder->looks, chunk->looks[i]);
  return true;
}

// Makes room for each key's items. Until post() has put them all, each start is in the next key's
// place.
static Postings lay_out(const IdList *lists, size_t list_count, size_t key_count, Arena *arena) {
  uint32_t *starts = ARENA_ARRAY(arena, uint32_t, key_count + 2);
  for (size_t i = 0; i < list_count; i++)
    LIST_EACH (key, lists[i])
      starts[*key + 2]++;
  for (size_t key = 0; key < key_count; key++)
    starts[key + 2] += starts[key + 1];
  return (Postings){starts, ARENA_ARRAY(arena, uint32_t, starts[key_count + 1])};
}

static void post(Postings postings, uint32_t key, uint32_t item) {
  postings.items[postings.starts[key + 1]++] = item;
}

// For each key, the places where the list has it, counted from `first`.
static Postings invert_items(IdList keys, uint32_t first, size_t key_count, Arena *arena) {
  Postings postings = lay_out(&keys, 1, key_count, arena);
  for (uint32_t i = 0; i < keys.count; i++)
    post(postings, keys.items[i], first + i);
  return postings;
}

// For each key, the lists that have it.
static Postings invert_lists(const IdList *lists, size_t count, size_t key_count, Arena *arena) {
  Postings postings = lay_out(lists, count, key_count, arena);
  for (uint32_t i = 0; i < count; i++)
    LIST_EACH (key, lists[i])
      post(postings, *key, i);
  return postings;
}

// A block or a call is no look, whatever a chunk says.
static Postings invert_looks(const Builder *builder, Arena *arena) {
  IdList names = {0}, looks = {0};
  LIST_EACH (look, builder->looks)
    if (builder->subjects.items[*look] >= NAME_BIT) {
      LIST_PUSH(builder->arena, &names, builder->subjects.items[*look] & ~NAME_BIT);
      LIST_PUSH(builder->arena, &looks, *look);
    }
  Postings postings = lay_out(&names, 1, builder->names.entries.count, arena);
  for (size_t i = 0; i < names.count; i++)
    post(postings, names.items[i], looks.items[i]);
  return postings;
}

static Hashes hashes_of(const Table *table, Arena *arena) {
  uint64_t *items = ARENA_ARRAY(arena, uint64_t, table->entries.count);
  for (size_t i = 0; i < table->entries.count; i++)
    items[i] = *(const uint64_t *)table->entries.items[i].key.data;
  return hashes_new(items, table->entries.count, arena);
}

static Places places_of(const Builder *builder, unsigned field, Arena *arena) {
  return (Places){(uint32_t)builder->offsets[field].count,
                  copy_of(builder->offsets[field], arena).items,
                  copy_of(builder->firsts[field], arena).items};
}

static void number_names_after_methods(const Builder *builder, IdList subjects) {
  LIST_EACH (subject, subjects)
    if (*subject >= NAME_BIT)
      *subject = (*subject & ~NAME_BIT) + (uint32_t)builder->owners.count + 1;
}

static RecordingIndex *complete(Builder *builder, Arena *arena) {
  size_t name_count = builder->names.entries.count;
  size_t subject_count = builder->owners.count + 1 + name_count;
  Postings looks_by_name = invert_looks(builder, arena);
  end_group(builder);
  number_names_after_methods(builder, builder->subjects);
  LIST_EACH (group, builder->groups)
    number_names_after_methods(builder, *group);
  RecordingIndex *index = ARENA_NEW(arena, RecordingIndex);
  *index = (RecordingIndex){
      .chunk_count = (uint32_t)builder->firsts[FACTS_FIELD].count,
      .methods = places_of(builder, METHODS_FIELD, arena),
      .facts = places_of(builder, FACTS_FIELD, arena),
      .spans = places_of(builder, SPANS_FIELD, arena),
      .kinds = arena_copy(arena, builder->kinds.data, builder->kinds.size),
      .fact_methods = copy_of(builder->fact_methods, arena).items,
      .subjects = copy_of(builder->subjects, arena).items,
      .names = hashes_of(&builder->names, arena),
      .families = hashes_of(&builder->families, arena),
      .methods_by_name = invert_items(builder->owners, 1, name_count, arena),
      .looks_by_name = looks_by_name,
      .facts_by_subject = invert_items(builder->subjects, 0, subject_count, arena),
      .groups_by_subject =
          invert_lists(builder->groups.items, builder->groups.count, subject_count, arena),
      .looks = copy_of(builder->looks, arena),
      .intrusions = copy_of(builder->intrusions, arena),
      .jvm_spans = copy_of(builder->jvm_spans, arena),
  };
  TABLE_EACH (input, builder->inputs)
    LIST_PUSH(arena, &index->inputs,
              (IndexedInput){bytes_copy(arena, input->key.data, input->key.size),
                             copy_of(*(const IdList *)input->value, arena)});
  return index;
}

bool index_build(ChunkSource source, Arena *arena, const RecordingIndex **out, Error *err) {
  Builder builder = {.arena = arena_new()};
  builder.kinds.arena = builder.arena;
  LIST_PUSH(builder.arena, &builder.last_groups[0], 0);
  bool ok = true;
  for (uint32_t number = 0; ok && number < source.count; number++) {
    Arena *scratch = arena_new();
    Bytes packed;
    ok = cancel_check(err) && source.fetch(source.context, number, scratch, &packed, err) &&
         add_chunk(&builder, packed, scratch, err);
    arena_free(scratch);
  }
  if (ok)
    *out = complete(&builder, arena);
  arena_free(builder.arena);
  return ok;
}
