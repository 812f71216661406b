// pieces.h: the imports, fields and methods of a file, found by its tokens. One that several files
// have needs parsing once, and its nodes are then copied into the trees of the others.
#pragma once

#include "source/syntax.h"

// In order. They are a guess, which pieces_graft() checks.
ExtentList pieces_find(const SourceText *text, Arena *arena);

// The node that has just that text, and is a child of the file or of a class's body; or NULL.
const Node *pieces_node(const Node *root, const char *start, uint32_t size);

// Returns a copy of `root`, from syntax_parse_around(), in which each gap has the nodes of its
// donor. That is the tree of the whole text. Returns NULL if a donor is NULL or stood in another
// kind of place than its gap does.
const Node *pieces_graft(const Node *root, const SourceText *text, ExtentList gaps,
                         const Node *const *donors, Arena *arena);
