// config.h: a project's optional `.winnow.yml`, over the built-in rules.
#pragma once

#include "store/store.h"

#define CONFIG_FILE ".winnow.yml"

typedef struct Config Config;

// A missing file gives the defaults. A mistake gives the file, its line and a hint.
bool config_read(const char *project_root, Arena *arena, const Config **out, Error *err);

bool config_always_runs(const Config *config, const char *test);

// Paths are relative to the project if they lie inside it.
bool config_ignores_file(const Config *config, const char *path);
bool config_ignores_variable(const Config *config, const char *key);
bool config_ignores_property(const Config *config, const char *key);

// Whether the user declared that no project code is behind a program (as it was started, with or
// without a path) or an address (`host:port`, `[::1]:port` or a socket's path).
bool config_is_external_program(const Config *config, const char *program);
bool config_is_external_address(const Config *config, const char *address);

TextList config_extra_inputs(const Config *config); // Patterns of files.
Expiry config_expiry(const Config *config);

typedef enum RuleKind {
  RULE_ALWAYS_RUN,
  RULE_INPUT,
  RULE_IGNORE_FILE,
  RULE_IGNORE_VARIABLE,
  RULE_IGNORE_PROPERTY,
  RULE_EXTERNAL_PROGRAM,
  RULE_EXTERNAL_ADDRESS,
  RULE_KIND_COUNT,
} RuleKind;

typedef struct Rule {
  RuleKind kind;
  const char *pattern; // A leading `!` makes it an exception to earlier rules.
  const char *reason;  // Of a built-in rule; NULL for one of the project's.
  uint32_t line;       // In `.winnow.yml`; zero for a built-in rule.
} Rule;
typedef LIST(Rule) RuleList;

// All rules in force, by kind, and within a kind built-in ones first. The last match wins.
RuleList config_rules(const Config *config, Arena *arena);
const char *config_rule_key(RuleKind kind); // As the file has it: "ignore.files".
