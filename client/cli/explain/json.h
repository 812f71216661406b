// json.h: any message of the protocol as JSON, with the protocol's names for its fields.
//
// `time_micros` becomes `time`, as text; other `_micros` become `_seconds`. An empty text, a line
// of 0 and a missing message are null. An enum is its name in lower case.
#pragma once

#include <jansson.h>

#include "base/bytes.h"

json_t *json_of_message(const void *message); // A new reference.

// Indented, with a line end. Releases the value.
Bytes json_document(json_t *value, Arena *arena);
