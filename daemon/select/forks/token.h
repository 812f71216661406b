// token.h: one name for all JVMs that Surefire starts in the same way.
#pragma once

#include "select/ask/starts.h"

// Fails if the class path cannot be followed.
bool token_make(FileCache *files, const Project *project, const Winnow__ForkRequest *request,
                Arena *arena, char **out, Error *err);

// Those of the latest run that had the token. A fork's number may make several.
StartList token_find_starts(const Winnow__RunReport *report, const char *token, const char *java,
                            Arena *arena);
