// contents.h: the class files and sources of a survey, on their way into the store. Each function
// fails with ERROR_STALE if one has changed since the survey. Private to this folder.
#pragma once

#include "select/suite/survey.h"

// Stores the survey's snapshot with all that it names. `like` is the base that it was patched from,
// or NULL.
bool contents_store(Survey *survey, const Image *image, const Image *like);

// For a patched snapshot that stays out of the store: reads what that lacks into `blobs`.
bool contents_keep_at_hand(Survey *survey, Blobs *blobs, Arena *arena);
