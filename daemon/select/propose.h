// propose.h: from what the sources suggest to a mapping of class files that the prover has checked.
#pragma once

#include "change/change.h"
#include "prove/mapping.h"
#include "refactor/refactor.h"

// The class file's member that a name from source stands for; NULL if none or several may.
const Member *propose_member(Program *program, ElementName name);

// False if nothing can have been renamed or moved, so that no source need be read.
bool propose_has_room(const ChangeSet *set);

// `set` is between class files. Successors that name nothing in them are passed over, and there
// may be none.
const Mapping *propose_mapping(const ChangeSet *set, SuccessorList successors, Arena *arena);
