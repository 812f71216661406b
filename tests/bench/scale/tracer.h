// tracer.h: the trace that the recorder would send of generated tests, worked out from the model.
#pragma once

#include "checkout.h"
#include "trace.pb-c.h"

typedef struct Tracer Tracer; // One JVM.

Tracer *tracer_new(const Checkout *checkout, Arena *arena);

Winnow__Test *tracer_describe(const Model *model, uint32_t test, Arena *arena);

// Runs tests of one class, which all pass.
Winnow__TraceChunk *tracer_run(Tracer *tracer, const uint32_t *tests, size_t count, Arena *arena);
