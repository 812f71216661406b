// review.h: whether a record still holds, judged from its own snapshot straight to today's. Each
// snapshot, fact and span is looked at once, and only if some record needs it.
#pragma once

#include "select/rules/impact.h"
#include "select/suite/suite.h"

typedef struct Review Review;

// Records by a recorder older than `recorder_version` do not hold.
Review *review_new(const Suite *suite, uint32_t recorder_version, bool proves, Arena *arena);

typedef struct Finding {
  const Cause *cause;     // NULL if the record holds.
  const Change *harmless; // A change that it meets and that is proved not to matter, or NULL.
  // Where the cause was met, if it was in a span.
  const Recording *recording;
  const Winnow__Span *span;
  uint32_t method; // Or 0.
} Finding;

// Whatever cannot be read is a cause too, and so is that the work has been cancelled.
Finding review_record(Review *review, const Winnow__Record *record);

// What selection by class would find: a change to a class that the test or its set-up use
// themselves, or to an input of theirs. This is a yardstick, and is not safe.
Finding review_record_by_class(Review *review, const Winnow__Record *record);
