// syntax.h: the syntax tree of a Java file, by tree-sitter. Kinds and fields have the names that
// tree-sitter-java gives them. There are no nodes for comments, for the insides of literals, or for
// the few tokens that mend.h leaves blank; the text of the nodes around those still has them.
#pragma once

#include <string.h>

#include "base/error.h"
#include "source/condense.h"

// The nodes of a tree lie in one array, each before those inside it. So any subtree, however deep,
// is walked by a loop from `node` to node_end(node).
typedef struct Node {
  const char *kind;
  const char *field; // Its role in its parent, or NULL.
  const char *start; // In the text.
  uint32_t size;
  uint32_t line;        // In the file as it was saved.
  uint32_t descendants; // How many nodes lie inside it.
  uint32_t to_parent;   // How far before it its parent is; zero for the root.
} Node;

enum { SYNTAX_NESTING_LIMIT = 5000 }; // Of brackets; javac gives up sooner.

// The tree points into `text`. An error reads "PATH:LINE: CAUSE".
bool syntax_parse(const char *path, const SourceText *text, Arena *arena, const Node **root,
                  Error *err);

// The same, with a leaf `;` in the place of each gap. Returns NULL if that does not parse.
const Node *syntax_parse_around(const SourceText *text, ExtentList gaps, Arena *arena);

// All of these accept NULL, and return NULL or false for it. Every walk of a tree is made of the
// first three.
static inline bool node_is(const Node *node, const char *kind) {
  return node && *node->kind == *kind && strcmp(node->kind, kind) == 0;
}

static inline const Node *node_parent(const Node *node) {
  return node && node->to_parent ? node - node->to_parent : NULL;
}

static inline const Node *node_end(const Node *node) {
  return node ? node + 1 + node->descendants : NULL;
}

const Node *node_field(const Node *node, const char *field); // The first child in that role.
const Node *node_child(const Node *node, const char *kind);  // The first child of that kind.
bool node_says(const Node *node, const char *text);          // Whether that is all its text.

Bytes node_bytes(const Node *node);
char *node_text(const Node *node, Arena *arena);

// Declares `child` as each child of `parent`, which may be NULL, in turn.
#define NODE_EACH(child, parent)                                                                   \
  for (const Node *child = (parent) ? (parent) + 1 : NULL; child != node_end(parent);              \
       child = node_end(child))
