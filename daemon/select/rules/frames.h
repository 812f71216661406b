// frames.h: what a change does to a stack frame that a test read. A proof says nothing of frames,
// which inlining adds and takes away.
#pragma once

#include "select/rules/impact.h"

// Returns why a test with this FRAME fact must run, or NULL.
const Cause *frames_check(Impact *impact, const Winnow__Fact *frame, Arena *arena);
