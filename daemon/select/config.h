// config.h: a project's optional `.winnow.yml`, over the built-in rules.
#pragma once

#include "store/store.h"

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
