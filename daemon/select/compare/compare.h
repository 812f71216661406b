// compare.h: the `changes` query, between folders, jars and git revisions.
#pragma once

#include "change/change.h"
#include "protocol.pb-c.h"
#include "refactor/refactor.h"

bool compare_versions(const Winnow__ChangesRequest *request, Arena *arena, Winnow__ChangeList **out,
                      Error *err);

// The change as the protocol has it, without its dependences. Texts are copied.
Winnow__Change *compare_describe(const Change *change, Arena *arena);

// The same for a refactoring, without its changes and its tag.
Winnow__Refactoring *compare_describe_refactoring(const Refactoring *refactoring, Arena *arena);

// Tags each refactoring by the verdicts of the changes that it covers.
void compare_tag_refactorings(Winnow__ChangeList *list);
