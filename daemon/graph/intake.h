// intake.h: turns the trace of one JVM into what is stored. From the blocks that ran it derives the
// classes and fields that were used, and it gives each test all that it inherits.
#pragma once

#include "graph/recording.h"
#include "model/program.h"

typedef struct Intake Intake;

// Puts into a fact about an input what only the caller knows, allocating in `arena`.
typedef void InputCompleter(void *context, Winnow__Fact *fact, Arena *arena);

// `program` is the snapshot that the JVM runs on. The intake lives in `arena`.
Intake *intake_new(Program *program, InputCompleter *complete, void *context, Arena *arena);

typedef struct Taken {
  Winnow__RecordingChunk *chunk;
  LIST(Winnow__Record *) records; // Without recording, run and time.
} Taken;

// Fails with ERROR_STALE if the JVM loaded a class that is not the snapshot's. After any failure
// the intake is of no further use.
bool intake_take(Intake *intake, const Winnow__TraceChunk *chunk, Arena *arena, Taken *out,
                 Error *err);
