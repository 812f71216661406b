// comparison.h: two versions on their way to a list of changes and refactorings. The queries that
// build on that list take these steps in order. Arrays of two hold the old side and the new.
#pragma once

#include "change/change.h"
#include "prove/mapping.h"
#include "refactor/refactor.h"
#include "select/compare/built.h"

// Sees the changes of one round, with their verdicts and in the order of the answer, just before
// they are added to it. `mapping` is NULL between sources. Both last only as long as `scratch`.
typedef void RoundVisitor(void *context, ChangeSet *set, const Mapping *mapping, Arena *scratch);

typedef struct Comparison {
  Version versions[2];
  Build builds[2];
  Program *jdk;         // Has no classes of its own; the others share its libraries.
  Program *outlines[2]; // Use comparison_outline().
  Detection detection;  // Once it has run.
  FileCache *files;     // May be NULL. With it, a ClassFile may have no bytes.
  RoundVisitor *visit;  // May be NULL.
  void *visitor;
  Arena *arena;
  Winnow__ChangeList *answer;
  Arena *answer_arena;
  Error *err;
} Comparison;

// The answer will live in `answer_arena`, and all else in `arena`.
Comparison *comparison_new(Arena *arena, Arena *answer_arena, Error *err);

// Finds both versions and reads their sources.
bool comparison_open(Comparison *comparison, const Winnow__ChangesRequest *request);
bool comparison_has_sources(const Comparison *comparison); // On both sides.

// The class files and jars of each side. A revision has no times, so any that it has beside sources
// may be stale, and are left out.
bool comparison_list_binaries(const Comparison *comparison, VersionFileList out[2]);

// Reads those, and links the classes to their sources.
bool comparison_load_classes(Comparison *comparison, const VersionFileList binaries[2]);

// Classes, if they tell all that happened, and else sources. Fails if a side has neither.
bool comparison_choose_origin(const Comparison *comparison, Origin *out);

// Fills in the answer.
bool comparison_run(Comparison *comparison, Origin origin);

// One side's sources as a program that parses a file when its class is asked for.
Program *comparison_outline(Comparison *comparison, Side side);
