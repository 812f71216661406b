// recall.h: a survey that is made from an earlier one of the same suite. That is possible while the
// same files exist, since each class then has the same root and source. Private to this folder.
#pragma once

#include "select/suite/survey.h"

// Takes the place of survey_classes() and survey_sources(), once the folders have been scanned.
// False if nothing is remembered that will do.
bool recall_survey(Survey *survey);

// The snapshot of the earlier survey, which then lasts as long as `holder`.
const Image *recall_image(const Recalled *recalled, Arena *holder);

// Remembers a survey that was made in full, beside its snapshot, which lies in `arena`.
void recall_remember(const Survey *survey, const Image *image, Arena *arena);
