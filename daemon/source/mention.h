// mention.h: the names that a member's source uses.
#pragma once

#include "source/context.h"

// Start one as `(Mentions){.context = context, .member = member}`.
typedef struct Mentions {
  const Context *context;
  Member *member;
  Table seen;
} Mentions;

// Each does nothing if `mentions` is NULL.
void mention_type(Mentions *mentions, const char *name);
void mention_field(Mentions *mentions, const char *name);
void mention_call(Mentions *mentions, const char *name, const Node *arguments); // May be NULL.

// Notes what `node` calls or refers to, if it is a call, a `new` or a method reference.
void mention_callee(Mentions *mentions, const Node *node);
