// contact.h: where the changes since a recording's snapshot touch its facts.
#pragma once

#include "select/rules/threats.h"

typedef struct Contact {
  Impact *impact;
  Table inspected; // Class name to Cause.
  Threats threats;
} Contact;

Contact contact_find(Impact *impact, Reader *recording, Arena *arena);

// The facts for which contact_on_fact() may give a cause. For all others it gives none.
Bitset contact_suspects(const Contact *contact, const RecordingIndex *index, Arena *arena);

// Why a test with this fact must run, or NULL. That leaves the threats, and the fact's input.
const Cause *contact_on_fact(const Contact *contact, const Winnow__Fact *fact, Arena *arena);

// A change that such a fact meets, and that is at most a threat; or NULL.
const Change *contact_harmless(const Contact *contact, Winnow__Fact__Kind kind, uint32_t method);
