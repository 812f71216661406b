// builtin.h: what is ignored unless a project says otherwise.
#pragma once

#include "select/config/parse.h"

void config_add_builtin_rules(Config *config, Arena *arena);
