// successors.h: the matching by the JVM's names, as proposals for the prover.
#pragma once

#include "refactor/matching.h"

SuccessorList successors_list(const Matching *matching);
