// versions.h: programs from Java text. `---` on a line of its own starts another file.
#pragma once

#include "source/sources.h"
#include "support/scratch.h"

typedef struct Versions {
  Program *before, *after;
} Versions;

// The files are F0.java, F1.java and so on. They stand on a few classes of java.lang and java.util.
bool versions_try(Scratch *scratch, const char *before, const char *after, Versions *out,
                  Error *err);
Versions versions_load(Scratch *scratch, const char *before, const char *after);

const Class *outline_of(Scratch *scratch, const char *files, const char *class_name);
const Member *member_named(const Class *class, const char *name); // Fails if there is none.
