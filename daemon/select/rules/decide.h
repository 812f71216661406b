// decide.h: which tests of a suite must run.
#pragma once

#include "select/rules/review.h"
#include "select/suite/suite.h"

typedef LIST(Winnow__Decision *) DecisionList;

typedef struct Question {
  const Suite *suite;
  Winnow__Test *const *tests;
  size_t test_count;
  uint32_t recorder_version;
  const char *why_all;  // Unless it is NULL, skip nothing, and give this reason.
  bool by_class;        // See review_record_by_class().
  bool no_proofs;       // Any change to code that a test ran makes it run.
  bool no_paths;        // Do not tell in which span, and by which calls, a cause was met.
  int64_t as_of_micros; // Unless it is 0, later records do not count.
} Question;

// Appends one decision for each test, in order. A test that has run under several suite classes is
// skipped only if it would be under each. Fails if the work is cancelled; see base/cancel.h.
// The decisions refer to the tests, the suite and the review.
bool decide(const Question *question, Arena *arena, DecisionList *out, Error *err);

// The same for the tests that a JVM is about to run, just as they are described. A JVM may ask once
// for each class, and so keeps one `review` of the question's suite.
bool decide_in_jvm(const Question *question, Review *review, Arena *arena, DecisionList *out,
                   Error *err);
