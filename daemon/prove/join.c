#include "prove/join.h"

// A term of the known state as the next state has it, and as the result does.
typedef struct Image {
  const Term *next, *joined;
} Image;

typedef struct Joining {
  World *world;
  const Facts *known_facts, *next_facts;
  Table pairs;  // The ids of two terms to what they are joined to.
  Table images; // The id of a known term to its first Image.
  bool is_wider;
} Joining;

static bool has_range(Traits traits, Traits inner) {
  return traits.low <= inner.low && inner.high <= traits.high;
}

// Null is of every type.
static bool has_type(Traits traits, const Term *term) {
  return !traits.type || term->op == TERM_NULL ||
         (traits.type == term->traits.type && (!traits.is_exact || term->traits.is_exact));
}

static bool fits(const Joining *joining, const Term *symbol, const Term *next) {
  Traits traits = facts_traits(joining->next_facts, next);
  bool is_integer = symbol->sort == SORT_INT || symbol->sort == SORT_LONG;
  return (!is_integer || has_range(symbol->traits, traits)) && has_type(symbol->traits, next) &&
         (!symbol->traits.is_not_null || traits.is_not_null);
}

// A range only widens to one that some type has, so that widening ends soon.
static Traits common_traits(const Joining *joining, const Term *known, const Term *next) {
  Traits a = facts_traits(joining->known_facts, known), b = facts_traits(joining->next_facts, next);
  Traits traits = traits_of_sort(known->sort), boolean = {.high = 1};
  if (known->sort == SORT_REFERENCE) {
    const Term *typed = known->op == TERM_NULL ? next : known,
               *other = typed == known ? next : known;
    traits.is_not_null = a.is_not_null && b.is_not_null;
    traits.type = other->op == TERM_NULL || a.type == b.type ? typed->traits.type : NULL;
    traits.is_exact = traits.type && typed->traits.is_exact && has_type(typed->traits, other);
  } else if (known->sort == SORT_INT && has_range(boolean, known->traits) &&
             has_range(boolean, b)) {
    traits = boolean;
  } else if (known->sort == SORT_INT && known->op != TERM_NUMBER && has_range(known->traits, b)) {
    traits = known->traits;
  }
  return traits;
}

static bool have_one_shape(const Term *a, const Term *b) {
  if (a->op != b->op || a->sort != b->sort || a->number != b->number || a->name != b->name ||
      a->count != b->count || a->op == TERM_SYMBOL)
    return false;
  // A sum's factors must stay numbers.
  for (uint32_t i = 0; a->op == TERM_SUM && i < a->count; i += 2)
    if (a->operands[i] != b->operands[i])
      return false;
  return (a->op != TERM_LOAD && a->op != TERM_FUNCTION) ||
         (a->traits.type == b->traits.type && a->traits.is_exact == b->traits.is_exact &&
          a->traits.low == b->traits.low && a->traits.high == b->traits.high &&
          (a->operands[0]->op == TERM_NULL) == (b->operands[0]->op == TERM_NULL));
}

static Image *image_of(const Joining *joining, const Term *known) {
  const TableEntry *entry =
      table_find(&joining->images, (Bytes){(const uint8_t *)&known->id, sizeof known->id});
  return entry ? entry->value : NULL;
}

static const Term *join_terms(Joining *joining, const Term *known, const Term *next);

static const Term *join_new_pair(Joining *joining, const Term *known, const Term *next) {
  Terms *terms = joining->world->terms;
  if (have_one_shape(known, next)) {
    const Term **operands = ARENA_ARRAY(terms->arena, const Term *, known->count);
    for (uint32_t i = 0; i < known->count; i++)
      operands[i] = join_terms(joining, known->operands[i], next->operands[i]);
    return term_rebuild(terms, known, operands);
  }
  // A symbol can stand for any one value that fits it.
  joining->is_wider |=
      known->op != TERM_SYMBOL || image_of(joining, known) || !fits(joining, known, next);
  return known == next ? known
                       : term_symbol(terms, known->sort, common_traits(joining, known, next));
}

static const Term *join_terms(Joining *joining, const Term *known, const Term *next) {
  if (!known || !next)
    return NULL;
  Arena *arena = joining->world->terms->arena;
  uint32_t ids[] = {known->id, next->id};
  Bytes key = {(const uint8_t *)ids, sizeof ids};
  const TableEntry *done = table_find(&joining->pairs, key);
  if (done)
    return done->value;
  const Term *joined = join_new_pair(joining, known, next);
  table_enter(arena, &joining->pairs, key)->value = (void *)joined;
  TableEntry *image = table_enter(arena, &joining->images, (Bytes){key.data, sizeof known->id});
  if (!image->value)
    image->value = arena_copy(arena, &(Image){next, joined}, sizeof(Image));
  return joined;
}

// The image has NULL terms if the term has a symbol that the state no longer holds.
static Image translate(Joining *joining, const Term *known) {
  Terms *terms = joining->world->terms;
  if (!known->count && known->op != TERM_SYMBOL)
    return (Image){known, known};
  const Image *found = image_of(joining, known);
  if (found || !known->count)
    return found ? *found : (Image){0};
  const Term **next = ARENA_ARRAY(terms->arena, const Term *, known->count);
  const Term **joined = ARENA_ARRAY(terms->arena, const Term *, known->count);
  uint32_t count = 0;
  for (; count < known->count; count++) {
    Image operand = translate(joining, known->operands[count]);
    next[count] = operand.next;
    joined[count] = operand.joined;
    if (!operand.next)
      break;
  }
  Image image = {0};
  if (count == known->count)
    image = (Image){term_rebuild(terms, known, next), term_rebuild(terms, known, joined)};
  table_enter(terms->arena, &joining->images,
              (Bytes){(const uint8_t *)&known->id, sizeof known->id})
      ->value = arena_copy(terms->arena, &image, sizeof image);
  return image;
}

static const Facts *join_facts(Joining *joining) {
  World *world = joining->world;
  const Facts *joined = NULL;
  for (const Facts *fact = joining->known_facts; fact; fact = fact->rest) {
    Condition known = fact->condition;
    Image a = translate(joining, known.a), b = translate(joining, known.b);
    if (a.next && b.next) {
      Relations next = facts_relations(world, joining->next_facts, a.next, b.next);
      joining->is_wider |= (next & ~known.relations) != 0;
      joined = facts_assume(world, joined, (Condition){a.joined, b.joined, known.relations | next});
      continue;
    }
    // A fact about a value that is gone tells something only by making it equal to one that is not.
    const Term *kept = a.next ? known.a : b.next ? known.b : NULL;
    joining->is_wider |= kept && (kept->count || kept->op == TERM_SYMBOL) &&
                         facts_relations(world, joining->known_facts, known.a, known.b) == EQUAL;
  }
  return joined;
}

static void join_thread(Joining *joining, const Thread *known, Thread *next) {
  next->thrown = join_terms(joining, known->thrown, next->thrown);
  for (uint32_t depth = 0; depth < next->depth; depth++) {
    const Frame *before = &known->frames[depth];
    Frame *frame = &next->frames[depth];
    frame->lock = join_terms(joining, before->lock, frame->lock);
    for (uint32_t i = 0; i < frame->body->code->max_locals; i++)
      frame->locals[i] = join_terms(joining, before->locals[i], frame->locals[i]);
    for (uint32_t i = 0; i < frame->height; i++)
      frame->stack[i] = join_terms(joining, before->stack[i], frame->stack[i]);
  }
}

State *join(World *world, const State *known, const State *next) {
  Joining joining = {.world = world, .known_facts = known->facts, .next_facts = next->facts};
  State *joined = state_copy(next, world->terms->arena);
  for (Side side = 0; side < SIDE_COUNT; side++)
    join_thread(&joining, &known->sides[side], &joined->sides[side]);
  joined->memory = join_terms(&joining, known->memory, next->memory);
  joined->facts = join_facts(&joining);
  return joining.is_wider ? joined : NULL;
}
