// review.h: whether a record still holds, judged from its own snapshot straight to today's. A
// recording is appraised when some record first needs it, unless an earlier appraisal still stands.
#pragma once

#include "select/rules/finding.h"
#include "select/suite/suite.h"

typedef struct Review Review;

// Records by a recorder older than `recorder_version` do not hold. The review and its findings live
// in `arena`.
Review *review_new(const Suite *suite, uint32_t recorder_version, bool proves, Arena *arena);

// Frees the earlier versions that it has read. They are read again if they are needed.
void review_rest(Review *review);

// Whatever cannot be read is a cause too, and so is that the work has been cancelled.
Finding review_record(Review *review, const Winnow__Record *record);

// What selection by class would find: a change to a class that the test or its set-up use
// themselves, or to an input of theirs. This is a yardstick, and is not safe.
Finding review_record_by_class(Review *review, const Winnow__Record *record);

// Tells in `decision` where the record met the cause of a finding: the span, and the calls in it.
void review_trace(Review *review, const Winnow__Record *record, Finding finding, Arena *arena,
                  Winnow__Decision *decision);
