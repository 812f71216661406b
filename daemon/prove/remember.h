// remember.h: proofs are remembered under the two methods, with every project class that they
// consulted; one is recalled only while all of those are as they were.
#pragma once

#include "prove/prove.h"
#include "prove/world.h"

Digest remember_key(const Mapping *mapping, const ProverOptions *options, const Member *old,
                    const Member *new);

// NULL if there is none that still holds.
const Winnow__Proof *remember_recall(const ProofMemory *memory, const Mapping *mapping, Digest key,
                                     Arena *arena);

void remember_proof(const ProofMemory *memory, const World *world, Digest key,
                    const Winnow__Proof *proof);
