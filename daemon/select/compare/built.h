// built.h: how a version's classes stand to the sources beside them.
#pragma once

#include "select/compare/classes.h"

typedef struct Build {
  SourceFileList sources;
  ClassFileList classes;
  bool exists;       // There are classes, and not just libraries beside unbuilt sources.
  bool is_recorded;  // They are from the store, and not from the version.
  const char *stale; // A source that is newer than its classes, or NULL.
  Table built;       // The path of each source that has classes, to the newest of them.
} Build;

// Finds the source of each class, and fills in the rest of `build` from its first two members.
void compare_link_build(const Version *version, Build *build, Arena *arena);

// The paths of the sources of `build` whose fate the classes alone may not show: one has no class
// and `other` has it otherwise, or `other` lacks it and still has its class.
TextList compare_build_hidden_sources(const Build *build, const Build *other, Arena *arena);

// The line on which the outline in `sources` has the class or its member, which may be NULL. For
// what no outline has, or if `file` is not its source, the first line of its code or zero.
uint32_t compare_declaration_line(Program *sources, const char *file, const Class *class,
                                  const Member *member);
