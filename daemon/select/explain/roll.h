// roll.h: the latest record of each test that a checkout's suites still have.
#pragma once

#include "select/explain/last_run.h"

typedef struct Enrolled {
  Shelf *shelf;
  const Winnow__Record *record;
} Enrolled;

typedef struct Roll {
  LIST(Shelf *) shelves;
  LIST(Enrolled) tests; // By suite, and then by name.
} Roll;

// Fails if the checkout has had no run.
bool roll_call(const Enquiry *enquiry, Roll *out);
