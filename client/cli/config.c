// config.c: `winnow config`.
#include <inttypes.h>

#include "base/text.h"
#include "command.h"
#include "encode.h"
#include "print.h"

enum { PATTERN_WIDTH = 36 };

static void print_text(const WinnowConfig *config, Arena *arena) {
  for (size_t i = 0; i < config->count; i++) {
    const WinnowRule *rule = config->rules[i];
    if (i == 0 || !text_equal(rule->key, config->rules[i - 1]->key))
      print_line("%s", rule->key);
    print_line("  %-*s  %s", PATTERN_WIDTH, rule->pattern,
               rule->line ? text_format(arena, ".winnow.yml:%" PRIu32, rule->line)
                          : text_format(arena, "built in: %s", rule->reason));
  }
  print_line("expiry");
  print_line("  %s, %s", show_count(arena, config->expiry_days, "day"),
             show_count(arena, config->expiry_snapshots, "snapshot"));
}

static json_t *encode_rule(const WinnowRule *rule) {
  json_t *object = json_object();
  json_object_set_new(object, "key", encode_text(rule->key));
  json_object_set_new(object, "pattern", encode_text(rule->pattern));
  json_object_set_new(object, "line", rule->line ? json_integer(rule->line) : json_null());
  json_object_set_new(object, "reason", encode_text_or_null(rule->reason));
  return object;
}

static void print_json(const WinnowConfig *config) {
  json_t *rules = json_array();
  for (size_t i = 0; i < config->count; i++)
    json_array_append_new(rules, encode_rule(config->rules[i]));
  encode_print(json_pack("{so so s{sI sI}}", "file", encode_text_or_null(config->file), "rules",
                         rules, "expiry", "days", (json_int_t)config->expiry_days, "snapshots",
                         (json_int_t)config->expiry_snapshots));
}

static int run(const Invocation *invocation) {
  WinnowError error;
  WinnowClient *client = command_connect_for_query(invocation, &error);
  WinnowConfig *config = client ? winnow_config(client, NULL, &error) : NULL;
  if (!config)
    return command_fail(&error);
  if (invocation->format == FORMAT_JSON)
    print_json(config);
  else
    print_text(config, invocation->arena);
  winnow_free(config);
  return EXIT_OK;
}

const Command config_command = {
    .name = "config",
    .synopsis = "[--format text|json]",
    .summary = "check .winnow.yml, and list the rules in force",
    .description = "Lists the built-in rules, each with its reason, and those of the project's\n"
                   ".winnow.yml, each with its line. Under one key the last match wins, and a\n"
                   "leading ! takes back an earlier rule. A mistake in the file is an error.",
    .options = OPTION_FORMAT,
    .run = run,
};
