// heading.h: reports a change to the heading of a declaration: its modifiers, annotations or
// throws.
#pragma once

#include "refactor/findings.h"

// The kind that names the type of such a change. A parameter that became a variable is a variable.
EntityKind heading_kind(const Pair *pair);

// False where the two cannot bear the same modifiers, as a field and a record's component.
bool heading_is_comparable(const Pair *pair);

// Reads "TYPE `what` in method ... from class ...", naming the declaration of `side`. `parts` are
// the nodes that changed, or NULL for a side that has none.
void heading_report(Findings *findings, const Pair *pair, const char *type, const char *what,
                    Side side, const Node *const parts[SIDE_COUNT]);

int heading_openness(const Entity *entity); // From 0 for private to 3 for public.
bool heading_is_narrowed(const Entity *new);

// The last name in a type or annotation: `Entry` for `java.util.Map.Entry<K, V>`.
const char *heading_simple_name(const Node *type, Arena *arena);

// Code for a description: `a` or `[a, b]`. A compound statement is shown by its head, `if(c)`.
const char *heading_list(NodeList nodes, Arena *arena);
