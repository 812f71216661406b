// cases.h: small programs in two versions, compiled by javac, and what the prover says of them.
#pragma once

#include "change/change.h"
#include "prove/prove.h"
#include "support/scratch.h"

// `source` is as support/edit.h takes it. Classes named Lib* are in a library, and those named
// Missing* are nowhere.
typedef struct Case {
  const char *name, *source, *expected;
  const char *input; // For the check, if it needs any.
} Case;

// A case, compiled.
typedef struct Subject {
  const Case *item;
  Scratch *scratch;
  Arena *arena;
  const char *package;
  const char *classes[SIDE_COUNT]; // Folders, which all cases share.
} Subject;

typedef struct Cases {
  const Case *items;
  size_t count;
  const char *frame; // The first file, with CASE where a case's source goes; NULL for that alone.
  const char *flags[SIDE_COUNT];
  void (*check)(const Subject *subject); // NULL for cases_check_verdict().
} Cases;

#define CASES_OF(array) .items = (array), .count = COUNT_OF(array)

// Runs each case as a test of its own, and returns the number that failed.
int cases_run(const char *title, Cases cases);

// Each compares the two versions. The class `held_back`, if not NULL, is in both as it is in the
// old.
ChangeSet *cases_compare(const Subject *subject, const char *held_back);
const Pairing *cases_pair(const Subject *subject, const char *held_back);

// `A` or `sub/A`, and `A.f`, the first field or else method of that name. NULL if there is none.
const Class *cases_class(const Subject *subject, Program *program, const char *name);
const Member *cases_member(const Subject *subject, Program *program, const char *name);

// Compares the two versions of A.f, or of the member that the case's `input` names.
const Winnow__Proof *cases_prove(const Subject *subject, const Pairing *pairing,
                                 ProverOptions options);

// "preserving", "unproved", or "diverging" and the distinct old lines in order. `1>3` is line 3 of
// a callee inlined at line 1, and `1/B` is line 1 for the receiver B.
const char *cases_verdict(const Subject *subject, const Winnow__Proof *proof);

void cases_check_verdict(const Subject *subject);

#define PROVED "preserving"
#define UNPROVED "unproved"
#define DIVERGES(lines) "diverging " #lines
