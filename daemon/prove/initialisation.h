// initialisation.h: class initialisation as an event. It is one only where an initialiser may run:
// that of the class or of a supertype (JVMS 5.5), outside the JDK, and not known to have run.
#pragma once

#include "prove/machine.h"

// Each returns false after stopping at the event. Names are those of the machine's side.
bool initialisation_require(Machine *machine, const char *class_name);

// Naming a class that cannot be found may throw.
bool initialisation_require_loaded(Machine *machine, const char *class_name);

// Adds the fact that the class is initialised.
void initialisation_assume(Machine *machine, const char *class_name);
