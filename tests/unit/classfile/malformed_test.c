// Damaged and hostile class files give an error with the cause.
#include "assembler.h"
#include "fixture.h"
#include "support/javac.h"

enum { MUTATION_COUNT = 20000 };

static const char source[] =
    "import java.lang.annotation.*;\n"
    "@Retention(RetentionPolicy.RUNTIME) @Target({ElementType.TYPE_USE, ElementType.PARAMETER})\n"
    "@interface Tag { String[] value(); }\n"
    "record R<T>(@Tag({\"a\", \"b\"}) T item, long size) implements Cloneable {\n"
    "  static final double HALF = 0.5;\n"
    "  enum Inner {}\n"
    "  Runnable run(int n) throws Exception {\n"
    "    switch (n) { case 1: case 2: case 3: n += 1000; }\n"
    "    switch (n) { case 1: case 9000: return () -> new int[2][3].clone(); }\n"
    "    try { return (Runnable) item; } finally { java.util.List.of(size).size(); }\n"
    "  }\n"
    "}\n";

static bool is_accepted(Bytes bytes, Error *err) {
  Arena *arena = arena_new();
  const Class *class;
  // The copy ends where the sanitizer sees it end.
  bool ok = classfile_read(bytes_copy(arena, bytes.data, bytes.size), arena, &class, err) &&
            classfile_check_code(class, err);
  arena_free(arena);
  return ok;
}

static void assert_refused(Bytes bytes, const char *cause) {
  Error err;
  assert_false(is_accepted(bytes, &err));
  assert_int_equal(err.kind, ERROR_BAD_INPUT);
  assert_contains(err.message, cause);
}

static Assembler *new_file(void **state) {
  return assembler_new(((Scratch *)*state)->arena, 61, 0);
}

static void survives_every_truncation_and_many_mutations(void **state) {
  Scratch *scratch = *state;
  scratch_write(scratch, "src/R.java", source);
  scratch_javac(scratch, "src", "out", "--release 17 -g");
  Bytes whole = fixture_load(scratch, "out/R.class");
  fixture_parse(scratch, whole);
  for (size_t size = 0; size < whole.size; size++)
    assert_refused((Bytes){whole.data, size}, "truncated class file");
  assert_refused((Bytes){whole.data, whole.size + 1}, "trailing bytes after the class file");

  uint64_t seed = 1;
  int refused = 0;
  for (int i = 0; i < MUTATION_COUNT; i++) {
    Arena *arena = arena_new();
    Error err;
    refused += !is_accepted(fixture_mutate(arena, whole, &seed), &err);
    arena_free(arena);
  }
  assert_in_range(refused, MUTATION_COUNT / 4, MUTATION_COUNT - 1);
}

static void refuses_other_formats_and_versions(void **state) {
  Arena *arena = ((Scratch *)*state)->arena;
  assert_refused(bytes_of_text("class T {}"), "not a class file");
  assert_refused(assemble(assembler_new(arena, 44, 0)), "illegal class file version 44.0");
  assert_refused(assemble(assembler_new(arena, 70, 0)), "version 70 (Java 26) is newer");
  fixture_parse(*state, assemble(assembler_new(arena, 69, 65535)));
}

static void refuses_bad_superclasses(void **state) {
  Assembler *file = new_file(state);
  file->super = 999;
  assert_refused(assemble(file), "there is no constant 999");
  file->super = 1;
  assert_refused(assemble(file), "constant 1 has the tag Utf8, not Class");
  file->super = 0;
  assert_refused(assemble(file), "has no superclass");
  file->super = file->self;
  assert_refused(assemble(file), "its own supertype");
  file->super = assemble_named(file, TAG_CLASS, "../Secret");
  assert_refused(assemble(file), "illegal class name '../Secret'");
}

static void refuses_bad_constants_that_nothing_uses(void **state) {
  Assembler *file = new_file(state);
  assemble_constant(file, TAG_STRING, BYTES(U2(999)));
  assert_refused(assemble(file), "there is no constant 999");
  file = new_file(state);
  assemble_text(file, "cut \xE2\x82");
  assert_refused(assemble(file), "malformed UTF-8");
  file = new_file(state);
  assemble_constant(file, TAG_LONG, BYTES(U4(0), U4(0)));
  assert_refused(assemble(file), "does not fit its entries");
}

static void refuses_bad_members(void **state) {
  static const char *const cases[][3] = {
      {"", "I", "illegal field name"},          {"a.b", "I", "illegal field name"},
      {"a", "V", "illegal field descriptor"},   {"a", "La", "illegal field descriptor"},
      {"a", "L;", "illegal field descriptor"},  {"a", "[", "illegal field descriptor"},
      {"<a>", "()V", "illegal method name"},    {"a", "(I", "illegal method descriptor"},
      {"a", "()", "illegal method descriptor"}, {"a", "()VV", "illegal method descriptor"},
      {"a", "()V", "'a()V' has no code"},       {"twin", "I", "duplicate member 'twin I'"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    Assembler *file = new_file(state);
    assemble_member(file, 0, "twin", "I", NULL, (Bytes){0});
    assemble_member(file, 0, "twin", "J", NULL, (Bytes){0});
    assemble_member(file, 0, cases[i][0], cases[i][1], NULL, (Bytes){0});
    assert_refused(assemble(file), cases[i][2]);
  }
}

static void refuses_bad_instructions(void **state) {
  const struct {
    Bytes code;
    const char *cause;
  } cases[] = {
      {{0}, "illegal code length 0"},
      {BYTES(OP_NOP, 0xFE), "method 'T.run()': at pc 1: unknown opcode 254"},
      {BYTES(OP_SIPUSH, 0), "truncated instruction"},
      {BYTES(OP_GOTO, U2(1)), "jump target 1 is not the start"},
      {BYTES(OP_GOTO, U2(3)), "jump target 3 is not the start"},
      {BYTES(OP_GOTO, U2(-1)), "jump target -1 is not the start"},
      {BYTES(OP_WIDE, OP_NOP, U2(0)), "cannot be wide"},
      {BYTES(OP_LLOAD_3), "local variable 3 is out of range"},
      {BYTES(OP_NEWARRAY, 12), "unknown array type"},
      {BYTES(OP_LDC, 0), "there is no constant 0"},
      {BYTES(OP_LDC2_W, U2(2)), "wrong size"},
      {BYTES(OP_GETSTATIC, U2(2)), "wrong kind"},
      {BYTES(OP_TABLESWITCH, 0, 0, 0, U4(0), U4(1), U4(0)), "empty range"},
      {BYTES(OP_TABLESWITCH, 0, 0, 0, U4(0), U4(INT32_MIN), U4(INT32_MAX)), "truncated"},
      {BYTES(OP_LOOKUPSWITCH, 0, 0, 0, U4(0), U4(-1)), "truncated"},
      {BYTES(OP_LOOKUPSWITCH, 0, 0, 0, U4(0), U4(2), U4(1), U4(0), U4(1), U4(0)), "out of order"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    Assembler *file = new_file(state);
    assemble_run(file, cases[i].code);
    assert_refused(assemble(file), cases[i].cause);
  }
}

static void refuses_a_handler_that_ends_before_it_starts(void **state) {
  Assembler *file = new_file(state);
  section_add(&file->handlers, BYTES(U2(1), U2(0), U2(0), U2(0)));
  assemble_run(file, BYTES(OP_NOP, OP_RETURN));
  assert_refused(assemble(file), "covers nothing");
}

static void refuses_bad_attributes(void **state) {
  Assembler *file = new_file(state);
  assemble_attribute(file, &file->attributes, "SourceFile", BYTES(U2(1)));
  assemble_attribute(file, &file->attributes, "SourceFile", BYTES(U2(1)));
  assert_refused(assemble(file), "duplicate attribute SourceFile");
  file = new_file(state);
  assemble_attribute(file, &file->attributes, "Signature", BYTES(U2(1), 0));
  assert_refused(assemble(file), "trailing bytes after the Signature");
}

// Signatures are compared as text, so their depth costs no stack.
static void a_signature_may_be_nested_without_end(void **state) {
  Assembler *file = new_file(state);
  Buffer signature = {.arena = file->arena};
  for (int i = 0; i < 20000; i++)
    buffer_add(&signature, "LA<", 3);
  uint32_t index = assemble_text(file, buffer_text(&signature));
  assemble_attribute(file, &file->attributes, "Signature", BYTES(U2(index)));
  assert_true(fixture_parse(*state, assemble(file))->declaration.hashes[ASPECT_SIGNATURE]);
}

static void refuses_annotations_nested_without_end(void **state) {
  Assembler *file = new_file(state);
  Section value = {.bytes.arena = file->arena};
  while (value.count < 500000)
    section_add(&value, BYTES('[', U2(1)));
  assemble_member(file, ACC_ABSTRACT, "value", "()I", "AnnotationDefault",
                  buffer_bytes(&value.bytes));
  assert_refused(assemble(file), "nested too deeply: the limit is 256 levels");
}

typedef enum Chain { CHAIN_FORWARD, CHAIN_BACKWARD, CHAIN_CIRCLE } Chain;

// Makes `length` dynamic constants, each of which has its neighbour as `fan` arguments.
static Bytes chain_of_constants(Assembler *file, Chain chain, uint32_t length, uint32_t fan) {
  uint32_t method = assemble_reference(file, TAG_METHOD, file->self, "make", "()I");
  uint32_t handle = assemble_constant(file, TAG_METHOD_HANDLE, BYTES(6, U2(method)));
  uint32_t *constants = ARENA_ARRAY(file->arena, uint32_t, length);
  for (uint32_t i = 0; i < length; i++)
    constants[i] = assemble_reference(file, TAG_DYNAMIC, i, "part", "I");
  Section table = {.bytes.arena = file->arena};
  section_add(&table, BYTES(U2(length)));
  for (uint32_t i = 0; i < length; i++) {
    uint32_t next = chain == CHAIN_BACKWARD ? i - 1 : i + 1;
    uint32_t last = chain == CHAIN_CIRCLE ? constants[0] : handle;
    uint32_t argument = next < length ? constants[next] : last;
    section_add(&table, BYTES(U2(handle), U2(fan)));
    for (uint32_t j = 0; j < fan; j++)
      section_add(&table, BYTES(U2(argument)));
  }
  assemble_attribute(file, &file->attributes, "BootstrapMethods", buffer_bytes(&table.bytes));
  assemble_run(file, BYTES(OP_LDC_W, U2(constants[0]), OP_RETURN));
  return assemble(file);
}

static void bounds_dynamic_constants(void **state) {
  const Class *class =
      fixture_parse(*state, chain_of_constants(new_file(state), CHAIN_FORWARD, 4, 2));
  const Constant *constant = fixture_code(*state, class, "run")->instructions.items[0].constant;
  assert_int_equal(constant->arguments.items[1]->kind, CONSTANT_DYNAMIC);

  assert_refused(chain_of_constants(new_file(state), CHAIN_CIRCLE, 1, 1), "depends on itself");
  assert_refused(chain_of_constants(new_file(state), CHAIN_CIRCLE, 3, 1), "depends on itself");
  assert_refused(chain_of_constants(new_file(state), CHAIN_FORWARD, 10000, 1), "too deeply");
  assert_refused(chain_of_constants(new_file(state), CHAIN_BACKWARD, 10000, 1), "too deeply");
  assert_refused(chain_of_constants(new_file(state), CHAIN_FORWARD, 30, 4), "too many parts");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SCRATCH_TEST(survives_every_truncation_and_many_mutations),
      SCRATCH_TEST(refuses_other_formats_and_versions),
      SCRATCH_TEST(refuses_bad_superclasses),
      SCRATCH_TEST(refuses_bad_constants_that_nothing_uses),
      SCRATCH_TEST(refuses_bad_members),
      SCRATCH_TEST(refuses_bad_instructions),
      SCRATCH_TEST(refuses_a_handler_that_ends_before_it_starts),
      SCRATCH_TEST(refuses_bad_attributes),
      SCRATCH_TEST(a_signature_may_be_nested_without_end),
      SCRATCH_TEST(refuses_annotations_nested_without_end),
      SCRATCH_TEST(bounds_dynamic_constants),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
