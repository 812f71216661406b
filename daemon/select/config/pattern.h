// pattern.h: the patterns of `.winnow.yml`; see docs/configuration.md.
#pragma once

#include "select/config/config.h"

// Gives the pattern in its plain form. One that could never match what it seems to mean is an error
// of the form "what; hint".
bool pattern_check(RuleKind kind, const char *text, Arena *arena, const char **out, Error *err);

// `pattern` is in its plain form, less any `!`. Names are taken apart in `scratch`.
bool pattern_matches(RuleKind kind, const char *pattern, const char *subject, Arena *scratch);

// Appends the full paths of the regular files that a pattern of files matches.
bool pattern_find_files(const char *pattern, const char *project_root, Arena *arena, TextList *out,
                        Error *err);
