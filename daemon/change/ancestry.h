// ancestry.h: a class with all its supertypes, for many lookups from one place. The lookups are
// those of lookup.h.
#pragma once

#include "change/lookup.h"

typedef LIST(const Class *) ClassList;

typedef struct Ancestry {
  Program *program;
  const Class *class;   // NULL if it is missing.
  ClassList classes;    // From the class up; for an interface, java.lang.Object alone.
  ClassList interfaces; // An interface comes first among its own.
  Table types;          // Name to Class, or to NULL if it is missing, in the order of field lookup.
  const char *missing_class; // Where `classes` breaks off, or NULL.
  bool missing_interface;
} Ancestry;

// Ends even if the hierarchy is a circle.
const Ancestry *ancestry_of(Program *program, const char *name, Arena *arena);

// Whether a missing supertype could declare the method.
bool ancestry_may_hide(const Ancestry *ancestry, const char *name, const char *descriptor);

// Whether java.lang.Object declares the method, which is known even where the class is missing.
bool ancestry_object_declares(const char *name, const char *descriptor);

Landing ancestry_field(const Ancestry *ancestry, const char *name, const char *descriptor);
Landing ancestry_method(const Ancestry *ancestry, const char *name, const char *descriptor);

// An interface stands for a class that implements it and declares nothing, as a lambda's does.
Landing ancestry_dispatch(const Ancestry *ancestry, const Member *resolved);
