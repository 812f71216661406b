// parties.h: tests that stay together: those of a group, and those that need one another.
#pragma once

#include <stdbool.h>

#include "base/list.h"
#include "trace.pb-c.h"

typedef struct Party {
  const char *name; // The least key of those of its tests that need no other.
  IdList members;   // Indexes of tests, in order.
} Party;

typedef LIST(Party) PartyList;

// The name by which a test is placed: its group's, or else its own. A label may differ from run to
// run, so it goes by its class or file.
const char *party_key(const Winnow__Test *test, Arena *arena);

// Each test is in one party. Tests of one name are in the same.
PartyList parties_form(Winnow__Test *const *tests, size_t count, Arena *arena);

// Whether it has tests of several classes, or a group that is not named after its class.
bool party_may_span_classes(const Party *party, Winnow__Test *const *tests);
