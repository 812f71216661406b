#include "support/traces.h"

#include "base/text.h"
#include "graph/recording.h"
#include "support/mutate.h"

enum { CODE_END = 200 };

typedef struct Invention {
  Winnow__Fact__Kind kind;
  Winnow__Fact__Facet facet;
  const char *name, *member;
} Invention;

static const Invention FACTS[] = {
    {FACT(LIBRARY_CALL), 0, "", ""},
    {FACT(FILL), 0, "shop/Rates", "CACHE"},
    {FACT(FILL), 0, "shop/Rates", "base"},
    {FACT(FILL), 0, "", "/rates.csv"},
    {FACT(STATE_READ), 0, "", "/rates.csv"},
    {FACT(FIELD_READ), 0, "shop/Rates", "only"},
    {FACT(FIELD_WRITE), FACET(FIELDS), "shop/Item", "cents"},
    {FACT(USE), 0, "shop/Rates", ""},
    {FACT(HOLD), 0, "shop/Book", ""},
    {FACT(INSTANCE), 0, "shop/Item", ""},
    {FACT(LOOK), FACET(METHODS), "shop/Book", ""},
    {FACT(LOOK), FACET(FIELDS), "shop/Item", "cents"},
    {FACT(LOOK), FACET(ANNOTATIONS), "shop/Book", ""},
    {FACT(LOOKUP), 0, "shop/Pen", ""},
    {FACT(FRAME), 0, "shop/CartTest", "helper"},
    {FACT(OPAQUE), 0, "shop/Item", ""},
    {FACT(FILE_KIND), 0, "/target/classes/shop", ""},
    {FACT(FILE_SIZE), 0, "rates.csv", ""},
    {FACT(FILE_CONTENT), 0, "/rates.csv", ""},
    {FACT(VARIABLE), 0, "REGION", ""},
    {FACT(PROPERTY), 0, "user.name", ""},
    {FACT(ALL_VARIABLES), 0, "", ""},
    {FACT(ALL_PROPERTIES), 0, "", ""},
    {FACT(PROCESS), 0, "git", ""},
    {FACT(CONNECTION), 0, "localhost:1", ""},
};

static Winnow__Fact *add_fact(Winnow__TraceChunk *chunk, Winnow__Fact__Kind kind, size_t method,
                              Arena *arena) {
  Winnow__Fact *fact = MESSAGE_NEW(arena, fact);
  fact->kind = kind;
  fact->method = (uint32_t)method;
  MESSAGE_PUSH(arena, chunk, facts, fact);
  return fact;
}

// It is called by the one before it.
static void add_method(Winnow__TraceChunk *chunk, const Member *member, Arena *arena) {
  Winnow__Method *method = MESSAGE_NEW(arena, method);
  method->owner = (char *)member->owner->name;
  method->name = (char *)member->name;
  method->descriptor = (char *)member->descriptor;
  MESSAGE_PUSH(arena, chunk, methods, method);
  Winnow__Fact *call = add_fact(chunk, FACT(CALL), chunk->n_methods - 1, arena);
  call->callee = (uint32_t)chunk->n_methods;
  call->name = text_equal(method->owner, "shop/Item") ? "shop/Book" : "";
  Winnow__Fact *block = add_fact(chunk, FACT(BLOCK), chunk->n_methods, arena);
  MESSAGE_PUSH(arena, block, ranges, 0);
  MESSAGE_PUSH(arena, block, ranges, CODE_END);
}

static void add_code(Winnow__TraceChunk *chunk, Program *program, Program *other, Arena *arena) {
  TABLE_EACH (entry, program->entries) {
    const Class *class = program_class(program, (const char *)entry->key.data);
    const Class *twin = program_class(other, class->name);
    LIST_EACH (method, class->methods)
      if (method->code && twin && class_method(twin, method->name, method->descriptor))
        add_method(chunk, method, arena);
  }
}

static void add_span(Winnow__TraceChunk *chunk, uint32_t id, Winnow__Span__Kind kind,
                     const char *name, size_t first_fact, size_t end, Arena *arena) {
  Winnow__Span *span = MESSAGE_NEW(arena, span);
  span->id = id;
  span->kind = kind;
  span->name = (char *)name;
  Bitset facts = {0};
  for (size_t i = first_fact; i < end; i++)
    bitset_add(arena, &facts, (uint32_t)i);
  span->facts = field_of_bytes(arena, runs_encode(&facts, arena));
  MESSAGE_PUSH(arena, chunk, spans, span);
}

static void add_test(Winnow__TraceChunk *chunk, uint32_t id, const char *name, size_t first_fact,
                     size_t end, Arena *arena) {
  add_span(chunk, id, SPAN(TEST), name, first_fact, end, arena);
  Winnow__TestResult *result = MESSAGE_NEW(arena, test_result);
  result->test = MESSAGE_NEW(arena, test);
  result->test->name = (char *)name;
  MESSAGE_PUSH(arena, result->test, classes, "shop/CartTest");
  result->outcome = OUTCOME(PASSED);
  MESSAGE_PUSH(arena, result, spans, id);
  MESSAGE_PUSH(arena, result, spans, 1);
  MESSAGE_PUSH(arena, chunk, results, result);
}

Bytes traces_invent(Program *program, Program *other, Arena *arena) {
  Winnow__TraceChunk *first = MESSAGE_NEW(arena, trace_chunk);
  add_code(first, program, other, arena);
  size_t code = first->n_facts;
  for (size_t i = 0; i < COUNT_OF(FACTS); i++) {
    Winnow__Fact *fact = add_fact(first, FACTS[i].kind, first->n_methods - i % 8, arena);
    fact->name = (char *)FACTS[i].name;
    fact->member = (char *)FACTS[i].member;
    fact->facet = FACTS[i].facet;
    if (fact->kind == FACT(FILL))
      MESSAGE_PUSH(arena, fact, holders, "shop/Book");
    if (fact->facet == FACET(ANNOTATIONS))
      MESSAGE_PUSH(arena, first, looks, (uint32_t)(code + i));
  }
  add_span(first, 0, SPAN(JVM), "", 0, 0, arena);
  add_span(first, 1, SPAN(SET_UP), "shop/CartTest", code, code + 1, arena);
  add_span(first, 2, SPAN(INITIALISER), "shop/Rates", code - 4, code, arena);
  add_span(first, 3, SPAN(CACHED), "context", 0, 2, arena);
  add_span(first, 4, SPAN(LIBRARY), "", code + 19, code + 21, arena);
  add_test(first, 5, "shop.CartTest#total", 0, code + 8, arena);
  MESSAGE_PUSH(arena, first->spans[5], includes, 3);
  Winnow__TraceChunk *second = MESSAGE_NEW(arena, trace_chunk);
  add_test(second, 6, "shop.CartTest#fee", code / 2, code, arena);
  add_test(second, 7, "shop.CartTest#inputs", code + 4, first->n_facts, arena);
  add_test(second, 8, "shop.CartTest#quiet", 2, 4, arena);
  Buffer stream = {.arena = arena};
  frames_add(&stream, first);
  frames_add(&stream, second);
  return buffer_bytes(&stream);
}

TextList traces_words(Program *program, Arena *arena) {
  Table seen = {0};
  TABLE_EACH (entry, program->entries) {
    const Class *class = program_class(program, (const char *)entry->key.data);
    table_add(arena, &seen, class->name);
    LIST_EACH (field, class->fields)
      table_add(arena, &seen, field->name);
    LIST_EACH (method, class->methods)
      table_add(arena, &seen, method->name);
  }
  TextList words = {0};
  TABLE_EACH (word, seen)
    LIST_PUSH(arena, &words, (const char *)word->key.data);
  LIST_PUSH(arena, &words, "shop.Rates.only");
  LIST_PUSH(arena, &words, "java/lang/Object");
  return words;
}
