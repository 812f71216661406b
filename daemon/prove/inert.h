// inert.h: class initialisers of which nothing can tell whether or when they ran. Such a one ends
// without an exception, reads and writes only its class's static fields and objects that it made,
// and so leaves the same values whenever it runs. Every use of those fields waits for it.
#pragma once

#include "prove/machine.h"

// Whether the side has stopped to initialise classes that are all inert, as are their supertypes.
bool inert_initialisation(const Machine *machine);
