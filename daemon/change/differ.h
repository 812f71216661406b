// differ.h: the steps of changes_find(), for this layer alone.
#pragma once

#include "change/change.h"
#include "change/pairing.h"

typedef struct Differ {
  ChangeSet *set;
  const Pairing *pairing;
  Arena *arena;   // Holds the changes.
  Arena *scratch; // Lasts while one class is compared.
  Error *err;
} Differ;

// Adds a change, and fills in the cause, subject, detail, file and line where they are not given.
void differ_report(Differ *differ, Change change);

// Reports what differs in a class and its members, but for lookups. One of the two may be NULL.
bool differ_compare_classes(Differ *differ, const Class *old, const Class *new);

// Each reports a CD if the declarations differ. `found` has aspects that the caller came upon.
void differ_compare_class_declarations(Differ *differ, const Class *old, const Class *new,
                                       Aspects found);
void differ_compare_member_declarations(Differ *differ, const Member *old, const Member *new);

// Reports the LCm and LCf that follow from the changes reported so far.
void differ_compare_lookups(Differ *differ);

// Adds to the set `out` the old names of the classes that could mention a renumbered name.
void differ_find_mentioners(const Pairing *pairing, Arena *arena, Table *out);
