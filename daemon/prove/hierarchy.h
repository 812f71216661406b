// hierarchy.h: whether a class keeps its place among the others, which every proof takes for
// granted. Types that only one version has may come and go above it, since no code that both
// versions share can test for them.
#pragma once

#include "prove/mapping.h"

// Why a type test, an access check or class initialisation may tell the two apart; or NULL.
const char *hierarchy_objection(const Mapping *mapping, const Class *old, const Class *new);

// Whether `final` or `sealed` keeps a class below it from loading, as one that was not compiled
// again may find.
bool hierarchy_shuts_out_subtype(Program *program, const Class *class);

// Whether using either class runs corresponding static initialisers, in the same order.
bool hierarchy_same_guards(const Mapping *mapping, const Class *old, const Class *new);

// Whether the classes have the same modifiers and direct supertypes, which reflection shows.
bool hierarchy_same_outline(const Mapping *mapping, const Class *old, const Class *new);
