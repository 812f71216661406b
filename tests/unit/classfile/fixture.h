// fixture.h: steps that must succeed for a test to go on.
#pragma once

#include "classfile/classfile.h"
#include "classfile/code.h"
#include "support/scratch.h"

// Paths are relative to the scratch folder.
Bytes fixture_load(Scratch *scratch, const char *path);
const char *fixture_save(Scratch *scratch, const char *path, Bytes content); // Gives the full path.
const Class *fixture_class(Scratch *scratch, const char *path);

const Class *fixture_parse(Scratch *scratch, Bytes bytes);
const Member *fixture_member(const Class *class, const char *name); // The first of that name.
const Code *fixture_code(Scratch *scratch, const Class *class, const char *method);

// The next of a fixed sequence of numbers below `limit`.
uint32_t fixture_random(uint64_t *seed, size_t limit);

// Returns a copy with one to three bytes changed.
Bytes fixture_mutate(Arena *arena, Bytes original, uint64_t *seed);
