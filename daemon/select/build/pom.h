// pom.h: Maven's project files, as far as they can be read without Maven. Every profile counts as
// active.
#pragma once

#include "base/table.h"
#include "select/build/xml.h"

#define SUREFIRE "maven-surefire-plugin"
#define FAILSAFE "maven-failsafe-plugin"

typedef struct Pom {
  const char *path;
  const char *error; // Why it cannot be read, or NULL.
  ElementList elements;
  const Element *project; // NULL if it cannot be read.
  const struct Pom *parent;
  bool lacks_parent; // It names one that was not found.
  bool is_released;  // It lies in the local repository, and never changes.
} Pom;

typedef LIST(const Pom *) PomList;

typedef struct Poms {
  PomList modules;
  PomList all; // With their parents.
} Poms;

// Reads the files at `paths`, with the modules and parents that they name. `repository` may be
// NULL.
Poms poms_read(TextList paths, const char *repository, Arena *arena);

// Each gives NULL for what neither the pom nor a parent defines.
const char *pom_property(const Pom *pom, const char *name);
const char *pom_resolve(const Pom *pom, const char *text, Arena *arena); // Its ${properties}.

// The declarations of a plugin in the pom and then in its parents.
ElementList pom_plugins(const Pom *pom, const char *artifact, Arena *arena);

// The first value that the plugin's configuration, or its property, gives a parameter; or NULL.
const char *pom_parameter(const Pom *pom, const char *artifact, const char *parameter,
                          const char *property, Arena *arena);

const char *pom_plugin_version(const Pom *pom, const char *artifact, Arena *arena); // Or NULL.
bool pom_is_complete(const Pom *pom); // It and all of its parents were found and read.
