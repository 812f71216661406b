#include <string.h>

#include "classfile/classfile.h"
#include "classfile/code.h"
#include "classfile/raw_code.h"
#include "support/mutate.h"

enum { ATTEMPTS = 8, SIZES_OF_FRAME = 4 }; // The last: max_stack and max_locals, in bytes.

// A method's code, in the bytes that are being changed.
typedef struct Target {
  uint8_t *attribute, *start;
  size_t attribute_size, size;
  const Code *code;
} Target;

static bool pick_method(const Class *class, unsigned *seed, Arena *arena, Target *out) {
  if (!class->methods.count)
    return false;
  const Member *method = &class->methods.items[fuzz_random(seed, class->methods.count)];
  Error err;
  if (!method->code || !code_decode(method, arena, &out->code, &err))
    return false;
  Bytes instructions = raw_code_open(method, &err).instructions.rest;
  out->attribute = (uint8_t *)method->code->content.data;
  out->attribute_size = method->code->content.size;
  out->start = (uint8_t *)instructions.data;
  out->size = instructions.size;
  return out->code->instructions.count;
}

static uint8_t *pick_instruction(const Target *target, unsigned *seed, size_t *size) {
  size_t count = target->code->instructions.count, index = fuzz_random(seed, count);
  const Instruction *instruction = &target->code->instructions.items[index];
  *size = (index + 1 < count ? instruction[1].pc : target->size) - instruction->pc;
  return target->start + instruction->pc;
}

// Related opcodes, slots and constants have neighbouring numbers.
static void nudge(uint8_t *byte, unsigned *seed) {
  size_t way = fuzz_random(seed, 4);
  if (way == 0)
    *byte = (uint8_t)fuzz_random(seed, 256);
  else if (way == 1)
    *byte ^= (uint8_t)(1U << fuzz_random(seed, 8));
  else
    *byte = (uint8_t)(*byte + fuzz_random(seed, 9) - 4);
}

static void change_code(const Target *target, unsigned *seed) {
  size_t size, other_size;
  uint8_t *at = pick_instruction(target, seed, &size);
  const uint8_t *other = pick_instruction(target, seed, &other_size);
  switch (fuzz_random(seed, 8)) {
  case 0:
    memset(at, OP_NOP, size);
    break;
  case 1:
    memmove(at, other, size < other_size ? size : other_size);
    break;
  case 2:
    nudge(target->attribute + fuzz_random(seed, SIZES_OF_FRAME), seed);
    break;
  case 3:
    nudge(target->attribute + fuzz_random(seed, target->attribute_size), seed);
    break;
  case 4:
  case 5:
    nudge(at + size - 1, seed);
    break;
  default:
    nudge(at, seed);
  }
}

// Half the time, past the constant pool: there lie the flags, and the numbers of constants.
static void change_anywhere(const Class *class, uint8_t *data, size_t size, unsigned *seed) {
  size_t pool_size = class->pool->bytes.size;
  size_t start = pool_size < size && fuzz_random(seed, 2) ? pool_size : 0;
  nudge(data + start + fuzz_random(seed, size - start), seed);
}

bool mutate_class(uint8_t *data, size_t size, unsigned *seed) {
  Arena *arena = arena_new();
  Bytes bytes = {data, size}, original = bytes_copy(arena, data, size);
  const Class *class, *changed;
  Error err;
  bool is_readable = classfile_read(bytes, arena, &class, &err), ok = false;
  bool in_code = fuzz_random(seed, 4);
  for (int attempt = 0; is_readable && !ok && attempt < ATTEMPTS; attempt++) {
    Target target;
    if (in_code && pick_method(class, seed, arena, &target))
      change_code(&target, seed);
    else
      change_anywhere(class, data, size, seed);
    ok = !bytes_equal(bytes, original) && classfile_read(bytes, arena, &changed, &err) &&
         classfile_check_code(changed, &err);
    if (!ok)
      memcpy(data, original.data, size);
  }
  arena_free(arena);
  return ok;
}
