// skim.h: a Java file's package, imports and types, from its tokens alone. This is many times
// quicker than parsing and never fails, so it is done for every file.
#pragma once

#include "source/decode.h"

enum { SKIM_NESTING_LIMIT = 100 }; // Member classes below this depth are passed over.

typedef struct Import {
  const char *name; // With dots, and without `.*`.
  bool is_static, on_demand, is_module;
} Import;

typedef struct SkimmedType {
  const char *name; // The JVM's.
  const char *simple_name;
  const struct SkimmedType *outer;
  uint32_t flags;      // Access, and ACC_INTERFACE.
  TextList supertypes; // As written, with dots; the superclass first. Implicit ones are included.
} SkimmedType;

typedef struct Skim {
  const char *package; // With slashes; empty for the unnamed one.
  LIST(Import) imports;
  // Each before its member classes. package-info, module-info and the class that a compact source
  // file stands for are among them, and then come first.
  LIST(const SkimmedType *) types;
  bool is_compact;
} Skim;

Skim skim_file(const char *path, const SourceText *text, Arena *arena);
