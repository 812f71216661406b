#include "prove/arithmetic.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// Longer sums and products are not flattened any further.
enum { OPERAND_LIMIT = 32 };

typedef struct Addend {
  const Term *term;
  uint64_t factor;
} Addend;

static bool is_integer(Sort sort) {
  return sort == SORT_INT || sort == SORT_LONG;
}

static bool is_number(const Term *term) {
  return term->op == TERM_NUMBER;
}

static int64_t wrap(Sort sort, uint64_t value) {
  return sort == SORT_INT ? (int32_t)value : (int64_t)value;
}

static int compare_ids(const void *a, const void *b) {
  uint32_t x = (*(const Term *const *)a)->id, y = (*(const Term *const *)b)->id;
  return (x > y) - (x < y);
}

static const Term *sum_of(Terms *terms, const Term *a, int64_t x, const Term *b, int64_t y) {
  Sort sort = a->sort;
  return term_make(
      terms, (Term){TERM_SUM, sort,
                    TERM_OPERANDS(term_number(terms, sort, x), a, term_number(terms, sort, y), b)});
}

static const Term *finish_sum(Terms *terms, Sort sort, uint64_t constant, Addend *addends,
                              size_t count) {
  qsort(addends, count, sizeof *addends, compare_ids);
  const Term **operands = ARENA_ARRAY(terms->arena, const Term *, 2 * count);
  uint32_t kept = 0;
  for (size_t i = 0; i < count; i++) {
    if (i + 1 < count && addends[i + 1].term == addends[i].term) {
      addends[i + 1].factor += addends[i].factor;
    } else if (wrap(sort, addends[i].factor)) {
      operands[kept++] = term_number(terms, sort, wrap(sort, addends[i].factor));
      operands[kept++] = addends[i].term;
    }
  }
  if (!kept)
    return term_number(terms, sort, wrap(sort, constant));
  if (kept == 2 && operands[0]->number == 1 && !wrap(sort, constant))
    return operands[1];
  return term_intern(terms, (Term){TERM_SUM, sort, wrap(sort, constant), NULL, traits_of_sort(sort),
                                   kept, operands, 0, 0});
}

static const Term *simplify_sum(Terms *terms, Term shape) {
  LIST(Addend) addends = {0};
  uint64_t constant = (uint64_t)shape.number;
  for (uint32_t i = 0; i < shape.count; i += 2) {
    uint64_t factor = (uint64_t)shape.operands[i]->number;
    const Term *term = shape.operands[i + 1];
    bool flattens = term->op == TERM_SUM && term->count <= 2 * OPERAND_LIMIT;
    if (flattens || is_number(term))
      constant += factor * (uint64_t)term->number;
    else
      LIST_PUSH(terms->arena, &addends, (Addend){term, factor});
    for (uint32_t j = 0; flattens && j < term->count; j += 2)
      LIST_PUSH(terms->arena, &addends,
                (Addend){term->operands[j + 1], factor * (uint64_t)term->operands[j]->number});
  }
  if (!addends.count)
    return term_number(terms, shape.sort, wrap(shape.sort, constant));
  return finish_sum(terms, shape.sort, constant, addends.items, addends.count);
}

static uint64_t combine(TermOp op, uint64_t a, uint64_t b) {
  return op == TERM_PRODUCT ? a * b : op == TERM_AND ? a & b : op == TERM_OR ? a | b : a ^ b;
}

typedef struct Factors {
  uint64_t constant;
  LIST(const Term *) terms;
} Factors;

static void gather(Terms *terms, TermOp op, const Term *term, Factors *out) {
  bool is_multiple =
      op == TERM_PRODUCT && term->op == TERM_SUM && term->count == 2 && !term->number;
  if (is_number(term))
    out->constant = combine(op, out->constant, (uint64_t)term->number);
  else if (is_multiple || (term->op == op && term->count <= OPERAND_LIMIT))
    for (uint32_t i = 0; i < term->count; i++)
      gather(terms, op, term->operands[i], out);
  else
    LIST_PUSH(terms->arena, &out->terms, term);
}

// x & x and x | x are x, and x ^ x is nothing.
static void drop_repeats(TermOp op, Factors *factors) {
  const Term **items = factors->terms.items;
  size_t kept = 0;
  for (size_t i = 0; i < factors->terms.count; i++)
    if (!kept || items[kept - 1] != items[i])
      items[kept++] = items[i];
    else if (op == TERM_XOR)
      kept--;
  factors->terms.count = kept;
}

static Traits traits_of_bits(TermOp op, Sort sort, const Factors *factors) {
  Traits traits = traits_of_sort(sort);
  bool all_boolean = true;
  LIST_EACH (term, factors->terms) {
    const Traits *each = &(*term)->traits;
    all_boolean &= each->low >= 0 && each->high <= 1;
    if (op == TERM_AND && each->low >= 0 && each->high < traits.high)
      traits = (Traits){.high = each->high};
  }
  return all_boolean ? (Traits){.high = 1} : traits;
}

// A product's constant factor is kept outside it, in a sum.
static const Term *simplify_commutative(Terms *terms, Term shape) {
  TermOp op = shape.op;
  int64_t identity = op == TERM_PRODUCT ? 1 : op == TERM_AND ? -1 : 0;
  Factors factors = {.constant = (uint64_t)identity};
  for (uint32_t i = 0; i < shape.count; i++)
    gather(terms, op, shape.operands[i], &factors);
  const Term *constant = term_number(terms, shape.sort, wrap(shape.sort, factors.constant));
  bool absorbs = (op == TERM_AND && !constant->number) || (op == TERM_OR && constant->number == -1);
  if (op != TERM_PRODUCT && constant->number != identity)
    LIST_PUSH(terms->arena, &factors.terms, constant);
  if (factors.terms.count)
    qsort((void *)factors.terms.items, factors.terms.count, sizeof(const Term *), compare_ids);
  if (op != TERM_PRODUCT)
    drop_repeats(op, &factors);
  if (absorbs || !factors.terms.count)
    return constant;
  shape.operands = factors.terms.items;
  shape.count = (uint32_t)factors.terms.count;
  shape.traits = traits_of_bits(op, shape.sort, &factors);
  const Term *rest = shape.count == 1 ? shape.operands[0] : term_intern(terms, shape);
  return op == TERM_PRODUCT ? sum_of(terms, rest, constant->number, rest, 0) : rest;
}

double arithmetic_real(const Term *number) {
  uint32_t bits = (uint32_t)number->number;
  float single;
  double wide;
  memcpy(&single, &bits, sizeof single);
  memcpy(&wide, &number->number, sizeof wide);
  return number->sort == SORT_FLOAT ? single : wide;
}

static const Term *real_number(Terms *terms, Sort sort, double value) {
  float single = (float)value;
  uint32_t single_bits;
  int64_t bits;
  memcpy(&single_bits, &single, sizeof single);
  memcpy(&bits, &value, sizeof value);
  return term_number(terms, sort, sort == SORT_FLOAT ? single_bits : bits);
}

static const Term *fold_shift(Terms *terms, Opcode opcode, const Term *a, int64_t distance) {
  bool is_int = a->sort == SORT_INT;
  int count = (int)(distance & (is_int ? 31 : 63));
  if (!count)
    return a;
  if (opcode == OP_ISHL || opcode == OP_LSHL)
    return sum_of(terms, a, (int64_t)((uint64_t)1 << count), a, 0);
  if (!is_number(a))
    return count == distance
               ? NULL
               : arithmetic_apply(terms, opcode, a, term_number(terms, SORT_INT, count));
  uint64_t bits = is_int ? (uint32_t)a->number : (uint64_t)a->number;
  bool keeps_sign = opcode == OP_ISHR || opcode == OP_LSHR;
  return term_number(terms, a->sort, keeps_sign ? a->number >> count : (int64_t)(bits >> count));
}

static const Term *fold_division(Terms *terms, Opcode opcode, const Term *a, int64_t divisor) {
  bool is_remainder = opcode == OP_IREM || opcode == OP_LREM;
  if (divisor == 1 || divisor == -1)
    return sum_of(terms, a, is_remainder ? 0 : divisor, a, 0);
  if (!is_number(a) || !divisor)
    return NULL;
  return term_number(terms, a->sort, is_remainder ? a->number % divisor : a->number / divisor);
}

static Traits traits_of_result(Opcode opcode, Sort sort, const Term *a) {
  switch (opcode) {
  case OP_I2L:
    return a->traits;
  case OP_I2B:
    return traits_of_descriptor(NULL, "B");
  case OP_I2C:
    return traits_of_descriptor(NULL, "C");
  case OP_I2S:
    return traits_of_descriptor(NULL, "S");
  default:
    return traits_of_sort(sort);
  }
}

static const Term *fold_conversion(Terms *terms, Opcode opcode, Sort sort, const Term *a) {
  Traits range = traits_of_result(opcode, sort, a);
  if (opcode >= OP_I2B && a->traits.low >= range.low && a->traits.high <= range.high)
    return a;
  if (opcode == OP_L2I && a->op == TERM_OPERATION && a->number == OP_I2L)
    return a->operands[0];
  if (!is_number(a))
    return NULL;
  int64_t value = a->number;
  if (opcode >= OP_I2B)
    return term_number(terms, sort, range.low + ((value - range.low) & (range.high - range.low)));
  if (opcode == OP_I2L || opcode == OP_L2I)
    return term_number(terms, sort, value);
  // Each of these rounds once at most.
  if (opcode == OP_I2F || opcode == OP_I2D || opcode == OP_L2D)
    return real_number(terms, sort, (double)value);
  bool is_resized = (opcode == OP_F2D || opcode == OP_D2F) && !isnan(arithmetic_real(a));
  return is_resized ? real_number(terms, sort, arithmetic_real(a)) : NULL;
}

// A double has enough digits for a float's result to round as if it had been rounded once.
static const Term *fold_real(Terms *terms, Opcode opcode, const Term *a, const Term *b) {
  double x = arithmetic_real(a), y = b ? arithmetic_real(b) : 0;
  double results[] = {x + y, x - y, x * y, x / y, NAN, -x};
  double result = results[(opcode - OP_IADD) / 4];
  return isnan(result) ? NULL : real_number(terms, a->sort, result);
}

static const Term *simplify_operation(Terms *terms, Term shape) {
  Opcode opcode = (Opcode)shape.number;
  const Term *a = shape.operands[0], *b = shape.count > 1 ? shape.operands[1] : NULL,
             *folded = NULL;
  if (opcode >= OP_I2L)
    folded = fold_conversion(terms, opcode, shape.sort, a);
  else if (!is_integer(a->sort))
    folded = is_number(a) && (!b || is_number(b)) ? fold_real(terms, opcode, a, b) : NULL;
  else if (b && is_number(b))
    folded = opcode >= OP_ISHL ? fold_shift(terms, opcode, a, b->number)
                               : fold_division(terms, opcode, a, b->number);
  if (folded)
    return folded;
  bool commutes = opcode == OP_FADD || opcode == OP_DADD || opcode == OP_FMUL || opcode == OP_DMUL;
  const Term *swapped[] = {b, a};
  if (commutes && b && b->id < a->id)
    shape.operands = swapped;
  shape.traits = traits_of_result(opcode, shape.sort, a);
  return term_intern(terms, shape);
}

const Term *arithmetic_simplify(Terms *terms, Term shape) {
  if (shape.op == TERM_SUM)
    return simplify_sum(terms, shape);
  if (shape.op == TERM_OPERATION)
    return simplify_operation(terms, shape);
  if (shape.op != TERM_COMPARE)
    return simplify_commutative(terms, shape);
  shape.traits = (Traits){.low = -1, .high = 1};
  return term_intern(terms, shape);
}

bool arithmetic_is_unary(Opcode opcode) {
  return (opcode >= OP_INEG && opcode <= OP_DNEG) || (opcode >= OP_I2L && opcode <= OP_I2S);
}

static Sort result_sort(Opcode opcode, const Term *a) {
  static const char converted[] = "JFDIFDIJDIJFIII";
  return opcode >= OP_I2L ? sort_of_descriptor(&converted[opcode - OP_I2L]) : a->sort;
}

const Term *arithmetic_apply(Terms *terms, Opcode opcode, const Term *a, const Term *b) {
  static const TermOp bitwise[] = {TERM_AND, TERM_OR, TERM_XOR};
  if (opcode >= OP_LCMP) {
    int if_nan = opcode == OP_FCMPG || opcode == OP_DCMPG ? 1 : -1;
    return term_make(terms, (Term){TERM_COMPARE, SORT_INT, if_nan, TERM_OPERANDS(a, b)});
  }
  switch (opcode) {
  case OP_IADD:
  case OP_LADD:
    return sum_of(terms, a, 1, b, 1);
  case OP_ISUB:
  case OP_LSUB:
    return sum_of(terms, a, 1, b, -1);
  case OP_INEG:
  case OP_LNEG:
    return sum_of(terms, a, -1, a, 0);
  case OP_IMUL:
  case OP_LMUL:
    return term_make(terms, (Term){TERM_PRODUCT, a->sort, TERM_OPERANDS(a, b)});
  default:
    if (opcode >= OP_IAND && opcode <= OP_LXOR)
      return term_make(terms,
                       (Term){bitwise[(opcode - OP_IAND) / 2], a->sort, TERM_OPERANDS(a, b)});
    return term_make(terms, (Term){TERM_OPERATION, result_sort(opcode, a), opcode,
                                   .operands = (const Term *[]){a, b}, .count = b ? 2 : 1});
  }
}

const Term *arithmetic_narrow(Terms *terms, char type, const Term *value) {
  if (type == 'Z' && (value->traits.low < 0 || value->traits.high > 1))
    return arithmetic_apply(terms, OP_IAND, value, term_number(terms, SORT_INT, 1));
  if (type == 'B' || type == 'C' || type == 'S')
    return arithmetic_apply(terms,
                            type == 'B'   ? OP_I2B
                            : type == 'C' ? OP_I2C
                                          : OP_I2S,
                            value, NULL);
  return value;
}
