// traces.h: made-up traces of the project of shop.h, as seeds.
#pragma once

#include "base/bytes.h"
#include "model/program.h"

// Frames of TraceChunk, in which every method of `program` runs that `other` has too, and which
// have every kind of fact and of span.
Bytes traces_invent(Program *program, Program *other, Arena *arena);

// The names that a trace of the program may have.
TextList traces_words(Program *program, Arena *arena);
