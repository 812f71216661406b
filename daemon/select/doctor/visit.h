// visit.h: one examination, and its parts in their order. Private to this folder.
#pragma once

#include "select/build/build.h"
#include "select/suite/project.h"

#define STATUS(name) WINNOW__EXAMINATION__CHECK__STATUS__##name

typedef struct Visit {
  Arena *arena;
  Winnow__Examination *examination;
  const char *topic; // Of the checks that follow.
  const Build *build;
  Project project;           // Without its id; its configuration is NULL if that has a mistake.
  Winnow__RunReport *report; // NULL if no run has ended here.
  LaunchList launches;
} Visit;

// `advice` is NULL if there is nothing to do.
void visit_note(Visit *visit, Winnow__Examination__Check__Status status, const char *advice,
                const char *format, ...) __attribute__((format(printf, 4, 5)));

void visit_jdk(Visit *visit);
void visit_build_tools(Visit *visit);
void visit_frameworks(Visit *visit);
void visit_last_run(Visit *visit);
void visit_asking_first(Visit *visit);
