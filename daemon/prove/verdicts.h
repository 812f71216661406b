// verdicts.h: what the proofs say of the atomic changes themselves, with no test in view.
#pragma once

#include "change/change.h"
#include "prove/prove.h"

void verdict_from_proof(Change *change, const Winnow__Proof *proof);

// Gives each class or member that is gone, and has a successor, that successor as its detail.
void verdicts_name_successors(ChangeSet *set, const Mapping *mapping, Arena *arena);

// Gives each change between class files the best verdict that can be proved, for the code of the
// two versions and no other. Only a record tells what reflection saw, so that is left aside unless
// an annotation or a literal name invites it.
bool verdicts_settle(ChangeSet *set, const Mapping *mapping, Arena *arena, Error *err);
