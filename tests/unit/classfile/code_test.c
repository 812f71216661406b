// Instructions, as javac writes them.
#include "base/text.h"
#include "fixture.h"
#include "support/javac.h"

static const char source[] =
    "class C {\n"
    "  static int dense(int n) {\n"
    "    switch (n) {\n"
    "      case -1: return 10;\n"
    "      case 0: return 20;\n"
    "      case 1: return 30;\n"
    "      default: return 40;\n"
    "    }\n"
    "  }\n"
    "  static int sparse(int n) {\n"
    "    switch (n) { case 9000: return 1; case -9000: return 2; default: return 3; }\n"
    "  }\n"
    "  static void guarded() {\n"
    "    try { dense(1); } catch (RuntimeException e) { dense(2); } finally { dense(3); }\n"
    "  }\n"
    "  static void take(int a, int b, int c, int d, long e, long f, float g, float h, double i,\n"
    "                   double j, String k) {\n"
    "    take(-1, -100, -1000, -100000, 1, -5, 2, -0f, 1, -0d, \"\\0\U0001D518\");\n"
    "  }\n"
    "  static Object arrays() { return new Object[] {new long[1], new int[2][3][]}; }\n"
    "  static Runnable lambda() { return () -> {}; }\n"
    "  static String concat(int n) { return \"n=\" + n; }\n"
    "  static void named(int a) { a++; }\n"
    "  static void renamed(int b) { b++; }\n"
    "  static void alike(int a) { a += 1000; }\n"
    "  static void wide() { %s int last = 0; last -= 1000; }\n"
    "}\n";

static int compile(void **state) {
  if (scratch_set_up(state) != 0)
    return -1;
  Scratch *scratch = *state;
  Buffer locals = {.arena = scratch->arena};
  for (int i = 0; i < 150; i++)
    buffer_format(&locals, "long v%d = 0;", i);
  scratch_write(scratch, "src/C.java", text_format(scratch->arena, source, buffer_text(&locals)));
  scratch_javac(scratch, "src", "out", "--release 17 -g");
  return 0;
}

static const Code *code_of(Scratch *scratch, const char *method) {
  return fixture_code(scratch, fixture_class(scratch, "out/C.class"), method);
}

static const Instruction *find(const Code *code, Opcode opcode) {
  size_t i = 0;
  while (i + 1 < code->instructions.count && code->instructions.items[i].opcode != opcode)
    i++;
  assert_int_equal(code->instructions.items[i].opcode, opcode);
  return &code->instructions.items[i];
}

static void every_push_is_an_ldc(void **state) {
  static const Constant expected[] = {
      {CONSTANT_INT, .number = -1},
      {CONSTANT_INT, .number = -100},
      {CONSTANT_INT, .number = -1000},
      {CONSTANT_INT, .number = -100000},
      {CONSTANT_LONG, .number = 1},
      {CONSTANT_LONG, .number = -5},
      {CONSTANT_FLOAT, .number = 0x40000000},
      {CONSTANT_FLOAT, .number = 0x80000000},
      {CONSTANT_DOUBLE, .number = 0x3FF0000000000000},
      {CONSTANT_DOUBLE, .number = INT64_MIN},
      {CONSTANT_STRING, .text = "\xC0\x80\xED\xA0\xB5\xED\xB4\x98"},
  };
  const Code *code = code_of(*state, "take");
  for (size_t i = 0; i < COUNT_OF(expected); i++) {
    const Instruction *push = &code->instructions.items[i];
    assert_int_equal(push->opcode, OP_LDC);
    assert_int_equal(push->constant->kind, expected[i].kind);
    assert_int_equal(push->constant->number, expected[i].number);
    assert_true(text_equal(push->constant->text, expected[i].text));
  }
}

static void switches_lead_to_instructions(void **state) {
  const Code *code = code_of(*state, "dense");
  const Instruction *table = find(code, OP_TABLESWITCH);
  assert_int_equal(table->cases.count, 3);
  LIST_EACH (branch, table->cases) {
    const Instruction *target = &code->instructions.items[branch->target];
    assert_int_equal(target->constant->number, 20 + 10 * branch->key);
    assert_int_equal(target->line, 5 + branch->key);
  }
  assert_int_equal(code->instructions.items[table->target].constant->number, 40);

  code = code_of(*state, "sparse");
  const Instruction *lookup = find(code, OP_LOOKUPSWITCH);
  assert_int_equal(lookup->cases.count, 2);
  assert_int_equal(lookup->cases.items[0].key, -9000);
  assert_int_equal(code->instructions.items[lookup->cases.items[0].target].constant->number, 2);
}

static void handlers_cover_instructions(void **state) {
  const Code *code = code_of(*state, "guarded");
  assert_int_equal(code->handlers.count, 3);
  const Handler *first = &code->handlers.items[0];
  assert_int_equal(first->start, 0);
  assert_int_equal(first->end, 3);
  assert_int_equal(code->instructions.items[first->target].opcode, OP_ASTORE);
  assert_string_equal(first->caught, "java/lang/RuntimeException");
  assert_null(code->handlers.items[1].caught);
}

static void short_and_wide_forms_are_gone(void **state) {
  const Code *code = code_of(*state, "wide");
  assert_int_equal(code->max_locals, 301);
  for (int i = 0; i < 150; i++) {
    assert_int_equal(code->instructions.items[2 * i + 1].opcode, OP_LSTORE);
    assert_int_equal(code->instructions.items[2 * i + 1].operand, 2 * i);
  }
  assert_int_equal(find(code, OP_IINC)->operand, 300);
  assert_int_equal(find(code, OP_IINC)->increment, -1000);
}

static void reads_the_operands_of_new_arrays(void **state) {
  const Code *code = code_of(*state, "arrays");
  assert_string_equal(find(code, OP_ANEWARRAY)->constant->owner, "java/lang/Object");
  assert_int_equal(find(code, OP_NEWARRAY)->operand, 11);
  assert_string_equal(find(code, OP_MULTIANEWARRAY)->constant->owner, "[[[I");
  assert_int_equal(find(code, OP_MULTIANEWARRAY)->operand, 2);
}

static void note_method(const Constant *constant, void *names) {
  if (constant->kind == CONSTANT_METHOD)
    buffer_format(names, "%s.%s ", constant->owner, constant->name);
}

static void call_sites_have_their_bootstrap_arguments(void **state) {
  Scratch *scratch = *state;
  const Constant *site = find(code_of(scratch, "lambda"), OP_INVOKEDYNAMIC)->constant;
  assert_int_equal(site->kind, CONSTANT_CALL_SITE);
  assert_string_equal(site->name, "run");
  assert_string_equal(site->descriptor, "()Ljava/lang/Runnable;");
  assert_string_equal(site->arguments.items[0]->descriptor, "()V");
  Buffer names = {.arena = scratch->arena};
  constant_visit(site, note_method, &names);
  assert_string_equal(buffer_text(&names),
                      "java/lang/invoke/LambdaMetafactory.metafactory C.lambda$lambda$0 ");

  site = find(code_of(scratch, "concat"), OP_INVOKEDYNAMIC)->constant;
  assert_string_equal(site->arguments.items[0]->text, "n=\1");
}

static void constants_outlive_the_arena_of_an_earlier_decoding(void **state) {
  Scratch *scratch = *state;
  const Class *class;
  const Code *code;
  Error err;
  assert_true(classfile_read(fixture_load(scratch, "out/C.class"), scratch->arena, &class, &err));
  Arena *brief = arena_new();
  assert_true(code_decode(fixture_member(class, "lambda"), brief, &code, &err));
  arena_free(brief);
  const Constant *site = find(fixture_code(scratch, class, "lambda"), OP_INVOKEDYNAMIC)->constant;
  assert_string_equal(site->arguments.items[1]->target->name, "lambda$lambda$0");
}

static void local_names_are_hashed_without_their_ranges(void **state) {
  uint64_t named = code_of(*state, "named")->local_names;
  assert_int_equal(code_of(*state, "alike")->local_names, named);
  assert_int_not_equal(code_of(*state, "renamed")->local_names, named);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_push_is_an_ldc),
      cmocka_unit_test(switches_lead_to_instructions),
      cmocka_unit_test(handlers_cover_instructions),
      cmocka_unit_test(short_and_wide_forms_are_gone),
      cmocka_unit_test(reads_the_operands_of_new_arrays),
      cmocka_unit_test(call_sites_have_their_bootstrap_arguments),
      cmocka_unit_test(constants_outlive_the_arena_of_an_earlier_decoding),
      cmocka_unit_test(local_names_are_hashed_without_their_ranges),
  };
  return cmocka_run_group_tests(tests, compile, scratch_tear_down);
}
