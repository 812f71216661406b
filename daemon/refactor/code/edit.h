// edit.h: what is left to explain in a BodyMatch, for the rules that name a rewriting of code.
// Hashes and words of the old side are by the new names, so a renaming hides nothing.
#pragma once

#include "refactor/code/words.h"
#include "refactor/findings.h"

// Rules try each candidate of one side with each of the other, so both are bounded. A member with
// more statements than this is generated, and is passed over.
enum { EDIT_STATEMENT_LIMIT = 2000, EDIT_CANDIDATE_LIMIT = 128 };

typedef struct Edit {
  Findings *findings;
  Arena *arena;
  const BodyMatch *body;
  const Body *code[SIDE_COUNT];
  StatementList changed[SIDE_COUNT]; // Unmatched, or paired with other words; in order.
  Table renames;                     // Use edit_renames().
  bool has_renames;
  size_t work; // How many nodes have been read.
} Edit;

// Returns false if `body` is NULL, or if the code is the same, too long, or missing on one side.
bool edit_open(Findings *findings, const BodyMatch *body, Edit *out);

const Table *edit_renames(Edit *edit, Side side);

// Once a rule has read too much of one member, these give results that are like no others.
uint64_t edit_hash(Edit *edit, Side side, const Node *node);
uint64_t edit_span_hash(Edit *edit, Side side, Span span);
Words edit_words(Edit *edit, Side side, Span span);
bool edit_alike(Edit *edit, Side side, Span span, Span opposite); // By words_alike().

typedef bool NodeTest(const Node *node);

// The first EDIT_CANDIDATE_LIMIT nodes that pass `test` among the changed statements and their own
// parts.
NodeList edit_changed(const Edit *edit, Side side, NodeTest *test);

// How many more nodes pass `test` in all the code of `side` than in that of the other.
long edit_surplus(const Edit *edit, Side side, NodeTest *test);

// Reports that the `old` nodes were rewritten as the `new`: "OLD `link` NEW in method ...".
void edit_report(const Edit *edit, const char *type, const char *link, NodeList old, NodeList new);
void edit_report_one(const Edit *edit, const char *type, const char *link, const Node *old,
                     const Node *new);

// Adds the member of each side to the latest finding, as its context.
void edit_add_members(const Edit *edit);
