// snippet.h: comparing and showing pieces of syntax. Comparisons pass over layout, brackets around
// a whole expression, and `this.` before a name.
#pragma once

#include "source/shape.h"

// All of these accept NULL.
uint64_t snippet_hash(const Node *node); // Zero for NULL. It takes time by the size of the node.
bool snippet_equal(const Node *a, const Node *b);
const Node *snippet_bare(const Node *node); // Without brackets around it, or `this.` before it.

bool snippet_is_implicit(const Node *leaf); // Part of a `this.` that could be left out.

// The first part of `node` that equals `part`, or NULL.
const Node *snippet_find(const Node *node, const Node *part);

// Whether `node` is an identifier that stands for a variable or field, not a method or a label.
bool snippet_is_variable(const Node *node);
size_t snippet_count_uses(const Node *node, const char *variable);

const Node *snippet_last_name(const Node *node); // `c` of `c` or `a.b.c`; NULL if it is no name.

// The expressions in an argument list, or the statements in a block: its children less punctuation.
NodeList snippet_items(const Node *node, Arena *arena);

// On one line, with single spaces and no comments; cut short if it is very long.
const char *snippet_text(const Node *node, Arena *arena);
