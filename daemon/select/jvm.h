// jvm.h: one test JVM: its snapshot, the plans that it asks for and the trace that it sends.
#pragma once

#include "select/run.h"

typedef struct Jvm Jvm;

// Takes over the hold on `run`, also on failure.
bool jvm_open(Store *store, FileCache *files, Run *run, const Winnow__OpenSuiteRequest *request,
              Jvm **out, Error *err);

// What a JVM that died had sent is kept, unless classes have changed meanwhile.
void jvm_close(Jvm *jvm);

const Suite *jvm_suite(const Jvm *jvm);

bool jvm_plan(Jvm *jvm, const Winnow__PlanRequest *request, Arena *arena, DecisionList *out,
              Error *err);

// If either finds that classes changed while tests ran, the whole trace is dropped.
bool jvm_take_trace(Jvm *jvm, const Winnow__TraceChunk *chunk, Arena *arena, Error *err);
bool jvm_end_execution(Jvm *jvm, bool discard, Error *err);
