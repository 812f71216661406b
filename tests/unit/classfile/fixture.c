#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/text.h"

static _Noreturn void give_up(const char *message) {
  fail_msg("%s", message);
  abort();
}

Bytes fixture_load(Scratch *scratch, const char *path) {
  Bytes bytes;
  Error err;
  if (!file_read(path_join(scratch->arena, scratch->folder, path), scratch->arena, &bytes, &err))
    give_up(err.message);
  return bytes;
}

const char *fixture_save(Scratch *scratch, const char *path, Bytes content) {
  const char *full_path = scratch_write(scratch, path, "");
  FILE *file = fopen(full_path, "wb");
  assert_non_null(file);
  assert_int_equal(fwrite(content.data, 1, content.size, file), content.size);
  assert_int_equal(fclose(file), 0);
  return full_path;
}

const Class *fixture_class(Scratch *scratch, const char *path) {
  return fixture_parse(scratch, fixture_load(scratch, path));
}

const Class *fixture_parse(Scratch *scratch, Bytes bytes) {
  const Class *class;
  Error err;
  if (!classfile_read(bytes, scratch->arena, &class, &err) || !classfile_check_code(class, &err))
    give_up(err.message);
  return class;
}

const Member *fixture_member(const Class *class, const char *name) {
  LIST_EACH (field, class->fields)
    if (text_equal(field->name, name))
      return field;
  LIST_EACH (method, class->methods)
    if (text_equal(method->name, name))
      return method;
  give_up(name);
}

const Code *fixture_code(Scratch *scratch, const Class *class, const char *method) {
  const Code *code;
  Error err;
  if (!code_decode(fixture_member(class, method), scratch->arena, &code, &err))
    give_up(err.message);
  return code;
}

uint32_t fixture_random(uint64_t *seed, size_t limit) {
  *seed = hash_number(*seed, 1);
  return (uint32_t)(*seed % limit);
}

Bytes fixture_mutate(Arena *arena, Bytes original, uint64_t *seed) {
  uint8_t *data = arena_copy(arena, original.data, original.size);
  for (uint32_t left = 1 + fixture_random(seed, 3); left; left--) {
    uint8_t *byte = &data[fixture_random(seed, original.size)];
    // A small step keeps an index or a length plausible, and so reaches further.
    *byte += (uint8_t)(1 + fixture_random(seed, fixture_random(seed, 2) ? 3 : 255));
  }
  return (Bytes){data, original.size};
}
