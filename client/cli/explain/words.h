// words.h: the protocol's messages in words for people.
#pragma once

#include "base/arena.h"
#include "protocol.pb-c.h"

#define CAUSE(name) WINNOW__DECISION__CAUSE__##name

// In lower case; "unknown" for a value of a later version.
const char *words_of_enum(const ProtobufCEnumDescriptor *type, int value, Arena *arena);
const char *words_of_cause(Winnow__Decision__Cause cause, Arena *arena);

const char *words_of_change(const Winnow__Change *change, Arena *arena); // As show_change().
const char *words_of_verdict(const Winnow__Change *change, Arena *arena);
const char *words_of_refactoring(const Winnow__TaggedRefactoring *refactoring, Arena *arena);
const char *words_of_suspect(const Winnow__Suspects__Suspect *suspect, Arena *arena);

// What to do so that such a test need not run.
const char *words_of_remedy(const Winnow__Decision *decision);
