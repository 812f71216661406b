// pairing.h: which class or member of one version is which of the other. All keep their names but
// those that a compiler numbers: anonymous and local classes, with the classes nested in them, and
// synthetic methods that take no part in virtual dispatch. The pairing is one to one. It is a
// guess, and a wrong one costs only precision, as long as all that mentions a renumbered name is
// compared under it.
#pragma once

#include "model/program.h"

typedef enum Side { SIDE_OLD, SIDE_NEW, SIDE_COUNT } Side;

typedef struct Pairing Pairing;

// Pairs the numbered names in and around the `changed` classes: those whose digests differ, or that
// only one version has.
bool pairing_find(Program *before, Program *after, const TextList *changed, Arena *arena,
                  const Pairing **out, Error *err);

Program *pairing_program(const Pairing *pairing, Side side);
Side side_opposite(Side side);

// The name that a class of the side `from` has on the other, whether or not such a class exists
// there. NULL if that name now belongs to another class.
const char *pairing_class_name(const Pairing *pairing, Side from, const char *name);

// The same for each class in a descriptor.
const char *pairing_descriptor(const Pairing *pairing, Side from, const char *descriptor,
                               Arena *arena);

// The counterpart of a class or member of the project or a library; NULL if it has none.
const Class *pairing_class(const Pairing *pairing, Side from, const Class *class);
const Member *pairing_member(const Pairing *pairing, Side from, const Member *member);

// Whether an old and a new text stand for the same. A class may be an array's descriptor or NULL.
bool pairing_same_class(const Pairing *pairing, const char *old, const char *new);
bool pairing_same_descriptor(const Pairing *pairing, const char *old, const char *new);

// Whether an old and a new reference to a method stand for the same.
typedef struct MethodReference {
  const char *owner, *name, *descriptor;
} MethodReference;
bool pairing_same_method(const Pairing *pairing, MethodReference old, MethodReference new);

// False if no method of this name and descriptor, on either side, was renumbered.
bool pairing_may_rename(const Pairing *pairing, const char *name, const char *descriptor);

// The classes and methods that are paired with one of another name.
typedef struct Renumbered {
  const Class *classes[SIDE_COUNT];
  const Member *methods[SIDE_COUNT]; // NULL if it is the class itself.
} Renumbered;
typedef LIST(Renumbered) RenumberedList;
const RenumberedList *pairing_renumbered(const Pairing *pairing);
