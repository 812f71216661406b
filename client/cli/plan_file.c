#include "plan_file.h"

#include "base/digest.h"
#include "base/file.h"
#include "base/table.h"
#include "base/text.h"
#include "encode.h"
#include "explain/json.h"

enum { PLAN_FORMAT = 1 };

static const char *const LISTS[] = {"tests", "groups"};

// Of all that decides where a test runs, so that reformatting the file does not change it.
static const char *checksum_of(const json_t *shards, Arena *arena) {
  Buffer lines = {.arena = arena};
  for (size_t i = 0; i < json_array_size(shards); i++)
    for (size_t list = 0; list < COUNT_OF(LISTS); list++) {
      const json_t *names = json_object_get(json_array_get(shards, i), LISTS[list]);
      for (size_t j = 0; j < json_array_size(names); j++)
        buffer_format(&lines, "%zu %s\n", i + 1, json_string_value(json_array_get(names, j)));
    }
  return digest_hex(arena, digest_of(bytes_of_text(buffer_text(&lines))));
}

Bytes plan_file_write(const WinnowShardPlan *plan, Arena *arena) {
  json_t *shards = json_array();
  for (size_t i = 0; i < plan->shards; i++)
    json_array_append_new(shards,
                          json_pack("{so so s[] s[]}", "expected_seconds",
                                    encode_seconds(plan->expected_micros[i]), "total_seconds",
                                    encode_seconds(plan->total_micros[i]), LISTS[0], LISTS[1]));
  for (size_t i = 0; i < plan->placement_count; i++) {
    const WinnowPlacement *placement = plan->placements[i];
    json_t *name = json_string(placement->name); // One that is no UTF-8 is left to its hash.
    json_t *shard = json_array_get(shards, placement->shard - 1);
    json_array_append_new(json_object_get(shard, LISTS[placement->is_group]), name);
  }
  return json_document(json_pack("{si ss so}", "winnow_plan", PLAN_FORMAT, "checksum",
                                 checksum_of(shards, arena), "shards", shards),
                       arena);
}

typedef struct Reader {
  PlacementList placements;
  Table seen; // A set of names.
  Arena *arena;
  Error *err;
} Reader;

static bool read_names(Reader *reader, const json_t *names, uint32_t shard, bool is_group) {
  if (!json_is_array(names) && (names || !is_group))
    return error_set(reader->err, ERROR_BAD_INPUT, "shard %u has no list of %s", shard,
                     LISTS[is_group]);
  for (size_t i = 0; i < json_array_size(names); i++) {
    const char *name = json_string_value(json_array_get(names, i));
    if (!name)
      return error_set(reader->err, ERROR_BAD_INPUT, "shard %u lists what is no name", shard);
    if (!table_add(reader->arena, &reader->seen, name))
      return error_set(reader->err, ERROR_BAD_INPUT, "it lists %s twice", name);
    WinnowPlacement placement = {text_copy(reader->arena, name), shard, is_group};
    LIST_PUSH(reader->arena, &reader->placements,
              arena_copy(reader->arena, &placement, sizeof placement));
  }
  return true;
}

static bool read_plan(Reader *reader, const json_t *plan, uint32_t count) {
  Error *err = reader->err;
  const json_t *shards = json_object_get(plan, "shards");
  json_int_t format = json_integer_value(json_object_get(plan, "winnow_plan"));
  if (format > PLAN_FORMAT)
    return error_set(err, ERROR_BAD_INPUT, "a newer winnow wrote it");
  if (format != PLAN_FORMAT || !json_is_array(shards))
    return error_set(err, ERROR_BAD_INPUT, "it is not what 'winnow select --shards' writes");
  if (json_array_size(shards) != count)
    return error_set(err, ERROR_BAD_INPUT, "it is for %zu shards, not %u", json_array_size(shards),
                     count);
  for (uint32_t i = 0; i < count; i++)
    for (size_t list = 0; list < COUNT_OF(LISTS); list++)
      if (!read_names(reader, json_object_get(json_array_get(shards, i), LISTS[list]), i + 1,
                      list > 0))
        return false;
  const json_t *checksum = json_object_get(plan, "checksum");
  return !checksum || text_equal(json_string_value(checksum), checksum_of(shards, reader->arena)) ||
         error_set(err, ERROR_BAD_INPUT, "it is damaged: its names do not match its checksum");
}

bool plan_file_read(const char *path, uint32_t shards, Arena *arena, PlacementList *out,
                    Error *err) {
  Bytes content;
  if (!file_read(path, arena, &content, err))
    return error_wrap(err, "cannot use the plan");
  json_error_t mistake;
  json_t *plan =
      json_loadb((const char *)content.data, content.size, JSON_REJECT_DUPLICATES, &mistake);
  Reader reader = {.arena = arena, .err = err};
  bool ok = plan ? read_plan(&reader, plan, shards)
                 : error_set(err, ERROR_BAD_INPUT, "it is damaged at line %d: %s", mistake.line,
                             mistake.text);
  json_decref(plan);
  *out = reader.placements;
  return ok || error_wrap(err, "cannot use the plan '%s'", path);
}
