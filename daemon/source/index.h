// index.h: the types that one version's sources declare, and what those and library types contain.
#pragma once

#include "source/sources.h"
#include "source/syntax.h"

// A file in one version.
typedef struct Unit {
  const SourceFile *file;
  const SourceFile *counterpart; // The file at its path in the other version, or NULL.
  struct Index *index;
  bool changed; // The other version lacks this text.
  bool members_read;
  Table resolved; // Kept by resolve.c.
} Unit;

typedef struct SourceType {
  const SkimmedType *skimmed;
  Unit *unit;
  enum { SUPERTYPES_UNKNOWN, SUPERTYPES_RESOLVING, SUPERTYPES_KNOWN } state;
  TextList supertypes;
  Table fields, methods; // Name to flags, once the unit's members are read.
  bool is_hidden_annotation;
  Class *class; // Once the unit is outlined.
} SourceType;

typedef struct Index {
  Program *program;
  Arena *arena;
  LIST(Unit *) units;
  Table types;           // The JVM's name to SourceType. The first of a name wins.
  Table packages;        // With slashes.
  const Table *imported; // What any file of either version imports by name, with dots.
  unsigned resolving;    // How many types are having their supertypes resolved.
} Index;

Index *index_new(Program *program, SourceFileList files, SourceFileList other_version);

SourceType *index_type(const Index *index, const char *name);         // Of the project, or NULL.
SourceType *index_type_in(const Unit *unit, const char *name);        // NULL if a twin hides it.
bool index_has_type(Index *index, const char *name, uint32_t *flags); // Libraries' types too.

// The JVM's name for a type's declaration, in `outer` or, if that is NULL, at the top level.
const char *index_name_of(const Unit *unit, const SkimmedType *outer, const Node *declaration,
                          Arena *arena);

// Whether `type` itself declares a field or method called `name`. Overloads count as static only
// if all are, and as private only if all are.
bool index_has_member(Index *index, const char *type, const char *name, bool is_method,
                      uint32_t *flags);

// Whether the annotation type is known to be invisible at run time.
bool index_hides_annotation(Index *index, const char *type);

// Notes the members of the unit's types. If nobody does, the unit is parsed when they are needed.
void index_read_members(Unit *unit, const Node *root);
