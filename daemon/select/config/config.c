#include "select/config/config.h"

#include <errno.h>
#include <sys/stat.h>

#include "base/file.h"
#include "select/config/builtin.h"
#include "select/config/pattern.h"

enum { DEFAULT_DAYS = 30, DEFAULT_SNAPSHOTS = 100, TEXT_SIZE_LIMIT = 1 << 20 };

static bool is_too_large(const char *path) {
  struct stat info;
  return stat(path, &info) == 0 && info.st_size > TEXT_SIZE_LIMIT;
}

// A dangling link is not missing: its rules would be lost without a word.
static bool is_missing(const char *path) {
  struct stat info;
  return lstat(path, &info) != 0 && errno == ENOENT;
}

static bool read_file(const char *project_root, Arena *arena, Config *config, Error *err) {
  const char *path = path_join(arena, project_root, CONFIG_FILE);
  if (is_missing(path))
    return !file_exists(path_join(arena, project_root, ".winnow.yaml")) ||
           error_set(err, ERROR_BAD_INPUT,
                     ".winnow.yaml:1: this file is not read; rename it to " CONFIG_FILE);
  if (is_too_large(path))
    return error_set(err, ERROR_BAD_INPUT,
                     CONFIG_FILE ":1: the file is larger than %d MiB; shorten its lists with *",
                     TEXT_SIZE_LIMIT >> 20);
  Bytes text;
  return file_read_at_most(path, TEXT_SIZE_LIMIT, arena, &text, err) &&
         config_parse(text, arena, config, err);
}

bool config_read(const char *project_root, Arena *arena, const Config **out, Error *err) {
  Config *config = ARENA_NEW(arena, Config);
  config->expiry = (Expiry){DEFAULT_DAYS, DEFAULT_SNAPSHOTS};
  config_add_builtin_rules(config, arena);
  if (!read_file(project_root, arena, config, err))
    return false;
  LIST_EACH (rule, config->rules[RULE_INPUT])
    LIST_PUSH(arena, &config->inputs, rule->pattern);
  *out = config;
  return true;
}

static bool applies(const Config *config, RuleKind kind, const char *subject) {
  const RuleList *rules = &config->rules[kind];
  if (!rules->count)
    return false;
  Arena *scratch = arena_new();
  bool answer = false;
  for (size_t i = rules->count; i-- > 0;) {
    const char *pattern = rules->items[i].pattern;
    bool negated = *pattern == '!';
    if (pattern_matches(kind, pattern + negated, subject, scratch)) {
      answer = !negated;
      break;
    }
  }
  arena_free(scratch);
  return answer;
}

bool config_always_runs(const Config *config, const char *test) {
  return applies(config, RULE_ALWAYS_RUN, test);
}

bool config_ignores_file(const Config *config, const char *path) {
  return applies(config, RULE_IGNORE_FILE, path);
}

bool config_ignores_variable(const Config *config, const char *key) {
  return applies(config, RULE_IGNORE_VARIABLE, key);
}

bool config_ignores_property(const Config *config, const char *key) {
  return applies(config, RULE_IGNORE_PROPERTY, key);
}

bool config_is_external_program(const Config *config, const char *program) {
  return applies(config, RULE_EXTERNAL_PROGRAM, program);
}

bool config_is_external_address(const Config *config, const char *address) {
  return applies(config, RULE_EXTERNAL_ADDRESS, address);
}

TextList config_extra_inputs(const Config *config) {
  return config->inputs;
}

Expiry config_expiry(const Config *config) {
  return config->expiry;
}

RuleList config_rules(const Config *config, Arena *arena) {
  RuleList all = {0};
  for (RuleKind kind = 0; kind < RULE_KIND_COUNT; kind++)
    LIST_EACH (rule, config->rules[kind])
      LIST_PUSH(arena, &all, *rule);
  return all;
}

const char *config_rule_key(RuleKind kind) {
  static const char *const keys[RULE_KIND_COUNT] = {
      [RULE_ALWAYS_RUN] = "always-run",
      [RULE_INPUT] = "inputs",
      [RULE_IGNORE_FILE] = "ignore.files",
      [RULE_IGNORE_VARIABLE] = "ignore.variables",
      [RULE_IGNORE_PROPERTY] = "ignore.properties",
      [RULE_EXTERNAL_PROGRAM] = "external.programs",
      [RULE_EXTERNAL_ADDRESS] = "external.addresses",
  };
  return keys[kind];
}
