// parse.h: the text of `.winnow.yml`; see docs/configuration.md.
#pragma once

#include "select/config/config.h"

struct Config {
  RuleList rules[RULE_KIND_COUNT];
  TextList inputs; // The patterns of rules[RULE_INPUT].
  Expiry expiry;
};

// Adds what `text` says to `config`.
bool config_parse(Bytes text, Arena *arena, Config *config, Error *err);
