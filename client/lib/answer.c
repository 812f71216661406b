#include "answer.h"

#include <winnow/winnow.h>

#include "base/bytes.h"
#include "base/message.h"
#include "base/text.h"

typedef struct Answer {
  Arena *arena;
  max_align_t content[];
} Answer;

void *answer_new(Arena *arena, size_t size) {
  Answer *answer = arena_alloc(arena, 1, sizeof(Answer) + size);
  answer->arena = arena;
  return answer->content;
}

void winnow_free(void *answer) {
  if (answer)
    arena_free(((Answer *)((char *)answer - offsetof(Answer, content)))->arena);
}

void *answer_status(const Winnow__Response *response, Arena *arena) {
  const Winnow__Status *message = response->status;
  WinnowStatus *status = answer_new(arena, sizeof *status);
  *status = (WinnowStatus){
      .pid = message->pid,
      .socket = message->socket,
      .version = message->version,
      .store = message->store,
      .store_bytes = message->store_bytes,
      .records = message->records,
      .uptime_seconds = message->uptime_seconds,
      .connections = message->connections,
  };
  return status;
}

void *answer_run(const Winnow__Response *response, Arena *arena) {
  ProtobufCBinaryData id = response->run_begun->run;
  Buffer hex = {.arena = arena};
  for (size_t i = 0; i < id.len; i++)
    buffer_format(&hex, "%02x", id.data[i]);
  WinnowRun *run = answer_new(arena, sizeof *run);
  run->id = buffer_text(&hex);
  return run;
}

void *answer_summary(const Winnow__Response *response, Arena *arena) {
  const Winnow__RunSummary *message = response->run_summary;
  WinnowSummary *summary = answer_new(arena, sizeof *summary);
  *summary = (WinnowSummary){
      .jvms = message->jvms,
      .ran = message->ran,
      .skipped = message->skipped,
      .failed = message->failed,
      .saved_micros = message->saved_micros,
      .left_out = message->left_out,
      .nothing_to_run = message->nothing_to_run,
      .shard = message->shard,
      .shards = message->shards,
      .in_other_shards = message->in_other_shards,
      .in_every_shard = message->in_every_shard,
      .shadow = message->shadow,
      .would_skip = message->would_skip,
      .would_save_micros = message->would_save_micros,
      .audited = message->audited,
      .unfinished = message->unfinished,
      .misses = (const char *const *)message->misses,
      .miss_count = message->n_misses,
  };
  return summary;
}

void *answer_shard_plan(const Winnow__Response *response, Arena *arena) {
  const Winnow__ShardPlan *message = response->selection->plan;
  message = message ? message : MESSAGE_NEW(arena, shard_plan); // An older daemon gives none.
  const WinnowPlacement **items =
      ARENA_ARRAY(arena, const WinnowPlacement *, message->n_placements);
  for (size_t i = 0; i < message->n_placements; i++) {
    const Winnow__Placement *given = message->placements[i];
    WinnowPlacement placement = {given->name, given->shard, given->is_group};
    items[i] = arena_copy(arena, &placement, sizeof placement);
  }
  WinnowShardPlan *plan = answer_new(arena, sizeof *plan);
  *plan = (WinnowShardPlan){
      .placements = items,
      .placement_count = message->n_placements,
      .shards = message->n_expected_micros == message->n_total_micros ? message->n_total_micros : 0,
      .expected_micros = message->expected_micros,
      .total_micros = message->total_micros,
      .why_unselected = message->why_unselected,
  };
  return plan;
}

// The protocol's name in lower case, whatever the host program's locale.
static const char *cause_name(Winnow__Decision__Cause cause, Arena *arena) {
  const ProtobufCEnumValue *value =
      protobuf_c_enum_descriptor_get_value(&winnow__decision__cause__descriptor, (int)cause);
  char *name = text_copy(arena, value ? value->name : "unknown");
  for (char *letter = name; *letter; letter++)
    if (*letter >= 'A' && *letter <= 'Z')
      *letter = (char)(*letter - 'A' + 'a');
  return name;
}

static const WinnowDecision *decision_of(const Winnow__Decision *message, Arena *arena) {
  WinnowDecision *decision = ARENA_NEW(arena, WinnowDecision);
  *decision = (WinnowDecision){
      .test = message->test,
      .suite = message->suite,
      .run = message->run,
      .cause = cause_name(message->cause, arena),
      .reason = message->reason,
      .duration_micros = message->duration_micros,
      .record_time_micros = message->record_time_micros,
      .change = message->change ? answer_change_of(message->change, arena) : NULL,
      .inherited_from = message->inherited_from,
      .path = (const char *const *)message->path,
      .path_count = message->n_path,
      .missed = message->missed,
  };
  return decision;
}

static WinnowSelection *selection_of(Winnow__Decision **messages, size_t count, Arena *arena) {
  const WinnowDecision **items = ARENA_ARRAY(arena, const WinnowDecision *, count);
  for (size_t i = 0; i < count; i++)
    items[i] = decision_of(messages[i], arena);
  WinnowSelection *selection = answer_new(arena, sizeof *selection);
  *selection = (WinnowSelection){.decisions = items, .count = count};
  return selection;
}

void *answer_selection(const Winnow__Response *response, Arena *arena) {
  return selection_of(response->selection->decisions, response->selection->n_decisions, arena);
}

void *answer_filtered_selection(const Winnow__Response *response, Arena *arena) {
  // An older daemon gives none, and an empty filter leaves nothing out.
  const Winnow__Filter *given = response->selection->filter;
  given = given ? given : MESSAGE_NEW(arena, filter);
  WinnowFilter filter = {given->text, given->left_out, given->nothing_to_run,
                         (const char *const *)given->notes, given->n_notes};
  WinnowSelection *selection = answer_selection(response, arena);
  selection->filter = arena_copy(arena, &filter, sizeof filter);
  return selection;
}

void *answer_explanation(const Winnow__Response *response, Arena *arena) {
  const Winnow__Explanation *message = response->explanation;
  WinnowExplanation *explanation = answer_new(arena, sizeof *explanation);
  *explanation = (WinnowExplanation){
      .last_run = selection_of(message->last_run, message->n_last_run, arena),
      .next_run = selection_of(message->next_run, message->n_next_run, arena),
      .next_run_unknown = message->next_run_unknown,
  };
  return explanation;
}

void *answer_config(const Winnow__Response *response, Arena *arena) {
  const Winnow__Configuration *message = response->config;
  const WinnowRule **items = ARENA_ARRAY(arena, const WinnowRule *, message->n_rules);
  for (size_t i = 0; i < message->n_rules; i++) {
    const Winnow__Configuration__Rule *given = message->rules[i];
    WinnowRule rule = {given->key, given->pattern, given->reason, given->line};
    items[i] = arena_copy(arena, &rule, sizeof rule);
  }
  WinnowConfig *config = answer_new(arena, sizeof *config);
  *config = (WinnowConfig){message->file, items, message->n_rules, message->expiry_days,
                           message->expiry_snapshots};
  return config;
}

void *answer_packed(const Winnow__Response *response, Arena *arena) {
  Bytes bytes = message_pack(arena, response);
  WinnowPacked *packed = answer_new(arena, sizeof *packed);
  *packed = (WinnowPacked){bytes.data, bytes.size};
  return packed;
}
