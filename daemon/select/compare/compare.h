// compare.h: the `changes` query, between folders, jars and git revisions.
#pragma once

#include "change/change.h"
#include "protocol.pb-c.h"
#include "refactor/refactor.h"
#include "select/suite/files.h"

bool compare_versions(FileCache *files, const Winnow__ChangesRequest *request, Arena *arena,
                      Winnow__ChangeList **out, Error *err);

// The change as the protocol has it, without its dependences. Texts are copied.
Winnow__Change *compare_describe(const Change *change, Arena *arena);

// The same for a refactoring, without its changes. If it `is_built`, it starts out as pure.
Winnow__Refactoring *compare_describe_refactoring(const Refactoring *refactoring, bool is_built,
                                                  Arena *arena);

// Lowers the refactoring's tag to what the verdict of one of its changes allows.
void compare_tag_by(Winnow__Refactoring *refactoring, const ChangeSet *set, const Change *change,
                    Arena *arena);
