// inherit.h: what a type declares or inherits, through project and library supertypes.
#pragma once

#include "source/index.h"

// The direct ones, by the JVM's names; the superclass first.
TextList inherit_supertypes(SourceType *type);

// The JVM's name of the member class `name` of `type`, or NULL. It is made in `arena`.
const char *inherit_member_type(Index *index, const char *type, const char *name, Arena *arena);

// The same search for a field or method; see index_has_member().
bool inherit_member(Index *index, const char *type, const char *name, bool is_method,
                    uint32_t *flags);
