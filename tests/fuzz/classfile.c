// The class reader. An input is one class file.
#include "classfile/classfile.h"
#include "classfile/code.h"
#include "model/names.h"
#include "support/mutate.h"
#include "support/samples.h"

void fuzz_set_up(Arena *arena) {
  SampleList samples = samples_read(arena);
  LIST_EACH (sample, samples)
    LIST_EACH (class, sample->classes)
      fuzz_seed(*class);
}

static void check_constant(const Constant *constant, void *context) {
  (void)context;
  if (constant->kind >= CONSTANT_FIELD && constant->kind <= CONSTANT_INTERFACE_METHOD)
    FUZZ_REQUIRE(*constant->owner && *constant->name && *constant->descriptor);
  if (constant->kind >= CONSTANT_METHOD_HANDLE)
    FUZZ_REQUIRE(constant->target);
}

// All that follows the reader trusts these indexes.
static void check_code(const Code *code) {
  size_t count = code->instructions.count;
  LIST_EACH (instruction, code->instructions) {
    FUZZ_REQUIRE(instruction->target < count);
    LIST_EACH (item, instruction->cases)
      FUZZ_REQUIRE(item->target < count);
    constant_visit(instruction->constant, check_constant, NULL);
  }
  LIST_EACH (handler, code->handlers)
    FUZZ_REQUIRE(handler->start < handler->end && handler->end <= count && handler->target < count);
}

void fuzz_one(Bytes input, Arena *arena) {
  const Class *class;
  Error err = {0};
  if (!classfile_read(input, arena, &class, &err)) {
    FUZZ_REQUIRE(err.kind == ERROR_BAD_INPUT && *err.message);
    return;
  }
  bool is_sound = classfile_check_code(class, &err);
  LIST_EACH (field, class->fields)
    name_of_member(arena, class->name, field->name, field->descriptor);
  LIST_EACH (method, class->methods) {
    name_of_member(arena, class->name, method->name, method->descriptor);
    const Code *code;
    if (method->code && code_decode(method, arena, &code, &err))
      check_code(code);
    else
      FUZZ_REQUIRE(!method->code || !is_sound);
  }
  classfile_has_text(class, class->name);
  classfile_has_fragment(class, class->name);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
  if (!fuzz_random(&seed, 8) && mutate_class(data, size, &seed))
    return size;
  // Most changes of size only break the lengths around them.
  return LLVMFuzzerMutate(data, size, size && fuzz_random(&seed, 2) ? size : max_size);
}
