#include "graph/intake.h"

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "classfile/classfile.h"
#include "support/javac.h"

static const char CART[] = "package shop;\n"
                           "class Cart {\n"
                           "  static int count;\n"
                           "  static int size() { return count; }\n"
                           "  static native void weigh();\n"
                           "}\n";

// A sound chunk, in which one test runs Cart.size(), for each test to damage in its own way.
typedef struct Sample {
  Arena *arena;
  Intake *intake;
  Winnow__TraceChunk *chunk;
  Winnow__Fact *block;
  Winnow__Span *span;
  Winnow__TestResult *result;
} Sample;

static int compile_cart(void **state) {
  if (scratch_set_up(state))
    return -1;
  scratch_write(*state, "src/shop/Cart.java", CART);
  scratch_javac(*state, "src", "classes", "");
  return 0;
}

static void complete_nothing(void *context, Winnow__Fact *fact, Arena *arena) {
  (void)context, (void)fact, (void)arena;
}

static Program *read_program(const Scratch *scratch) {
  Arena *arena = scratch->arena;
  Bytes bytes;
  const Class *class;
  Error err;
  assert_true(
      file_read(path_join(arena, scratch->folder, "classes/shop/Cart.class"), arena, &bytes, &err));
  assert_true(classfile_read(bytes, arena, &class, &err));
  Program *program = program_new(arena, ORIGIN_CLASS_FILE);
  program_add_class(program, class, (Digest){{1}});
  return program;
}

static Sample sample_new(const Scratch *scratch) {
  Arena *arena = scratch->arena;
  Sample sample = {arena,
                   intake_new(read_program(scratch), complete_nothing, NULL, arena),
                   MESSAGE_NEW(arena, trace_chunk),
                   MESSAGE_NEW(arena, fact),
                   MESSAGE_NEW(arena, span),
                   MESSAGE_NEW(arena, test_result)};
  Winnow__Method *method = MESSAGE_NEW(arena, method);
  method->owner = "shop/Cart";
  method->name = "size";
  method->descriptor = "()I";
  sample.block->kind = FACT(BLOCK);
  sample.block->method = 1;
  MESSAGE_PUSH(arena, sample.block, ranges, 0);
  MESSAGE_PUSH(arena, sample.block, ranges, 4);
  sample.span->kind = SPAN(TEST);
  sample.span->facts = field_of_bytes(arena, (Bytes){(const uint8_t[]){0, 1}, 2});
  sample.result->test = MESSAGE_NEW(arena, test);
  sample.result->test->name = "shop.CartTest#size";
  sample.result->outcome = OUTCOME(PASSED);
  MESSAGE_PUSH(arena, sample.result, spans, 0);
  MESSAGE_PUSH(arena, sample.chunk, methods, method);
  MESSAGE_PUSH(arena, sample.chunk, facts, sample.block);
  MESSAGE_PUSH(arena, sample.chunk, spans, sample.span);
  MESSAGE_PUSH(arena, sample.chunk, results, sample.result);
  return sample;
}

static Taken take(Sample sample) {
  Taken taken;
  Error err;
  assert_true(intake_take(sample.intake, sample.chunk, sample.arena, &taken, &err));
  return taken;
}

static void assert_refused(Sample sample, ErrorKind kind, const char *message) {
  Taken taken;
  Error err;
  assert_false(intake_take(sample.intake, sample.chunk, sample.arena, &taken, &err));
  assert_int_equal(err.kind, kind);
  assert_contains(err.message, message);
}

static bool has_fact(const Recording *recording, uint32_t span, Winnow__Fact__Kind kind,
                     const char *member) {
  uint32_t index;
  for (RunCursor cursor = span_facts(recording->spans.items[span]); runs_next(&cursor, &index);) {
    const Winnow__Fact *fact = recording->facts.items[index];
    if (fact->kind == kind && text_equal(fact->name, "shop/Cart") &&
        text_equal(fact->member, member))
      return true;
  }
  return false;
}

static void a_block_implies_its_classes_and_fields(void **state) {
  Sample sample = sample_new(*state);
  Taken taken = take(sample);
  Recording recording = {0};
  Error err;
  assert_true(recording_extend(&recording, taken.chunk, sample.arena, &err));
  assert_int_equal(taken.records.count, 1);
  uint32_t span = taken.records.items[0]->spans[0];
  assert_true(has_fact(&recording, span, FACT(USE), ""));
  assert_true(has_fact(&recording, span, FACT(FIELD_READ), "count"));
  assert_false(has_fact(&recording, span, FACT(FIELD_WRITE), "count"));
}

static void an_empty_chunk_gives_nothing(void **state) {
  Sample sample = sample_new(*state);
  sample.chunk = MESSAGE_NEW(sample.arena, trace_chunk);
  assert_int_equal(take(sample).records.count, 0);
}

static void a_span_may_include_itself(void **state) {
  Sample sample = sample_new(*state);
  MESSAGE_PUSH(sample.arena, sample.span, includes, 0);
  assert_int_equal(take(sample).records.items[0]->n_spans, 1);
}

static void malformed_facts_are_refused(void **state) {
  const struct {
    Winnow__Fact__Kind kind;
    uint32_t method, callee, bounds;
  } facts[] = {
      {FACT(UNKNOWN), 1, 0, 0}, {FACT(LIBRARY_CALL) + 1, 1, 0, 0},
      {FACT(BLOCK), 0, 0, 2},   {FACT(BLOCK), 2, 0, 2},
      {FACT(BLOCK), 1, 0, 1},   {FACT(CALL), 1, 0, 0},
      {FACT(CALL), 1, 2, 0},
  };
  for (size_t i = 0; i < COUNT_OF(facts); i++) {
    Sample sample = sample_new(*state);
    sample.block->kind = facts[i].kind;
    sample.block->method = facts[i].method;
    sample.block->callee = facts[i].callee;
    sample.block->n_ranges = facts[i].bounds;
    assert_refused(sample, ERROR_BAD_INPUT, "malformed fact");
  }
}

static void malformed_spans_are_refused(void **state) {
  Sample huge = sample_new(*state), overlong = sample_new(*state), dangling = sample_new(*state);
  Sample unknown = sample_new(*state), daemons = sample_new(*state);
  huge.span->id = UINT32_MAX;
  overlong.span->facts.data[1] = 2;
  MESSAGE_PUSH(dangling.arena, dangling.span, includes, 1);
  unknown.span->kind = SPAN(UNKNOWN);
  daemons.span->kind = SPAN(SHARED_STATE);
  const Sample samples[] = {huge, overlong, dangling, unknown, daemons};
  for (size_t i = 0; i < COUNT_OF(samples); i++)
    assert_refused(samples[i], ERROR_BAD_INPUT, "malformed span");
}

static void malformed_results_are_refused(void **state) {
  Sample testless = sample_new(*state), nameless = sample_new(*state);
  Sample spanless = sample_new(*state), dangling = sample_new(*state);
  testless.result->test = NULL;
  nameless.result->test->name = "";
  spanless.result->n_spans = 0;
  MESSAGE_PUSH(dangling.arena, dangling.result, spans, 1);
  const Sample samples[] = {testless, nameless, spanless, dangling};
  for (size_t i = 0; i < COUNT_OF(samples); i++)
    assert_refused(samples[i], ERROR_BAD_INPUT, "malformed result");
}

static void a_look_must_be_a_fact(void **state) {
  Sample sample = sample_new(*state);
  MESSAGE_PUSH(sample.arena, sample.chunk, looks, 1);
  assert_refused(sample, ERROR_BAD_INPUT, "malformed look");
}

static void a_method_without_code_on_disk_is_stale(void **state) {
  Sample missing = sample_new(*state), native = sample_new(*state);
  missing.chunk->methods[0]->name = "total";
  assert_refused(missing, ERROR_STALE, "shop/Cart.total()I ran");
  native.chunk->methods[0]->name = "weigh";
  native.chunk->methods[0]->descriptor = "()V";
  assert_refused(native, ERROR_STALE, "shop/Cart.weigh()V ran");
}

static void a_class_with_another_digest_is_stale(void **state) {
  Sample sample = sample_new(*state);
  Winnow__LoadedClass *loaded = MESSAGE_NEW(sample.arena, loaded_class);
  loaded->name = "shop/Cart";
  loaded->digest = field_of_bytes(sample.arena, digest_bytes(&(Digest){{2}}));
  MESSAGE_PUSH(sample.arena, sample.chunk, loaded, loaded);
  assert_refused(sample, ERROR_STALE, "shop/Cart.class changed");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(a_block_implies_its_classes_and_fields),
      cmocka_unit_test(an_empty_chunk_gives_nothing),
      cmocka_unit_test(a_span_may_include_itself),
      cmocka_unit_test(malformed_facts_are_refused),
      cmocka_unit_test(malformed_spans_are_refused),
      cmocka_unit_test(malformed_results_are_refused),
      cmocka_unit_test(a_look_must_be_a_fact),
      cmocka_unit_test(a_method_without_code_on_disk_is_stale),
      cmocka_unit_test(a_class_with_another_digest_is_stale),
  };
  return cmocka_run_group_tests(tests, compile_cart, scratch_tear_down);
}
