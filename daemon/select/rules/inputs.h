// inputs.h: facts about the world outside the classes: files, settings and other processes.
#pragma once

#include "graph/intake.h"
#include "select/rules/cause.h"
#include "select/suite/suite.h"

// The file that stands for an input whose name an export withheld. Whoever had it runs.
#define WITHHELD_NAME "/<a name that was not shared>"

// An InputCompleter whose context is the Suite: makes paths relative, and adds settings' values.
void inputs_complete(void *context, Winnow__Fact *fact, Arena *arena);

typedef struct Inputs {
  const Suite *suite;
  Arena *arena;
  Table file_values;
  Table causes; // By packed fact.
} Inputs;

// Returns why a test with this fact must run now, or NULL, as it is unless fact_is_input().
const Cause *inputs_check(Inputs *inputs, const Winnow__Fact *fact);

// The same for a packed fact, worked out once, however many recordings have it.
const Cause *inputs_check_packed(Inputs *inputs, Bytes fact);
