#include "classfile/annotation.h"

#include "base/digest.h"
#include "base/text.h"

enum { DEPTH_LIMIT = 256 };

static uint64_t hash_value(Cursor *in, uint64_t hash, uint32_t depth);

static uint64_t hash_annotation(Cursor *in, uint64_t hash, TextList *types, uint32_t depth) {
  uint32_t type = cursor_u2(in);
  if (types)
    LIST_PUSH(in->pool->arena, types, pool_described_class(in, type));
  uint32_t count = cursor_u2(in);
  hash = hash_number(pool_hash(in, hash, type, TAG_UTF8), count);
  for (uint32_t left = count; left && cursor_ok(in); left--)
    hash = hash_value(in, pool_hash_next(in, hash, TAG_UTF8), depth + 1);
  return hash;
}

static uint64_t hash_array(Cursor *in, uint64_t hash, uint32_t depth) {
  uint32_t count = cursor_u2(in);
  hash = hash_number(hash, count);
  for (uint32_t left = count; left && cursor_ok(in); left--)
    hash = hash_value(in, hash, depth + 1);
  return hash;
}

static uint64_t hash_value(Cursor *in, uint64_t hash, uint32_t depth) {
  if (depth > DEPTH_LIMIT)
    cursor_fail(in, "annotations are nested too deeply: the limit is %d levels", DEPTH_LIMIT);
  uint32_t kind = cursor_u1(in);
  hash = hash_number(hash, kind);
  switch (kind) {
  case 'B':
  case 'C':
  case 'I':
  case 'S':
  case 'Z':
    return pool_hash_next(in, hash, TAG_INTEGER);
  case 'D':
    return pool_hash_next(in, hash, TAG_DOUBLE);
  case 'F':
    return pool_hash_next(in, hash, TAG_FLOAT);
  case 'J':
    return pool_hash_next(in, hash, TAG_LONG);
  case 's':
  case 'c':
    return pool_hash_next(in, hash, TAG_UTF8);
  case 'e':
    return pool_hash_next(in, pool_hash_next(in, hash, TAG_UTF8), TAG_UTF8);
  case '@':
    return hash_annotation(in, hash, NULL, depth);
  case '[':
    return hash_array(in, hash, depth);
  default:
    cursor_fail(in, "an annotation's value has the unknown tag %u", kind);
    return 0;
  }
}

uint64_t annotation_hash_list(Cursor *in, uint64_t hash, TextList *types) {
  uint32_t count = cursor_u2(in);
  hash = hash_number(hash, count);
  for (uint32_t left = count; left && cursor_ok(in); left--)
    hash = hash_annotation(in, hash, types, 0);
  return hash;
}

uint64_t annotation_hash_class(Cursor *in, uint64_t hash, TextList *types) {
  uint32_t count = cursor_u2(in);
  hash = hash_number(hash, count);
  for (uint32_t left = count; left && cursor_ok(in); left--) {
    uint64_t one = hash_annotation(in, 0, types, 0);
    bool is_metadata = text_equal(types->items[types->count - 1], "kotlin/Metadata");
    if (is_metadata)
      in->pool->kotlin_metadata = hash_number(in->pool->kotlin_metadata, one);
    hash = hash_number(hash, is_metadata ? 0 : one);
  }
  return hash;
}

uint64_t annotation_hash_parameters(Cursor *in, uint64_t hash, TextList *types) {
  uint32_t count = cursor_u1(in);
  hash = hash_number(hash, count);
  for (uint32_t left = count; left && cursor_ok(in); left--)
    hash = annotation_hash_list(in, hash, types);
  return hash;
}

// The layouts are those of JVMS 4.7.20.1. Targets in code are accepted on declarations too, where
// some versions of javac put them.
static size_t read_target_size(Cursor *in) {
  uint32_t kind = cursor_u1(in);
  if (kind >= 0x13 && kind <= 0x15)
    return 0;
  if (kind <= 0x01 || kind == 0x16)
    return 1;
  if ((kind >= 0x10 && kind <= 0x17) || (kind >= 0x42 && kind <= 0x46))
    return 2;
  if (kind >= 0x47 && kind <= 0x4B)
    return 3;
  if (kind == 0x40 || kind == 0x41)
    return 6 * (size_t)cursor_u2(in);
  cursor_fail(in, "a type annotation has the unknown target %u", kind);
  return 0;
}

uint64_t annotation_hash_type_uses(Cursor *in, uint64_t hash) {
  for (uint32_t left = cursor_u2(in); left && cursor_ok(in); left--) {
    // The target and the path within it hold no pool index.
    Bytes place = in->rest;
    cursor_bytes(in, read_target_size(in));
    cursor_bytes(in, 2 * (size_t)cursor_u1(in));
    place.size -= in->rest.size;
    hash = hash_annotation(in, hash_bytes(hash, place), NULL, 0);
  }
  return hash;
}

uint64_t annotation_hash_default(Cursor *in, uint64_t hash) {
  return hash_value(in, hash, 0);
}
