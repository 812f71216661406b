// losses.h: what the old sources offered and the new ones do not, and what became of it.
#pragma once

#include "select/compare/comparison.h"
#include "select/tested/members.h"
#include "source/index.h"

typedef struct Losses {
  Arena *arena;
  Index *indexes[SIDE_COUNT];
  Table names;               // The set of the simple names of all that is gone or redeclared.
  Table packages;            // The set of those that are gone, with dots.
  Table classes[SIDE_COUNT]; // The name of a renamed class, to its name on the other side.
  Table members;             // The address of an old Member, to the ElementName of its successor.
  Table by_simple_name;      // To the TextList of the old classes of that name.
} Losses;

// A use that compiled against the old version and does not against the new.
typedef struct Loss {
  const char *subject; // NULL if there is none.
  const char *problem; // To follow the subject: "is now shop.Cart.sum()".
} Loss;

// The comparison has run.
Losses losses_find(Comparison *comparison);

// `name` is what a type's name means in the old version.
Loss losses_of_class(const Losses *losses, const char *name);

// `receiver` may have either version's name. If it `is_bound`, any class below it may be meant.
Loss losses_of_member(const Losses *losses, const char *receiver, bool is_bound, const Use *use,
                      Arena *scratch);

// The same for a receiver that is likely to be one of the classes that `hints` name.
Loss losses_of_hinted(const Losses *losses, TextList hints, const Use *use, Arena *scratch);

// The same for a call or field whose value is assigned to the type with the descriptor `wanted`.
Loss losses_of_result(const Losses *losses, const char *receiver, const Use *use,
                      const char *wanted, Arena *scratch);
