// blank.h: the fields that still have their default values when a constructor is entered.
#pragma once

#include "prove/machine.h"

// Adds them to the memory, for a side that has just entered a constructor of `object`.
void blank_assume(Machine *machine, const Term *object);
