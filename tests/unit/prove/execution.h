// execution.h: the JVM as the judge of a case's verdict.
#pragma once

#include "prove/cases.h"

// Checks the verdict, and runs both versions of A.f on all combinations of edge values. They must
// agree on each if the case is proved, and differ on some if it is not.
void execution_check(const Subject *subject);
