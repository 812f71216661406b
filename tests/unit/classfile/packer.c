#include "packer.h"

#include <string.h>
#include <zlib.h>

#include "support/scratch.h"

enum { ZLIB_HEADER_SIZE = 2, ZLIB_TRAILER_SIZE = 4 };

static void add(Buffer *out, Bytes bytes) {
  buffer_add(out, bytes.data, bytes.size);
}

static void add_number(Buffer *out, uint64_t value, size_t size) {
  for (; size; size--, value >>= 8)
    buffer_add(out, &(uint8_t){(uint8_t)value}, 1);
}

static Bytes compressed(Arena *arena, Bytes content) {
  uLongf size = compressBound(content.size);
  uint8_t *data = arena_alloc(arena, size, 1);
  assert_int_equal(compress(data, &size, content.data, content.size), Z_OK);
  return (Bytes){data, size};
}

// The fields that the local header and the directory share.
static void add_description(Buffer *out, const PackedFile *file, Bytes stored) {
  add_number(out, 20, 4); // The version needed, and no flags.
  add_number(out, file->deflated ? Z_DEFLATED : 0, 2);
  add_number(out, 0, 4); // The time.
  add_number(out, crc32(0, file->content.data, (uInt)file->content.size), 4);
  add_number(out, stored.size, 4);
  add_number(out, file->claimed_size ? file->claimed_size : file->content.size, 4);
  add_number(out, strlen(file->name), 4); // And no extra field.
}

static void add_file(Buffer *out, Buffer *directory, const PackedFile *file) {
  Bytes stored = file->content;
  if (file->deflated) {
    stored = compressed(out->arena, stored);
    stored.data += ZLIB_HEADER_SIZE;
    stored.size -= ZLIB_HEADER_SIZE + ZLIB_TRAILER_SIZE;
  }
  buffer_add(directory, "PK\1\2\24\0", 6);
  add_description(directory, file, stored);
  add_number(directory, 0, 10); // No comment, disk or attributes.
  add_number(directory, out->size, 4);
  add(directory, bytes_of_text(file->name));

  buffer_add(out, "PK\3\4", 4);
  add_description(out, file, stored);
  add(out, bytes_of_text(file->name));
  add(out, stored);
}

Bytes pack_jar(Arena *arena, const PackedFile *files, size_t count) {
  Buffer out = {.arena = arena}, directory = {.arena = arena};
  for (size_t i = 0; i < count; i++)
    add_file(&out, &directory, &files[i]);
  size_t offset = out.size;
  add(&out, buffer_bytes(&directory));
  buffer_add(&out, "PK\5\6\0\0\0\0", 8);
  add_number(&out, count, 2);
  add_number(&out, count, 2);
  add_number(&out, directory.size, 4);
  add_number(&out, offset, 6); // And no comment.
  return buffer_bytes(&out);
}

static Bytes compressed_resource(Arena *arena, Bytes content, uint32_t method_offset) {
  Bytes data = compressed(arena, content);
  Buffer out = {.arena = arena};
  buffer_add(&out, &(uint32_t){0xCAFEFAFA}, sizeof(uint32_t));
  buffer_add(&out, (uint64_t[]){data.size, content.size}, 2 * sizeof(uint64_t));
  buffer_add(&out, (uint32_t[]){method_offset, 0}, 2 * sizeof(uint32_t));
  add_number(&out, 1, 1);
  add(&out, data);
  return buffer_bytes(&out);
}

Bytes pack_image(Arena *arena, Bytes content, const char *method) {
  static const char names[] = "\0shop\0a\0B\0class"; // At offsets 1, 6, 8 and 10.
  Buffer strings = {.arena = arena};
  buffer_add(&strings, names, sizeof names);
  if (method)
    buffer_add(&strings, method, strlen(method) + 1);
  Bytes stored = method ? compressed_resource(arena, content, sizeof names) : content;
  assert_true(stored.size <= UINT8_MAX && content.size <= UINT8_MAX);
  uint8_t location[] = {1 << 3, 1,
                        2 << 3, 6,
                        3 << 3, 8,
                        4 << 3, 10,
                        6 << 3, method ? (uint8_t)stored.size : 0,
                        7 << 3, (uint8_t)content.size,
                        0};
  uint32_t header[] = {0xCAFEDADA, 1 << 16, 0, 1, 1, sizeof location, (uint32_t)strings.size};
  int32_t table[] = {-1, 0};
  Buffer out = {.arena = arena};
  buffer_add(&out, header, sizeof header);
  buffer_add(&out, table, sizeof table);
  buffer_add(&out, location, sizeof location);
  add(&out, buffer_bytes(&strings));
  add(&out, stored);
  return buffer_bytes(&out);
}
