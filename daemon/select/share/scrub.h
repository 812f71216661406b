// scrub.h: takes out of a recording what must not leave the machine; see docs/sharing.md.
#pragma once

#include "base/list.h"
#include "bundle.pb-c.h"

// Leaves no name that has the path of one of the `checkouts`, or that a test took from a variable
// or a property. Whatever depended on such a name no longer holds. No record may remain.
void scrub_recording(Winnow__SharedRecording *shared, TextList checkouts, Arena *arena);
