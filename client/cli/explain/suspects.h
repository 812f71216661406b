// suspects.h: the likeliest causes of a run's failures.
#pragma once

#include "command.h"

// Notes the first few, for the end of a run. Silent if they cannot be had.
void suspects_note_first(WinnowClient *client, Arena *arena);
