// The configuration, and the matching of its patterns. An input is the text of `.winnow.yml`.
#include "base/text.h"
#include "select/config/parse.h"
#include "support/fuzz.h"

static const char *const SUBJECTS[] = {
    "shop.CartTest$Empty#total",
    "src/test/resources/a b/rates.csv",
    "/usr/bin/git",
    "[::1]:5432",
    "user.home",
    "",
};

// Its seeds are files.
void fuzz_set_up(Arena *arena) {
  (void)arena;
}

static void match(const Config *config, const char *subject) {
  config_always_runs(config, subject);
  config_ignores_file(config, subject);
  config_ignores_variable(config, subject);
  config_ignores_property(config, subject);
  config_is_external_program(config, subject);
  config_is_external_address(config, subject);
}

void fuzz_one(Bytes input, Arena *arena) {
  Config config = {.expiry = {1, 1}};
  Error err = {0};
  if (!config_parse(input, arena, &config, &err)) {
    FUZZ_REQUIRE(err.kind == ERROR_BAD_INPUT && text_starts_with(err.message, CONFIG_FILE ":"));
    return;
  }
  FUZZ_REQUIRE(config.expiry.days && config.expiry.snapshots);
  RuleList rules = config_rules(&config, arena);
  LIST_EACH (rule, rules)
    FUZZ_REQUIRE(rule->line && *rule->pattern);
  for (size_t i = 0; rules.count && i < COUNT_OF(SUBJECTS); i++)
    match(&config, SUBJECTS[i]);
  if (rules.count) // A subject that is like the patterns gets furthest into them.
    match(&config, text_replace(arena, rules.items[0].pattern, "*", "a"));
}
