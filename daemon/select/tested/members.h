// members.h: the members that a use in source can mean, by Java's rules as far as erased outlines
// allow. In doubt a member fits.
#pragma once

#include "model/program.h"

typedef struct Use {
  const char *name;
  bool is_method;
  bool needs_static;
  const char *user; // The class whose code it is.
  // The descriptor of each argument, or NULL where that is unknown. A NULL list takes any.
  const TextList *arguments;
} Use;

typedef struct Candidates {
  LIST(const Member *) named; // The nearest first.
  LIST(const Member *) fitting;
  bool is_complete; // Every supertype is known.
} Candidates;

Candidates members_find(Program *program, const char *class_name, const Use *use, Arena *arena);

// Whether a value of the first type may be assigned to the second. Both are descriptors.
bool members_may_assign(Program *program, const char *from, const char *to, Arena *arena);

// The class that a descriptor names, or NULL for NULL, an array or a primitive type.
const char *members_class_of(const char *descriptor, Arena *arena);

const char *members_result_of(const Member *member); // A field's type, or a method's result.
