// events.h: whether two sides are at the same event, and what it does to their state.
#pragma once

#include "prove/explore.h"

// Where two lambdas have different targets, this compares the targets too.
bool events_match(const Search *search, Machine machines[SIDE_COUNT]);

// Whether the event is a plain write to a field of the value that it holds already.
bool events_is_idle_write(const Machine *machine);

// The state after the matched event has thrown. NULL if it cannot, or if that ends both sides
// alike.
State *events_fail(const Machine machines[SIDE_COUNT]);

// Takes both sides past the matched event.
void events_succeed(const Search *search, Machine machines[SIDE_COUNT]);

// What the event pushes or puts in its slot; NULL if nothing.
const Term *events_result(Terms *terms, const Event *event);

// Any value of the type at the start of `descriptor`.
const Term *events_unknown_value(Terms *terms, const char *descriptor);
