// body.h: the code of a method or a field's initialiser, as a flat list of statements.
#pragma once

#include "refactor/model/entity.h"
#include "refactor/model/phrase.h"

// A statement stands for its own words only: `if (a)`, `for (...)`, `try (...)`, `catch (E e)`,
// `finally`, `case 1`. What is nested in it, also in the block of a lambda or the body of an
// anonymous class, is in further statements. Blocks and `else` are none. A field's initial value is
// one, and so is the head of a method or a field in a local or anonymous class.
typedef struct Statement {
  const Node *node; // With all that is nested in it.
  Entity *member;
  const struct Statement *parent; // Or NULL.
  uint32_t index;                 // In its body.
  uint32_t depth;                 // How many parents it has.
  uint32_t descendants;           // How many of the statements after it are nested in it.
  bool is_compound;               // `if`, `for`, `try` and so on, even if empty.
  const Node *target;             // The variable that it declares or assigns, or NULL.
  const Node *value;              // What it computes, assigns, returns, throws or tests; or NULL.
  Phrase phrase;                  // Its own words.
  uint64_t hash;                  // The phrase's.
} Statement;

typedef LIST(const Statement *) StatementList;

// A call, a `new`, `this(...)`, `super(...)` or a method reference.
typedef struct Call {
  const Node *node;
  const Statement *statement;
  const char *name;     // For `new`, the class's simple name. Also `this` or `super`.
  const Node *receiver; // Or NULL.
  NodeList arguments;
  bool is_creation, is_reference;
} Call;

typedef struct Body {
  StatementList statements; // In the order of the text.
  EntityList variables;     // Without the member's own parameters.
  LIST(Call) calls;
  IdList words; // Of all its statements, sorted.
  Table named;  // Name to the EntityList of the parameters and variables that have it.
} Body;

// Made when first asked for. It is empty for a member without code.
const Body *body_of(const Entity *member, Arena *arena);

// Whether `node` begins a statement of its own or holds only such, and so is no part of the words
// of `statement`, in whose node it lies.
bool body_is_nested(const Statement *statement, const Node *node);

// The next of a statement's own nodes after `node`, or NULL.
const Node *body_next_node(const Statement *statement, const Node *node);

// Declares `part` as each of a statement's own nodes in turn.
#define STATEMENT_EACH(part, statement)                                                            \
  for (const Node *part = (statement)->node; part; part = body_next_node(statement, part))

// The variable or parameter that an identifier in `statement` stands for; NULL if it is no local.
Entity *body_variable_at(const Statement *statement, const Node *identifier);
