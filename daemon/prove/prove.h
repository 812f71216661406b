// prove.h: whether two methods make the same trace of observable events from any state. See
// docs/proof.md.
//
// A proof is modular. A call that both sides make is one event, and it is for the callee's own
// proof to show that it does the same; class hierarchies are taken to be the same too.
#pragma once

#include "proof.pb-c.h"
#include "prove/mapping.h"

#define PROOF(verdict) WINNOW__PROOF__VERDICT__##verdict

// Where proofs are remembered. It may forget; `recall` then returns NULL data.
typedef struct ProofMemory {
  void *context;
  Bytes (*recall)(void *context, Digest key, Arena *arena);
  void (*remember)(void *context, Digest key, Bytes value);
  Digest libraries; // Stands for the JDK and the third-party jars.
} ProofMemory;

typedef struct ProverOptions {
  bool keep_edges;
  uint64_t step_budget;      // For each method; 0 for the default.
  const ProofMemory *memory; // May be NULL.
} ProverOptions;

typedef struct Prover Prover;

// The prover and its proofs live in `arena`. Check program_check() on both programs afterwards.
Prover *prover_new(const Mapping *mapping, ProverOptions options, Arena *arena);

// Compares a method of the old version with one of the new, called with the same arguments.
// Once cancel_requested(), a new proof is unproved, and is not remembered.
const Winnow__Proof *prove(Prover *prover, const Member *old, const Member *new);

Winnow__Proof *proof_unproved(Arena *arena, const char *cause);
