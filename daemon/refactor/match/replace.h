// replace.h: the parts in which two statements differ, by a walk down both trees.
#pragma once

#include "refactor/matching.h"

ReplacementList replace_find(const Statement *old, const Statement *new, Arena *arena);
