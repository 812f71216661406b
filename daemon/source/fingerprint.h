// fingerprint.h: a hash of code as its tokens, with each name spelled in one way for what it stands
// for: a type or static member in full (`java.lang.Math.max`), an instance member without `this.`.
#pragma once

#include "source/locals.h"
#include "source/mention.h"

typedef struct Fingerprint {
  uint64_t hash; // Zero until something is added.
  const Context *context;
  Mentions *mentions; // Gets the names that are met. May be NULL.
  Locals locals;
} Fingerprint;

Fingerprint fingerprint_start(const Context *context, Mentions *mentions);

void fingerprint_add(Fingerprint *print, const Node *node); // Accepts NULL.

// For code that has no nodes. The first takes names for those of types, the second as they are.
void fingerprint_add_text(Fingerprint *print, const char *start, const char *end);
void fingerprint_add_words(Fingerprint *print, const char *code);
