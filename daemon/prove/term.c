#include "prove/term.h"

#include <string.h>

#include "base/digest.h"
#include "base/text.h"
#include "prove/arithmetic.h"
#include "prove/heap.h"

const char *terms_intern(Terms *terms, const char *name) {
  if (!name)
    return NULL;
  return (const char *)table_enter(terms->arena, &terms->names, bytes_of_text(name))->key.data;
}

Sort sort_of_descriptor(const char *descriptor) {
  switch (*descriptor) {
  case 'J':
    return SORT_LONG;
  case 'F':
    return SORT_FLOAT;
  case 'D':
    return SORT_DOUBLE;
  case 'L':
  case '[':
    return SORT_REFERENCE;
  default:
    return SORT_INT;
  }
}

Traits traits_of_sort(Sort sort) {
  return sort == SORT_INT ? (Traits){.low = INT32_MIN, .high = INT32_MAX}
                          : (Traits){.low = INT64_MIN, .high = INT64_MAX};
}

Traits traits_of_descriptor(Terms *terms, const char *descriptor) {
  Traits traits = traits_of_sort(sort_of_descriptor(descriptor));
  size_t dimensions = strspn(descriptor, "[");
  size_t length = descriptor[dimensions] == 'L' ? strcspn(descriptor, ";") + 1 : dimensions + 1;
  switch (*descriptor) {
  case 'Z':
    return (Traits){.high = 1};
  case 'B':
    return (Traits){.low = INT8_MIN, .high = INT8_MAX};
  case 'C':
    return (Traits){.high = UINT16_MAX};
  case 'S':
    return (Traits){.low = INT16_MIN, .high = INT16_MAX};
  case 'L':
    traits.type = terms_intern(terms, text_slice(terms->arena, descriptor + 1, length - 2));
    return traits;
  case '[':
    traits.type = terms_intern(terms, text_slice(terms->arena, descriptor, length));
    return traits;
  default:
    return traits;
  }
}

const Term *term_intern(Terms *terms, Term shape) {
  uint64_t small[16], *key = small;
  size_t words = shape.count + 6;
  if (words > COUNT_OF(small))
    key = ARENA_ARRAY(terms->arena, uint64_t, words);
  key[0] = shape.op << 8 | shape.sort << 2 | shape.traits.is_not_null << 1 | shape.traits.is_exact;
  key[1] = (uint64_t)shape.number;
  key[2] = (uintptr_t)shape.name;
  key[3] = (uintptr_t)shape.traits.type;
  key[4] = (uint64_t)shape.traits.low;
  key[5] = (uint64_t)shape.traits.high;
  shape.depth = 0;
  for (uint32_t i = 0; i < shape.count; i++) {
    key[6 + i] = shape.operands[i]->id;
    shape.depth =
        shape.depth > shape.operands[i]->depth ? shape.depth : shape.operands[i]->depth + 1;
  }
  TableEntry *slot =
      table_enter(terms->arena, &terms->table, (Bytes){(uint8_t *)key, words * sizeof *key});
  if (!slot->value) {
    shape.id = (uint32_t)terms->table.entries.count;
    shape.operands = arena_copy(terms->arena, shape.operands, shape.count * sizeof(const Term *));
    terms->too_deep |= shape.depth > TERM_DEPTH_LIMIT;
    slot->value = arena_copy(terms->arena, &shape, sizeof shape);
  }
  return slot->value;
}

const Term *term_make(Terms *terms, Term shape) {
  if (shape.op != TERM_LOAD && shape.op != TERM_FUNCTION)
    shape.traits = traits_of_sort(shape.sort);
  switch (shape.op) {
  case TERM_SUM:
  case TERM_PRODUCT:
  case TERM_AND:
  case TERM_OR:
  case TERM_XOR:
  case TERM_OPERATION:
  case TERM_COMPARE:
    return arithmetic_simplify(terms, shape);
  case TERM_NUMBER:
    shape.number = shape.sort == SORT_INT ? (int32_t)shape.number : shape.number;
    shape.traits.low = shape.traits.high = shape.number;
    return term_intern(terms, shape);
  default:
    return heap_simplify(terms, shape);
  }
}

const Term *term_symbol(Terms *terms, Sort sort, Traits traits) {
  return term_intern(terms, (Term){TERM_SYMBOL, sort, ++terms->symbols, .traits = traits});
}

const Term *term_number(Terms *terms, Sort sort, int64_t number) {
  return term_make(terms, (Term){.op = TERM_NUMBER, .sort = sort, .number = number});
}

const Term *term_null(Terms *terms) {
  return term_make(terms, (Term){.op = TERM_NULL, .sort = SORT_REFERENCE});
}

const Term *term_named(Terms *terms, TermOp op, Sort sort, const char *name) {
  return term_make(terms, (Term){.op = op, .sort = sort, .name = terms_intern(terms, name)});
}

const Term *term_rebuild(Terms *terms, const Term *term, const Term *const *operands) {
  if (!term->count || memcmp(term->operands, operands, term->count * sizeof(const Term *)) == 0)
    return term;
  Term shape = *term;
  shape.operands = operands;
  return term_make(terms, shape);
}

bool term_is_wide(const Term *term) {
  return term->sort == SORT_LONG || term->sort == SORT_DOUBLE;
}
