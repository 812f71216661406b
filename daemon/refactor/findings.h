// findings.h: how a rule reports a refactoring.
#pragma once

#include "refactor/matching.h"

typedef struct Findings {
  const Matching *matching;
  Arena *arena;
  RefactoringList list;
} Findings;

// Starts a refactoring, which the calls below add to. Its description is the type, a space and
// the formatted text. Those with the same description become one, with the locations of all.
void findings_add(Findings *findings, const char *type, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

// Each adds a location on the entity's side; `role` is its description. The first two also list
// the class or member, or the member that has the variable or code, among the elements.
void findings_entity(Findings *findings, const Entity *entity, const char *role);
void findings_code(Findings *findings, const Entity *holder, const Node *node, const char *role);
void findings_context(Findings *findings, const Entity *entity, const char *role);

// findings_entity() for both sides: "original method declaration", "`verb` method declaration".
void findings_pair(Findings *findings, const Pair *pair, const char *verb);

// For descriptions. The first is entity_text(). The second says where an entity is: `class a.B`
// for a member or class, `method public f() : void from class a.B` for a variable.
const char *findings_name(const Findings *findings, const Entity *entity);
const char *findings_place(const Findings *findings, const Entity *entity);

// The same for the code of a member: `method public f() : void from class a.B`.
const char *findings_inside(const Findings *findings, const Entity *member);

// Without repeats, by file and line.
RefactoringList findings_finish(Findings *findings);
