// flags.h: which of a JVM's flags can change what a test does.
#pragma once

#include <stdbool.h>

#include "base/list.h"

#define RECORDER_JAR "winnow-agent.jar"

typedef struct Flag {
  enum { FLAG_IRRELEVANT, FLAG_PROPERTY, FLAG_OTHER } kind;
  const char *name;  // A property's key; or the flag, up to any files that it names.
  const char *value; // A property's value; or an agent's options.
  TextList files;    // Code that the flag adds to the JVM.
} Flag;

Flag flag_parse(const char *text, Arena *arena);

// Whether the JDK or JUnit may read the property before the recorder can see it.
bool flag_is_early_property(const char *key);
