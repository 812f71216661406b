// numbered.h: the names that a compiler numbers, and may number otherwise the next time.
#pragma once

#include "model/class.h"

// Whether a class's name has the look of one: `Outer$1`, `Outer$1Local`, `Outer$1$Inner`.
bool numbered_name(const char *class_name);

bool numbered_class(const Class *class);

// Lambda bodies, accessors, and access constructors, whose last parameter is of a numbered class.
// None of them takes part in virtual dispatch.
bool numbered_method(const Member *member);

// What the names of a top-level class and of all the classes inside it start with.
Bytes numbered_family(const char *class_name);
