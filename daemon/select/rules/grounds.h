// grounds.h: all that an appraisal of a recording rests on. While these are the same, so is it.
//
// They are the recording, the environment, what became of each input, the declarations of every
// class, and the code of some: of the classes that the recording mentions, with the classes inside
// and around them, and of those that a proof or a mapping consulted. Any other class can differ
// only in the bodies of methods that the JVM never ran, and that no proof leads into.
#pragma once

#include "select/rules/inputs.h"
#include "select/rules/past.h"
#include "select/rules/stored.h"

typedef struct Grounds {
  uint64_t setting; // A hash of the recording's version, the environment and the declarations.
  Bitset classes;   // Their places in today's program.
  uint64_t code;    // A hash of their digests.
  LIST(struct Reading) inputs;
} Grounds;

// `index` is NULL if the past ruled the recording out before it was read. Refers to nothing outside
// `arena`.
Grounds grounds_take(const StoredRecording *recording, const RecordingIndex *index,
                     const Past *past, Inputs *inputs, Arena *arena);

bool grounds_stand(const Grounds *grounds, const StoredRecording *recording, Inputs *inputs);
