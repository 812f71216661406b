#include "run_options.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "plan_file.h"

static const char SHARD_HELP[] = "run only part I of N of the tests, counting from 1";
static const char PLAN_HELP[] = "divide them as 'winnow select --shards N' planned";

const Option run_options[] = {
    {.name = "shard", .value = "I/N", .help = SHARD_HELP},
    {.name = "plan", .value = "FILE", .help = PLAN_HELP},
    {.name = "shadow", .value = "", .help = "skip nothing, and tell what skipping would have done"},
    {.name = "audit", .value = "PERCENT", .help = "also run a random sample of the skipped tests"},
    {0}};
const Option record_options[] = {{.name = "shard", .value = "I/N", .help = SHARD_HELP},
                                 {.name = "plan", .value = "FILE", .help = PLAN_HELP},
                                 {0}};

static const char DIGITS[] = "0123456789";

bool run_options_read_count(const char *text, uint32_t *out) {
  unsigned long count = text[strspn(text, DIGITS)] ? 0 : strtoul(text, NULL, 10);
  *out = (uint32_t)count;
  return count >= 1 && count <= WINNOW_MOST_SHARDS;
}

static bool read_shard(const char *text, Arena *arena, WinnowRunOptions *out, Error *err) {
  const char *slash = strchr(text, '/');
  if (slash &&
      run_options_read_count(text_slice(arena, text, (size_t)(slash - text)), &out->shard) &&
      run_options_read_count(slash + 1, &out->shards) && out->shard <= out->shards)
    return true;
  return error_set(err, ERROR_BAD_INPUT,
                   "'%s' is not a shard, such as 2/4: I/N has I from 1 to N, and N up to %d", text,
                   WINNOW_MOST_SHARDS);
}

static bool read_plan(const char *path, Arena *arena, WinnowRunOptions *out, Error *err) {
  PlacementList placements = {0};
  if (!out->shards)
    return error_set(err, ERROR_BAD_INPUT, "--plan needs --shard");
  if (!plan_file_read(path, out->shards, arena, &placements, err))
    return false;
  out->placements = placements.items;
  out->placement_count = placements.count;
  return true;
}

static bool read_percent(const char *text, double *out, Error *err) {
  char *end;
  *out = strtod(text, &end);
  bool is_decimal = end > text && end == text + strspn(text, "0123456789.");
  return (is_decimal && (!*end || text_equal(end, "%")) && *out <= 100) ||
         error_set(err, ERROR_BAD_INPUT, "'%s' is not a percentage from 0 to 100", text);
}

bool run_options_read(const Invocation *invocation, WinnowRunOptions *out, Error *err) {
  const char *shard = command_option(invocation, "shard");
  const char *plan = command_option(invocation, "plan");
  const char *audit = command_option(invocation, "audit");
  *out = (WinnowRunOptions){.all = invocation->all,
                            .shadow = command_option(invocation, "shadow") != NULL};
  if (out->all + out->shadow + (audit != NULL) > 1)
    return error_set(err, ERROR_BAD_INPUT, "--all, --shadow and --audit exclude one another");
  return (!shard || read_shard(shard, invocation->arena, out, err)) &&
         (!plan || read_plan(plan, invocation->arena, out, err)) &&
         (!audit || read_percent(audit, &out->audit_percent, err));
}
