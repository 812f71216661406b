#include "tracer.h"

#include "base/message.h"
#include "base/table.h"
#include "base/text.h"
#include "bytecode.h"
#include "graph/recording.h"

// A class's methods beyond its slots. Its tests come last.
enum { CONSTRUCTOR = SLOTS, INITIALISER, APPLY, FIRST_TEST };

enum { ENTRY_BLOCK = BRANCH_COUNT, PROPERTIES_READ = 60, TEST_MICROS = 20000 };

struct Tracer {
  const Checkout *checkout;
  const Model *model;
  Arena *arena;
  Table methods, facts; // Numbered in the order in which they first happen.
  Bitset loaded;
  uint32_t span_count;

  Winnow__TraceChunk *chunk;
  Arena *chunk_arena;
};

typedef struct Frame {
  Bitset *span;
  uint32_t method;
} Frame;

Tracer *tracer_new(const Checkout *checkout, Arena *arena) {
  Tracer tracer = {.checkout = checkout, .model = checkout->model, .arena = arena};
  return arena_copy(arena, &tracer, sizeof tracer);
}

Winnow__Test *tracer_describe(const Model *model, uint32_t test, Arena *arena) {
  Winnow__Test *described = MESSAGE_NEW(arena, test);
  described->name = (char *)model_test_name(model, test, arena);
  Digest shape = digest_of(bytes_of_text(described->name));
  described->shape = field_of_bytes(arena, (Bytes){shape.bytes, sizeof(uint64_t)});
  MESSAGE_PUSH(arena, described, classes, (char *)model->names[model_class_of_test(model, test)]);
  return described;
}

static const char *name_of(uint32_t member, Arena *arena) {
  static const char *const others[] = {"<init>", "<clinit>", "apply"};
  if (member >= FIRST_TEST)
    return model_test_method(member - FIRST_TEST, arena);
  return member < SLOTS ? model_slot_name(member) : others[member - SLOTS];
}

static uint32_t number_method(Tracer *tracer, uint32_t class, uint32_t member) {
  const uint32_t key[] = {class, member};
  size_t count = tracer->methods.entries.count;
  uint32_t number = table_number(tracer->arena, &tracer->methods, (Bytes){(void *)key, sizeof key});
  if (number == count) {
    Winnow__Method *method = MESSAGE_NEW(tracer->chunk_arena, method);
    method->owner = (char *)tracer->model->names[class];
    method->name = (char *)name_of(member, tracer->chunk_arena);
    method->descriptor = member < SLOTS || member == APPLY ? "(I)I" : "()V";
    MESSAGE_PUSH(tracer->chunk_arena, tracer->chunk, methods, method);
  }
  return number + 1;
}

// Adds a fact to the frame's span. Gives its message, to be filled in, only if it is a new one.
static Winnow__Fact *note(Tracer *tracer, Frame frame, Winnow__Fact__Kind kind, uint32_t first,
                          uint32_t second) {
  const uint32_t key[] = {kind, frame.method, first, second};
  size_t count = tracer->facts.entries.count;
  uint32_t number = table_number(tracer->arena, &tracer->facts, (Bytes){(void *)key, sizeof key});
  if (frame.span)
    bitset_add(tracer->chunk_arena, frame.span, number);
  if (number < count)
    return NULL;
  Winnow__Fact *fact = MESSAGE_NEW(tracer->chunk_arena, fact);
  fact->kind = kind;
  fact->method = frame.method;
  MESSAGE_PUSH(tracer->chunk_arena, tracer->chunk, facts, fact);
  return fact;
}

static void note_block(Tracer *tracer, Frame frame, uint32_t block, uint32_t start, uint32_t end) {
  Winnow__Fact *fact = note(tracer, frame, FACT(BLOCK), block, 0);
  if (fact) {
    MESSAGE_PUSH(tracer->chunk_arena, fact, ranges, start);
    MESSAGE_PUSH(tracer->chunk_arena, fact, ranges, end);
  }
}

// `receiver` is a class's number plus one, or 0 for none.
static Frame enter(Tracer *tracer, Frame caller, uint32_t class, uint32_t member,
                   uint32_t receiver) {
  Frame frame = {caller.span, number_method(tracer, class, member)};
  Winnow__Fact *call = note(tracer, caller, FACT(CALL), frame.method, receiver);
  if (call) {
    call->callee = frame.method;
    call->name = receiver ? (char *)tracer->model->names[receiver - 1] : "";
  }
  const Method *method = member < SLOTS ? &tracer->model->methods[class * SLOTS + member] : NULL;
  note_block(tracer, frame, ENTRY_BLOCK, 0,
             method ? method->branches[BRANCH_RARE].start : STRAIGHT_CODE_END);
  return frame;
}

static Winnow__Span *begin_span(Tracer *tracer, Winnow__Span__Kind kind, const char *name) {
  Winnow__Span *span = MESSAGE_NEW(tracer->chunk_arena, span);
  span->id = tracer->span_count++;
  span->kind = kind;
  span->name = (char *)name;
  MESSAGE_PUSH(tracer->chunk_arena, tracer->chunk, spans, span);
  return span;
}

static void end_span(Tracer *tracer, Winnow__Span *span, const Bitset *facts) {
  span->facts = field_of_bytes(tracer->chunk_arena, runs_encode(facts, tracer->chunk_arena));
}

static void load(Tracer *tracer, uint32_t class) {
  if (!bitset_add(tracer->arena, &tracer->loaded, class))
    return;
  Winnow__LoadedClass *loaded = MESSAGE_NEW(tracer->chunk_arena, loaded_class);
  loaded->name = (char *)tracer->model->names[class];
  loaded->digest =
      field_of_bytes(tracer->chunk_arena, digest_bytes(&tracer->checkout->digests[class]));
  MESSAGE_PUSH(tracer->chunk_arena, tracer->chunk, loaded, loaded);
  if (!model_has_initialiser(tracer->model, class))
    return;
  Bitset facts = {0};
  Winnow__Span *span = begin_span(tracer, SPAN(INITIALISER), loaded->name);
  enter(tracer, (Frame){&facts, 0}, class, INITIALISER, 0);
  end_span(tracer, span, &facts);
}

static void construct(Tracer *tracer, Frame caller, uint32_t class) {
  load(tracer, class);
  Frame frame = enter(tracer, caller, class, CONSTRUCTOR, 0);
  if (model_role(tracer->model, class) == ROLE_HEIR)
    construct(tracer, frame, model_base_of(class));
}

static void run_calls(Tracer *tracer, Frame caller, const Branch *from, uint32_t argument) {
  for (unsigned i = 0; i < from->call_count; i++) {
    Call call = from->calls[i];
    uint32_t class = call.method / SLOTS, slot = call.method % SLOTS;
    uint32_t receiver = model_role(tracer->model, class) == ROLE_UTILITY ? 0 : class + 1;
    load(tracer, class);
    if (receiver)
      construct(tracer, caller, class);
    Frame frame =
        slot == STEP ? enter(tracer, caller, model_base_of(class), APPLY, receiver) : caller;
    frame = enter(tracer, frame, class, slot, receiver);
    const Method *method = &tracer->model->methods[call.method];
    unsigned taken = model_branch_taken(method, argument + call.shift);
    note_block(tracer, frame, taken, method->branches[taken].start, method->branches[taken].end);
    run_calls(tracer, frame, &method->branches[taken], argument + call.shift);
  }
}

static void run_test(Tracer *tracer, uint32_t test, const Winnow__Span *set_up) {
  Arena *arena = tracer->chunk_arena;
  uint32_t class = model_class_of_test(tracer->model, test);
  Winnow__TestResult *result = MESSAGE_NEW(arena, test_result);
  result->test = tracer_describe(tracer->model, test, arena);
  result->outcome = OUTCOME(PASSED);
  result->duration_micros = TEST_MICROS;
  Bitset facts = {0};
  Winnow__Span *span = begin_span(tracer, SPAN(TEST), result->test->name);
  construct(tracer, (Frame){&facts, 0}, class);
  Frame frame =
      enter(tracer, (Frame){&facts, 0}, class, FIRST_TEST + test % TESTS_PER_CLASS, class + 1);
  run_calls(tracer, frame, &tracer->model->tests[test], 0);
  end_span(tracer, span, &facts);
  MESSAGE_PUSH(arena, result, spans, span->id);
  MESSAGE_PUSH(arena, result, spans, set_up->id);
  MESSAGE_PUSH(arena, tracer->chunk, results, result);
}

static void start_jvm(Tracer *tracer) {
  Bitset facts = {0};
  Winnow__Span *span = begin_span(tracer, SPAN(JVM), "");
  for (uint32_t i = 0; i < PROPERTIES_READ; i++)
    note(tracer, (Frame){&facts, 0}, FACT(PROPERTY), i, 0)->name =
        text_format(tracer->chunk_arena, "framework.setting%u", i);
  end_span(tracer, span, &facts);
}

static Winnow__Span *discover(Tracer *tracer, uint32_t class) {
  static const Winnow__Fact__Facet facets[] = {FACET(NAME), FACET(CONSTRUCTORS)};
  char *name = (char *)tracer->model->names[class];
  Bitset facts = {0};
  Winnow__Span *span = begin_span(tracer, SPAN(SET_UP), name);
  note(tracer, (Frame){&facts, 0}, FACT(USE), class, 0)->name = name;
  end_span(tracer, span, &facts);
  for (size_t i = 0; i < COUNT_OF(facets); i++) {
    MESSAGE_PUSH(tracer->chunk_arena, tracer->chunk, looks, (uint32_t)tracer->facts.entries.count);
    Winnow__Fact *look = note(tracer, (Frame){0}, FACT(LOOK), class, facets[i]);
    look->name = name;
    look->facet = facets[i];
  }
  return span;
}

Winnow__TraceChunk *tracer_run(Tracer *tracer, const uint32_t *tests, size_t count, Arena *arena) {
  tracer->chunk = MESSAGE_NEW(arena, trace_chunk);
  tracer->chunk_arena = arena;
  if (!tracer->span_count)
    start_jvm(tracer);
  const Winnow__Span *set_up = discover(tracer, model_class_of_test(tracer->model, tests[0]));
  for (size_t i = 0; i < count; i++)
    run_test(tracer, tests[i], set_up);
  return tracer->chunk;
}
