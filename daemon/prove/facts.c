#include "prove/facts.h"

#include <math.h>

#include "prove/arithmetic.h"

// How far into a term the facts are substituted.
enum { REWRITE_DEPTH = 5 };

static bool is_integer(const Term *term) {
  return term->sort == SORT_INT || term->sort == SORT_LONG;
}

static bool is_constant(const Term *term) {
  return term->op == TERM_NUMBER || term->op == TERM_NULL || term->op == TERM_STRING ||
         term->op == TERM_CLASS;
}

static Relations mirrored(Relations relations) {
  return (relations & (EQUAL | UNORDERED)) | (relations & LESS ? GREATER : 0) |
         (relations & GREATER ? LESS : 0);
}

static Relations compare_numbers(int64_t a, int64_t b) {
  return a < b ? LESS : a > b ? GREATER : EQUAL;
}

Condition condition_negated(Condition condition) {
  return (Condition){condition.a, condition.b, ANY_RELATION & ~condition.relations};
}

Condition condition_is_null(Terms *terms, const Term *reference) {
  return (Condition){reference, term_null(terms), EQUAL};
}

Condition condition_is_true(Terms *terms, const Term *number) {
  return (Condition){number, term_number(terms, SORT_INT, 0), LESS | GREATER};
}

// Puts a constant second, and looks through the result of lcmp, fcmp and dcmp.
static Condition normalised(Condition condition) {
  if (is_constant(condition.a) && !is_constant(condition.b))
    condition = (Condition){condition.b, condition.a, mirrored(condition.relations)};
  const Term *compared = condition.a;
  if (compared->op != TERM_COMPARE || condition.b->op != TERM_NUMBER)
    return condition;
  const int64_t results[] = {-1, 0, 1, compared->number};
  Relations relations = 0;
  for (unsigned i = 0; i < COUNT_OF(results); i++)
    if (condition.relations & compare_numbers(results[i], condition.b->number))
      relations |= 1U << i;
  return normalised((Condition){compared->operands[0], compared->operands[1], relations});
}

// Returns whether the range shrank.
static bool narrow(Traits *range, Relations relations, int64_t bound) {
  Traits before = *range;
  if (!(relations & LESS) && range->low < bound)
    range->low = bound;
  if (!(relations & GREATER) && range->high > bound)
    range->high = bound;
  if (!(relations & EQUAL) && range->low == bound && range->low < range->high)
    range->low++;
  if (!(relations & EQUAL) && range->high == bound && range->low < range->high)
    range->high--;
  return range->low != before.low || range->high != before.high;
}

Traits facts_traits(const Facts *facts, const Term *term) {
  Traits traits = term->traits;
  for (bool shrank = !is_constant(term); shrank;) {
    shrank = false;
    for (const Facts *fact = facts; fact; fact = fact->rest) {
      Condition known = fact->condition;
      if (known.a == term && is_integer(term) && known.b->op == TERM_NUMBER)
        shrank |= narrow(&traits, known.relations, known.b->number);
      if (known.a == term && known.b->op == TERM_NULL && !(known.relations & EQUAL))
        traits.is_not_null = true;
      if (known.a->op == TERM_INSTANCE_OF && known.a->operands[0] == term &&
          known.b->op == TERM_NUMBER && !known.b->number && !(known.relations & EQUAL))
        traits.is_not_null = true;
    }
  }
  return traits;
}

static Relations stated(const Facts *facts, const Term *a, const Term *b) {
  Relations relations = ANY_RELATION;
  for (; facts; facts = facts->rest) {
    if (facts->condition.a == a && facts->condition.b == b)
      relations &= facts->condition.relations;
    if (facts->condition.a == b && facts->condition.b == a)
      relations &= mirrored(facts->condition.relations);
  }
  return relations;
}

static Answer is_instance(World *world, const Facts *facts, const Term *object, const char *type) {
  Traits traits = facts_traits(facts, object);
  if (object->op == TERM_NULL || stated(facts, object, term_null(world->terms)) == EQUAL)
    return NO;
  Answer declared = traits.type ? world_is_subtype(world, traits.type, type) : UNKNOWN;
  if (declared == YES && traits.is_not_null)
    return YES;
  if (declared == NO && (traits.is_exact || world_are_disjoint(world, traits.type, type)))
    return NO;
  for (; facts; facts = facts->rest) {
    Condition known = facts->condition;
    if (known.a->op != TERM_INSTANCE_OF || known.a->operands[0] != object ||
        known.b->op != TERM_NUMBER || known.b->number)
      continue;
    if (!(known.relations & EQUAL) && world_is_subtype(world, known.a->name, type) == YES)
      return YES;
    if (!(known.relations & EQUAL) && world_are_disjoint(world, known.a->name, type))
      return NO;
    if (!(known.relations & GREATER) && world_is_subtype(world, type, known.a->name) == YES)
      return NO;
  }
  return UNKNOWN;
}

static Traits range_of(World *world, const Facts *facts, const Term *term) {
  Answer instance = term->op == TERM_INSTANCE_OF
                        ? is_instance(world, facts, term->operands[0], term->name)
                        : UNKNOWN;
  return instance == UNKNOWN ? facts_traits(facts, term)
                             : (Traits){.low = instance == YES, .high = instance == YES};
}

static Relations of_integers(World *world, const Facts *facts, const Term *a, const Term *b) {
  if (a == b)
    return EQUAL;
  Traits x = range_of(world, facts, a), y = range_of(world, facts, b);
  return (x.low < y.high ? LESS : 0) | (x.high > y.low ? GREATER : 0) |
         (x.low <= y.high && y.low <= x.high ? EQUAL : 0);
}

static Relations of_reals(const Term *a, const Term *b) {
  if (a->op != TERM_NUMBER || b->op != TERM_NUMBER)
    return a == b ? EQUAL | UNORDERED : ANY_RELATION;
  double x = arithmetic_real(a), y = arithmetic_real(b);
  return x < y ? LESS : x > y ? GREATER : isunordered(x, y) ? UNORDERED : EQUAL;
}

static Relations of_references(const Facts *facts, const Term *a, const Term *b) {
  if (a == b)
    return EQUAL;
  bool differ = (is_constant(a) && is_constant(b)) ||
                (b->op == TERM_NULL && facts_traits(facts, a).is_not_null) ||
                (a->op == TERM_NULL && facts_traits(facts, b).is_not_null);
  return differ ? UNORDERED : EQUAL | UNORDERED;
}

Relations facts_relations(World *world, const Facts *facts, const Term *a, const Term *b) {
  Relations relations = stated(facts, a, b);
  if (is_integer(a))
    return relations & of_integers(world, facts, a, b);
  if (a->sort == SORT_FLOAT || a->sort == SORT_DOUBLE)
    return relations & of_reals(a, b);
  return relations & of_references(facts, a, b);
}

// The constant or the older term that the facts make equal to this one, or the term itself. Equal
// floats may differ in their bits.
static const Term *representative(World *world, const Facts *facts, const Term *term) {
  if (is_constant(term) || !(is_integer(term) || term->sort == SORT_REFERENCE))
    return term;
  Traits range = range_of(world, facts, term);
  if (is_integer(term) && range.low == range.high)
    return term_number(world->terms, term->sort, range.low);
  for (const Facts *fact = facts; fact; fact = fact->rest) {
    const Term *a = fact->condition.a, *b = fact->condition.b, *other = a == term ? b : a;
    if ((a == term || b == term) && (is_constant(other) || other->id < term->id) &&
        facts_relations(world, facts, a, b) == EQUAL)
      return other;
  }
  return term;
}

static const Term *rewritten(World *world, const Facts *facts, const Term *term, int depth) {
  const Term *simpler = representative(world, facts, term);
  if (simpler != term || !depth || !term->count)
    return simpler;
  const Term **operands = ARENA_ARRAY(world->terms->arena, const Term *, term->count);
  for (uint32_t i = 0; i < term->count; i++)
    operands[i] = rewritten(world, facts, term->operands[i], depth - 1);
  return representative(world, facts, term_rebuild(world->terms, term, operands));
}

static Answer decide_as_it_stands(World *world, const Facts *facts, Condition condition) {
  condition = normalised(condition);
  Relations open = facts_relations(world, facts, condition.a, condition.b);
  if (!(open & condition.relations))
    return NO;
  return open & ~condition.relations ? UNKNOWN : YES;
}

Answer facts_decide(World *world, const Facts *facts, Condition condition) {
  Answer answer = decide_as_it_stands(world, facts, condition);
  if (answer != UNKNOWN || !facts || !is_integer(condition.a))
    return answer;
  Condition simpler = {rewritten(world, facts, condition.a, 2),
                       rewritten(world, facts, condition.b, 2), condition.relations};
  return decide_as_it_stands(world, facts, simpler);
}

const Facts *facts_assume(World *world, const Facts *facts, Condition condition) {
  condition = normalised(condition);
  Relations open = facts_relations(world, facts, condition.a, condition.b);
  if (!(open & ~condition.relations))
    return facts;
  condition.relations &= open;
  return arena_copy(world->terms->arena, &(Facts){condition, facts}, sizeof(Facts));
}

bool facts_same(World *world, const Facts *facts, const Term *a, const Term *b) {
  if (a == b || a->sort != b->sort)
    return a == b;
  return rewritten(world, facts, a, REWRITE_DEPTH) == rewritten(world, facts, b, REWRITE_DEPTH);
}
