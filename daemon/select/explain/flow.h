// flow.h: a proof, drawn on the control-flow graphs of the two versions.
#pragma once

#include "select/explain/delta.h"

// Gives the item a flow for each side that has code, and its divergences without their tests.
void flow_draw(const Delta *delta, const Change *change, Winnow__Report__Item *item, Arena *arena);
