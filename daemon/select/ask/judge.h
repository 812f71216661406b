// judge.h: decisions on a checkout's tests with no JVM at hand. A test is judged in each way that
// its suite's JVM was last started for it, and must run if it must in one.
#pragma once

#include "select/ask/listing.h"
#include "select/ask/starts.h"
#include "select/build/build.h"
#include "select/rules/decide.h"

// The version of the recorder that comes with this daemon; see Daemon.java.
enum { RECORDER_VERSION = 2 };

typedef struct Inquiry {
  Store *store;
  FileCache *files;
  const Project *project;
  const Winnow__Caller *caller;
  bool by_class, no_proofs, no_paths; // As in a Question.
  bool only_decides;                  // Nothing will look for the suites' snapshots in the store.
  int64_t as_of_micros;               // See SelectRequest.
  Winnow__Filter__Tool tool; // Surefire passes over Gradle's suites, and Gradle over all others.
  // Picks the tests to decide on. NULL picks all.
  bool (*picks)(const void *context, const Winnow__Test *test);
  const void *context;
} Inquiry;

typedef struct Ruling {
  StartList starts;                // The latest first; at least one.
  const Suite *suite;              // As the first of them whose classes are built would see it.
  const Winnow__Snapshot *earlier; // What that start did see; NULL if it has expired.
  const char *doubt;               // Why that start says nothing of the next, or NULL.
  TestList tests;
  DecisionList decisions; // One for each test.
} Ruling;

typedef struct Judgement {
  const Build *build;
  LIST(Ruling) rulings; // One for each suite that has run.
} Judgement;

bool judge_checkout(const Inquiry *inquiry, Arena *arena, Judgement *out, Error *err);
DecisionList judgement_decisions(const Judgement *judgement, Arena *arena);

// For a build that has compiled all, and is about to start one suite's JVMs as `starts` did.
bool judge_starts(const Inquiry *inquiry, StartList starts, Arena *arena, Ruling *out, Error *err);
