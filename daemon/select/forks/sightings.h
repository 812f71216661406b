// sightings.h: what the JVMs of one run find in each class, gathered by their fork token. Safe for
// any number of threads. A launch without a token is passed over.
#pragma once

#include "select/suite/suite.h"

typedef struct Sightings Sightings;

Sightings *sightings_new(Arena *owner);

// Forks are about to start. Forgets all that the token had.
void sightings_begin(Sightings *sightings, const char *token);

void sightings_note_jvm(Sightings *sightings, const Winnow__Launch *launch);
void sightings_note_plan(Sightings *sightings, const Winnow__Launch *launch,
                         const Winnow__PlanRequest *plan);
void sightings_spoil(Sightings *sightings, const Winnow__Launch *launch);

// That of the token's JVMs; or NULL if they had none, saw several snapshots or cannot be trusted.
const Winnow__Launch *sightings_launch(Sightings *sightings, const char *token, Arena *arena);

// The sum of outline_of_test() over the tests that they planned in a class.
uint64_t sightings_tests(Sightings *sightings, const char *token, const char *class);

// A start then gets it, in place of all that it had.
void sightings_keep(Sightings *sightings, const char *token, const Winnow__Sighting *sighting);
void sightings_give(Sightings *sightings, Winnow__Start *start, Arena *arena);
