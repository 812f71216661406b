// offers.h: what the last filter in each checkout would leave out, until a run ends there, so that
// the run can count tests that no JVM saw. Safe for any number of threads.
#pragma once

#include "select/rules/decide.h"

// Beyond either, the oldest offers go. That costs their runs a count, and no test.
enum { OFFERS_KEPT = 64, OFFERED_TESTS_KEPT = 200000 };

typedef struct Offers Offers;

typedef struct Offer {
  DecisionList left_out;
  bool nothing_to_run;
} Offer;

Offers *offers_new(void);
void offers_free(Offers *offers);

void offers_put(Offers *offers, const char *checkout, Offer offer);    // Copies, and replaces.
Offer offers_take(Offers *offers, const char *checkout, Arena *arena); // Empty if there is none.
