// Legal class files that today's javac does not write.
#include "assembler.h"
#include "fixture.h"

static void reads_subroutines_of_java_1_1(void **state) {
  Scratch *scratch = *state;
  Assembler *file = assembler_new(scratch->arena, 45, 3);
  assemble_run(file, BYTES(OP_JSR, U2(14), OP_JSR_W, U4(14), OP_GOTO_W, U4(5), OP_RETURN, //
                           OP_ASTORE_1, OP_RET, 1, OP_ASTORE_2, OP_WIDE, OP_RET, U2(2)));
  const Code *code = fixture_code(scratch, fixture_parse(scratch, assemble(file)), "run");
  static const Instruction expected[] = {
      {0, .opcode = OP_JSR, .target = 4},      {3, .opcode = OP_JSR, .target = 6},
      {8, .opcode = OP_GOTO, .target = 3},     {13, .opcode = OP_RETURN},
      {14, .opcode = OP_ASTORE, .operand = 1}, {15, .opcode = OP_RET, .operand = 1},
      {17, .opcode = OP_ASTORE, .operand = 2}, {18, .opcode = OP_RET, .operand = 2},
  };
  assert_int_equal(code->instructions.count, COUNT_OF(expected));
  for (size_t i = 0; i < COUNT_OF(expected); i++) {
    const Instruction *actual = &code->instructions.items[i];
    assert_int_equal(actual->pc, expected[i].pc);
    assert_int_equal(actual->opcode, expected[i].opcode);
    assert_int_equal(actual->target, expected[i].target);
    assert_int_equal(actual->operand, expected[i].operand);
  }
}

static void reads_both_layouts_of_code_before_45_3(void **state) {
  Scratch *scratch = *state;
  Assembler *file = assembler_new(scratch->arena, 45, 0);
  assemble_run(file, BYTES(OP_RETURN));
  assemble_member(file, ACC_STATIC, "narrow", "()V", "Code",
                  BYTES(1, 7, U2(1), OP_RETURN, U2(0), U2(0)));
  const Class *class = fixture_parse(scratch, assemble(file));
  assert_int_equal(fixture_code(scratch, class, "run")->max_locals, 4);
  assert_int_equal(fixture_code(scratch, class, "narrow")->max_locals, 7);
}

static void supplies_the_flags_that_old_compilers_left_out(void **state) {
  Scratch *scratch = *state;
  Assembler *file = assembler_new(scratch->arena, 45, 3);
  file->flags = ACC_INTERFACE | 0x20;
  assemble_member(file, ACC_STATIC, "class$T", "Ljava/lang/Class;", "Synthetic", (Bytes){0});
  assemble_member(file, 0, "<clinit>", "()V", "Code", BYTES(U4(0), U4(1), OP_RETURN, U4(0)));
  const Class *class = fixture_parse(scratch, assemble(file));
  assert_int_equal(class->declaration.flags, ACC_INTERFACE | ACC_ABSTRACT);
  assert_int_equal(fixture_member(class, "class$T")->declaration.flags, ACC_STATIC | ACC_SYNTHETIC);
  assert_int_equal(fixture_member(class, "<clinit>")->declaration.flags, ACC_STATIC);
}

static void lines_are_those_of_a_stack_trace(void **state) {
  Scratch *scratch = *state;
  Assembler *file = assembler_new(scratch->arena, 52, 0);
  // Out of order, in two tables, with two entries for pc 1 and one in the middle of the sipush.
  assemble_attribute(file, &file->code_attributes, "LineNumberTable",
                     BYTES(U2(2), U2(3), U2(7), U2(1), U2(20)));
  assemble_attribute(file, &file->code_attributes, "LineNumberTable", BYTES(U2(1), U2(1), U2(30)));
  assemble_run(file, BYTES(OP_NOP, OP_NOP, OP_SIPUSH, U2(0), OP_RETURN));
  const Class *class = fixture_parse(scratch, assemble(file));
  const Code *code = fixture_code(scratch, class, "run");
  static const uint32_t expected[] = {0, 20, 30, 7};
  for (size_t i = 0; i < COUNT_OF(expected); i++)
    assert_int_equal(code->instructions.items[i].line, expected[i]);
  assert_int_equal(fixture_member(class, "run")->declaration.line, 7);
}

static const Class *with_unknown_attributes(Scratch *scratch, const char *referent) {
  Assembler *file = assembler_new(scratch->arena, 52, 0);
  uint32_t index = assemble_text(file, referent);
  assemble_attribute(file, &file->attributes, "Custom", BYTES(U2(index)));
  assemble_attribute(file, &file->code_attributes, "Custom", BYTES(U2(index)));
  assemble_run(file, BYTES(OP_RETURN));
  return fixture_parse(scratch, assemble(file));
}

static void an_unknown_attribute_may_refer_to_the_pool(void **state) {
  const Class *class = with_unknown_attributes(*state, "a");
  const Class *same = with_unknown_attributes(*state, "a");
  const Class *other = with_unknown_attributes(*state, "b");
  uint64_t hash = class->declaration.hashes[ASPECT_UNKNOWN];
  assert_int_equal(same->declaration.hashes[ASPECT_UNKNOWN], hash);
  assert_int_not_equal(other->declaration.hashes[ASPECT_UNKNOWN], hash);
  hash = fixture_code(*state, class, "run")->unknown_attributes;
  assert_int_equal(fixture_code(*state, same, "run")->unknown_attributes, hash);
  assert_int_not_equal(fixture_code(*state, other, "run")->unknown_attributes, hash);
}

static void an_attribute_newer_than_its_class_is_unknown(void **state) {
  Scratch *scratch = *state;
  Assembler *file = assembler_new(scratch->arena, 52, 0);
  assemble_attribute(file, &file->attributes, "NestHost", BYTES(U2(file->super)));
  const Class *class = fixture_parse(scratch, assemble(file));
  assert_null(class->nest_host);
  assert_int_not_equal(class->declaration.hashes[ASPECT_UNKNOWN], 0);
}

static uint64_t hash_of_module(Scratch *scratch, const char *required, const char *version) {
  Assembler *file = assembler_new(scratch->arena, 69, 0);
  file->flags = ACC_MODULE;
  file->super = 0;
  uint32_t version_index = version ? assemble_text(file, version) : 0;
  uint32_t self = assemble_named(file, TAG_MODULE, "shop");
  uint32_t other = assemble_named(file, TAG_MODULE, required);
  assemble_attribute(
      file, &file->attributes, "Module",
      BYTES(U2(self), U4(0), U2(1), U2(other), U2(0), U2(version_index), U4(0), U4(0)));
  return fixture_parse(scratch, assemble(file))->declaration.hashes[ASPECT_UNKNOWN];
}

static void a_module_is_hashed_without_required_versions(void **state) {
  uint64_t hash = hash_of_module(*state, "java.base", "17");
  assert_int_equal(hash_of_module(*state, "java.base", NULL), hash);
  assert_int_not_equal(hash_of_module(*state, "java.sql", "17"), hash);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SCRATCH_TEST(reads_subroutines_of_java_1_1),
      SCRATCH_TEST(reads_both_layouts_of_code_before_45_3),
      SCRATCH_TEST(supplies_the_flags_that_old_compilers_left_out),
      SCRATCH_TEST(lines_are_those_of_a_stack_trace),
      SCRATCH_TEST(an_unknown_attribute_may_refer_to_the_pool),
      SCRATCH_TEST(an_attribute_newer_than_its_class_is_unknown),
      SCRATCH_TEST(a_module_is_hashed_without_required_versions),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
