// outline.h: the classes of one Java file, as model/class.h describes them.
//
// They are what javac would write, less what it makes up: no local or anonymous classes, lambda
// methods, bridges, or constructor parameters for an outer instance or an enum constant's name.
#pragma once

#include "source/index.h"

// Parses the file and sets the `class` of each of its types. If it does not parse, the classes have
// only their names and supertypes.
bool outline_unit(Unit *unit, Error *err);
