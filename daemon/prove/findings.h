// findings.h: writes down what a proof finds, and what it takes for granted.
#pragma once

#include "proof.pb-c.h"
#include "prove/machine.h"

typedef LIST(Winnow__Place *) Places;

typedef struct Findings {
  Arena *arena;
  Winnow__Proof *proof;
  Table noted, edges;
  // While two lambdas' targets are compared: where the old one is made.
  Places creation;
} Findings;

// The place of the old side and of its callers, the outermost first.
Places findings_places(Findings *findings, const Thread *old);

// What the two sides do next, for people.
const char *findings_describe(Findings *findings, const Machine machines[SIDE_COUNT]);

// Charges a divergence to where the old side is, which every run that gets to it has reached.
// `receiver` is NULL unless it needs an instance of that class.
void findings_diverge(Findings *findings, const State *state, const char *receiver,
                      const char *text);

// Marks the edges that both sides have taken since the last event.
void findings_settle_trails(Findings *findings, State *state, bool matched);

// Notes that the events at which the two sides stand are one.
void findings_match_events(Findings *findings, const State *state);

// `handle` is a method's reference, or any constant that may hold some.
void findings_match_call(Findings *findings, const Thread *old, const Constant *handle);
void findings_inline_lambda(Findings *findings, const Thread *old, const Constant *target);
void findings_inline_class(Findings *findings, const char *old_name, bool is_private);
void findings_pair_sites(Findings *findings, const State *state);
