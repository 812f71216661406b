// listing.h: changes and refactorings for people.
#pragma once

#include <winnow/answers.h>

#include "base/list.h"

bool listing_is_preserving(const WinnowChange *change);

// The indexes of the changes that no refactoring covers.
IdList listing_other_changes(const WinnowChanges *changes, Arena *arena);

// "; 3 refactorings: 2 pure, 1 mixed", or "" if there is none.
const char *listing_count_refactorings(const WinnowChanges *changes, Arena *arena);

size_t listing_count_only_pure(const WinnowTestReport *report); // Of its affected tests.

// Prints what it is and where, and its tag.
void listing_print_refactoring(const WinnowRefactoring *refactoring, const char *indent,
                               Arena *arena);
void listing_print_change(const WinnowChange *change, const char *indent, Arena *arena);

// Prints each refactoring with its changes, and then the other changes.
void listing_print(const WinnowChanges *changes, Arena *arena);

// Prints each refactoring with its tests, then the tests that no longer compile, then the totals.
// `changes` has a report on tests.
void listing_print_tests(const WinnowChanges *changes, Arena *arena);
