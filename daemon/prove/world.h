// world.h: the two programs as one proof sees them. It puts both sides' names into the new side's
// terms, and notes every class that the proof consults.
#pragma once

#include "classfile/code.h"
#include "prove/body.h"
#include "prove/mapping.h"
#include "prove/term.h"

typedef struct World {
  const Mapping *mapping;
  Bodies *bodies; // Outlive the proof.
  Terms *terms;
  Table consulted[SIDE_COUNT];
  Table consulted_below[SIDE_COUNT]; // Classes whose subtypes were listed.
  Table inert[SIDE_COUNT];           // What inert.c has found, by class.
  Table finals;                      // What finals.c has found, by field.
} World;

typedef enum Answer { NO, YES, UNKNOWN } Answer;

// NULL if it cannot be found.
const Class *world_class(World *world, Side side, const char *name);
bool world_is_in_project(const World *world, Side side, const char *name);
bool world_is_jdk(const World *world, Side side, const char *name);

// The class and the project classes below it.
Table world_subtypes(World *world, Side side, const char *name);

// Interned names that are equal on the two sides exactly if they stand for the same. A class may be
// an array's descriptor.
const char *world_class_name(World *world, Side side, const char *name);
const char *world_descriptor(World *world, Side side, const char *descriptor);
const char *world_member_name(World *world, Side side, const Member *member);

// The name on `side` of a class as world_class_name() gave it; NULL if it has none there.
const char *world_name_on(World *world, Side side, const char *class_name);

// Where a reference to a member resolves; NULL if that is nowhere, or uncertain.
const Member *world_resolve(World *world, Side side, const Constant *reference);

// Whether it is certain that the reference resolves to nothing.
bool world_lacks(World *world, Side side, const Constant *reference);

// Whether code of `from` may refer to the class, which may be an array, or to the member
// (JVMS 5.4.4).
bool world_may_name(World *world, Side side, const Class *from, const char *name);
bool world_may_access(World *world, Side side, const Class *from, const Member *member);

// These take names as world_class_name() gives them, and answer only if both versions agree.
Answer world_is_subtype(World *world, const char *class_name, const char *supertype);
bool world_are_disjoint(World *world, const char *a, const char *b); // No object is both.
