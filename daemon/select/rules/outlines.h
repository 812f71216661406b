// outlines.h: who can tell that a class has other modifiers or other direct supertypes.
// Class.getModifiers() and getSuperclass() are intrinsic, so no look at them is recorded.
#pragma once

#include "select/rules/routines.h"

// The facts of code that may have asked: it calls such a method of Class, or hands a Class to a
// library, or calls a library of which nothing is known.
IdList outlines_find_askers(const Routines *routines);
