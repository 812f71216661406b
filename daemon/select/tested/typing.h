// typing.h: the static types of the expressions in one member's source. Generics are erased and
// third-party code is unknown, so a type may be unknown too; then there may be hints.
#pragma once

#include "select/tested/members.h"
#include "source/locals.h"

typedef struct Type {
  const char *descriptor; // NULL if it is unknown.
  bool is_name;           // The expression names the type, and is no value of it.
  bool is_bound;          // It may stand for a type variable, and so for any type below it.
  TextList hints;         // Simple names among the type arguments that it was reached through.
} Type;

typedef struct Typing {
  const Context *context;
  const Node *root;
  struct Meaning *meanings; // Of each node.
  unsigned depth;
} Typing;

// All lives in the context's scratch arena.
Typing typing_start(const Context *context, const Node *root);

Type typing_of(Typing *typing, const Node *expression);
Type typing_of_written(const Typing *typing, const Node *type, const Node *dimensions);

// Whether an identifier is, or is a use of, a name that the member declares for itself.
bool typing_is_local(const Typing *typing, const Node *identifier);

// What the innermost local or anonymous class around `node` extends or implements. Returns false if
// there is no such class.
bool typing_local_supertypes(const Typing *typing, const Node *node, TextList *out);

// `arguments` is a call's list, or NULL for a use that takes any.
Use typing_use(Typing *typing, const char *name, bool is_method, const Node *arguments);

// The name with dots that `node` is, or NULL if it is anything more.
const char *typing_dotted_name(const Node *node, Arena *arena);
