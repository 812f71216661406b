// term.h: symbolic values. Terms are hash-consed, so equal pointers mean equal values; old and new
// code share them. A term is always in the simplest form that term_make() knows, by Java's
// arithmetic.
#pragma once

#include "base/table.h"

// Deeper terms end a proof, which bounds all recursion over terms.
enum { TERM_DEPTH_LIMIT = 400 };

typedef enum Sort { SORT_INT, SORT_LONG, SORT_FLOAT, SORT_DOUBLE, SORT_REFERENCE, SORT_OTHER } Sort;

typedef enum TermOp {
  TERM_SYMBOL, // Any value that fits its traits; `number` tells symbols apart.
  TERM_NUMBER, // For float and double, the bits.
  TERM_NULL,
  TERM_STRING, // The interned string `name`.
  TERM_CLASS,  // The Class object of `name`.

  // `number` plus the operands, which are pairs of a NUMBER and what it multiplies.
  TERM_SUM,
  // Associative and commutative, with sorted operands.
  TERM_PRODUCT,
  TERM_AND,
  TERM_OR,
  TERM_XOR,
  TERM_OPERATION, // The instruction `number`, on its operands.
  TERM_COMPARE,   // -1, 0 or 1; `number` if a NaN is among the operands.
  TERM_FUNCTION,  // The pure function `name`.

  TERM_STORE,  // Memory, after a write to `name`: of memory, object, index and value.
  TERM_LOAD,   // `name` in memory, object and index. Operands that play no part are NULL terms.
  TERM_ARRAY,  // An array, which is its first operand, and its length.
  TERM_LENGTH, // Of an array.
  TERM_INSTANCE_OF, // 1 if the operand is an instance of `name`, else 0.
  TERM_INITIALISED, // 1 once `name` is known to be initialised.

  TERM_CHARACTERS, // Text: the literal `name`.
  TERM_TEXT_OF,    // Text: a value of the type with the descriptor letter `number`, written out.
  TERM_JOINED,     // Text: the operands, one after another.

  // Objects that are not allocated yet, as far as events tell. See state.h.
  TERM_UNINITIALISED, // Of the class `name`, from the `new` at `number`.
  TERM_NEW_BUILDER,   // A StringBuilder: its text, and the calls that made it.
  TERM_NEW_STRING,    // With this text.
  TERM_NEW_BOX,       // Of the class `name`, with this value.
} TermOp;

// What is known of a value wherever it occurs.
typedef struct Traits {
  int64_t low, high; // Of an int or long.
  bool is_not_null;
  bool is_exact;    // Unless it is null, its class is `type` itself.
  const char *type; // A class that it is an instance of unless it is null; or NULL.
} Traits;

typedef struct Term Term;
struct Term {
  TermOp op;
  Sort sort;
  int64_t number;
  const char *name; // Interned.
  Traits traits;
  uint32_t count;
  const Term *const *operands;
  uint32_t id, depth; // Set by term_make().
};

typedef struct Terms {
  Arena *arena;
  Table table, names;
  uint32_t symbols;
  bool too_deep;
} Terms;

const char *terms_intern(Terms *terms, const char *name); // Accepts NULL.

// Traits that say nothing, and those of the type at the start of a descriptor.
Traits traits_of_sort(Sort sort);
Traits traits_of_descriptor(Terms *terms, const char *descriptor);
Sort sort_of_descriptor(const char *descriptor);

// Returns the one term equal to `shape`, as it stands. Its operands are copied.
const Term *term_intern(Terms *terms, Term shape);

// The same, simplified. Traits are taken from `shape` only for LOAD and FUNCTION.
const Term *term_make(Terms *terms, Term shape);

#define TERM_OPERANDS(...)                                                                         \
  .operands = (const Term *const[]){__VA_ARGS__},                                                  \
  .count = sizeof((const Term *const[]){__VA_ARGS__}) / sizeof(const Term *)

const Term *term_symbol(Terms *terms, Sort sort, Traits traits);
const Term *term_number(Terms *terms, Sort sort, int64_t number);
const Term *term_null(Terms *terms);
const Term *term_named(Terms *terms, TermOp op, Sort sort, const char *name);

// `term` with other operands, simplified.
const Term *term_rebuild(Terms *terms, const Term *term, const Term *const *operands);

bool term_is_wide(const Term *term); // Takes two slots.
