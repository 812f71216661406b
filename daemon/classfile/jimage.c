// An image is a header, a perfect hash table of two arrays, the resources' locations, a pool of
// strings, and the content. Its numbers are in the byte order of the machine that it is for.
#include "classfile/jimage.h"

#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#include <zlib.h>

#include "base/file.h"
#include "base/table.h"
#include "base/text.h"

#define IMAGE_MAGIC 0xCAFEDADAU
#define COMPRESSION_MAGIC 0xCAFEFAFAU

enum { IMAGE_MAJOR_VERSION = 1, HASH_MULTIPLIER = 0x01000193 };

typedef struct Header {
  uint32_t magic, version, flags, resource_count, table_length, locations_size, strings_size;
} Header;

typedef struct __attribute__((packed)) CompressionHeader {
  uint32_t magic;
  uint64_t compressed_size, size;
  uint32_t method, configuration; // Offsets of strings.
  uint8_t is_last;
} CompressionHeader;

typedef enum Field {
  FIELD_END,
  FIELD_MODULE,
  FIELD_PARENT,
  FIELD_BASE,
  FIELD_EXTENSION,
  FIELD_OFFSET,
  FIELD_COMPRESSED_SIZE,
  FIELD_SIZE,
  FIELD_COUNT,
} Field;

typedef struct Location {
  const char *module, *parent, *base, *extension;
  uint64_t offset, compressed_size, size;
} Location;

struct Jimage {
  Bytes file, locations, strings, content;
  const int32_t *redirects;
  const uint32_t *offsets; // Into `locations`.
  uint32_t table_length;
  bool lists_packages; // As every JDK's does.
};

static bool damaged(Error *err, const char *part) {
  return error_set(err, ERROR_BAD_INPUT, "the module image has a truncated or damaged %s", part);
}

// The pool ends in a terminator. Returns NULL for a bad offset.
static const char *string_at(const Jimage *image, uint64_t offset) {
  return offset < image->strings.size ? (const char *)image->strings.data + offset : NULL;
}

// Each field is a byte of kind and length, then a big-endian value.
static bool read_fields(Bytes stream, size_t at, uint64_t fields[FIELD_COUNT]) {
  while (at < stream.size) {
    size_t kind = stream.data[at] >> 3, length = (stream.data[at] & 7U) + 1;
    at++;
    if (kind == FIELD_END)
      return true;
    if (kind >= FIELD_COUNT || fields[kind] || length > stream.size - at)
      return false;
    while (length--)
      fields[kind] = fields[kind] << 8 | stream.data[at++];
  }
  return false;
}

static bool read_location(const Jimage *image, uint32_t slot, Location *out) {
  uint64_t fields[FIELD_COUNT] = {0};
  if (slot >= image->table_length || !read_fields(image->locations, image->offsets[slot], fields))
    return false;
  *out = (Location){.module = string_at(image, fields[FIELD_MODULE]),
                    .parent = string_at(image, fields[FIELD_PARENT]),
                    .base = string_at(image, fields[FIELD_BASE]),
                    .extension = string_at(image, fields[FIELD_EXTENSION]),
                    .offset = fields[FIELD_OFFSET],
                    .compressed_size = fields[FIELD_COMPRESSED_SIZE],
                    .size = fields[FIELD_SIZE]};
  return out->module && out->parent && out->base && out->extension;
}

// The other locations describe the folders of the jrt file system.
static bool is_resource(const Location *location) {
  return *location->module && !text_equal(location->module, "modules") &&
         !text_equal(location->module, "packages");
}

static char *name_in_module(Arena *arena, const Location *location) {
  return text_format(arena, "%s%s%s%s%s", location->parent, *location->parent ? "/" : "",
                     location->base, *location->extension ? "." : "", location->extension);
}

static bool divide(Jimage *image, Error *err) {
  const Header *header = (const Header *)image->file.data;
  if (header->version >> 16 != IMAGE_MAJOR_VERSION)
    return error_set(err, ERROR_BAD_INPUT, "unknown module image version %u.%u",
                     header->version >> 16, header->version & 0xFFFF);
  uint64_t locations = sizeof(Header) + 2 * sizeof(uint32_t) * (uint64_t)header->table_length;
  uint64_t strings = locations + header->locations_size;
  uint64_t content = strings + header->strings_size;
  const uint8_t *data = image->file.data;
  if (content > image->file.size || !header->strings_size || data[content - 1])
    return damaged(err, "index");
  image->table_length = header->table_length;
  image->redirects = (const int32_t *)(header + 1);
  image->offsets = (const uint32_t *)(image->redirects + image->table_length);
  image->locations = (Bytes){data + locations, header->locations_size};
  image->strings = (Bytes){data + strings, header->strings_size};
  image->content = (Bytes){data + content, image->file.size - content};
  return true;
}

static uint32_t hash_path(const char *path, uint32_t hash) {
  for (; *path; path++)
    hash = hash * HASH_MULTIPLIER ^ (uint8_t)*path;
  return hash & INT32_MAX;
}

// Looks up `/MODULE/NAME`. The table leads every path to some slot, which must then be checked.
static bool find_path(const Jimage *image, const char *path, Arena *arena, Location *out) {
  if (!image->table_length)
    return false;
  int32_t redirect = image->redirects[hash_path(path, HASH_MULTIPLIER) % image->table_length];
  uint32_t slot = redirect < 0 ? (uint32_t)(-1 - redirect)
                               : hash_path(path, (uint32_t)redirect) % image->table_length;
  return redirect && read_location(image, slot, out) && strstr(path, out->base) &&
         text_equal(path, text_format(arena, "/%s/%s", out->module, name_in_module(arena, out)));
}

static void unmap(void *image) {
  Bytes file = ((Jimage *)image)->file;
  munmap((void *)file.data, file.size);
}

bool jimage_has_magic(int file) {
  uint32_t magic;
  return pread(file, &magic, sizeof magic, 0) == sizeof magic && magic == IMAGE_MAGIC;
}

bool jimage_open(int file, size_t size, Arena *arena, Jimage **out, Error *err) {
  if (size < sizeof(Header))
    return damaged(err, "header");
  void *data = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
  if (data == MAP_FAILED)
    return error_set(err, ERROR_IO, "the module image cannot be mapped into memory");
  Jimage *image = *out = ARENA_NEW(arena, Jimage);
  image->file = (Bytes){data, size};
  arena_defer(arena, unmap, image);
  if (!divide(image, err))
    return false;
  image->lists_packages = find_path(image, "/packages/java.lang", arena, &(Location){0});
  return true;
}

bool jimage_list(const Jimage *image, const char *suffix, Arena *arena, TextList *out, Error *err) {
  Table listed = {0};
  for (uint32_t slot = 0; slot < image->table_length; slot++) {
    Location location;
    if (!read_location(image, slot, &location))
      return damaged(err, "index");
    if (!is_resource(&location))
      continue;
    const char *name = name_in_module(arena, &location);
    if (text_equal(name, "module-info.class"))
      name = text_format(arena, "%s/%s", location.module, name);
    if (text_ends_with(name, suffix) && table_add(arena, &listed, name))
      LIST_PUSH(arena, out, name);
  }
  return true;
}

// The content of `/packages/java.util` has two numbers for each module with that folder. The second
// is the offset of the module's name.
static bool find_in_package(const Jimage *image, const char *name, Arena *arena, Location *out) {
  const char *package = text_replace(arena, path_parent(arena, name), "/", ".");
  Location list;
  if (!find_path(image, text_format(arena, "/packages/%s", package), arena, &list) ||
      list.offset > image->content.size || list.size > image->content.size - list.offset)
    return false;
  uint32_t entry[2];
  for (size_t at = 0; at + sizeof entry <= list.size; at += sizeof entry) {
    memcpy(entry, image->content.data + list.offset + at, sizeof entry);
    const char *module = string_at(image, entry[1]);
    if (module && find_path(image, text_format(arena, "/%s/%s", module, name), arena, out))
      return true;
  }
  return false;
}

static bool find_anywhere(const Jimage *image, const char *name, Arena *arena, Location *out) {
  for (uint32_t slot = 0; slot < image->table_length; slot++)
    if (read_location(image, slot, out) && is_resource(out) &&
        text_starts_with(path_name(name), out->base) &&
        text_equal(name, name_in_module(arena, out)))
      return true;
  return false;
}

// Most classes that are asked for are not there, so a miss must be as quick as a hit.
static bool find_resource(const Jimage *image, const char *name, Location *out) {
  Arena *arena = arena_new();
  bool found = text_ends_with(name, "/module-info.class")
                   ? find_path(image, text_format(arena, "/%s", name), arena, out)
               : image->lists_packages && text_ends_with(name, ".class")
                   ? find_in_package(image, name, arena, out)
                   : find_anywhere(image, name, arena, out);
  arena_free(arena);
  return found && is_resource(out);
}

static bool decompress(const Jimage *image, Bytes stored, uint8_t *out, size_t size, Error *err) {
  CompressionHeader header;
  if (stored.size < sizeof header)
    return damaged(err, "resource");
  memcpy(&header, stored.data, sizeof header);
  const char *method = string_at(image, header.method);
  if (header.magic != COMPRESSION_MAGIC || !method)
    return damaged(err, "resource");
  if (!text_equal(method, "zip") || header.size != size)
    return error_set(err, ERROR_BAD_INPUT,
                     "it is compressed with '%s', and only a single 'zip' is supported", method);
  uLongf filled = size;
  if (uncompress(out, &filled, stored.data + sizeof header, stored.size - sizeof header) != Z_OK ||
      filled != size)
    return damaged(err, "resource");
  return true;
}

bool jimage_read(const Jimage *image, const char *name, Arena *arena, Bytes *out, Error *err) {
  Location location;
  *out = (Bytes){0};
  if (!find_resource(image, name, &location))
    return true;
  uint64_t stored_size = location.compressed_size ? location.compressed_size : location.size;
  if (location.offset > image->content.size || stored_size > image->content.size - location.offset)
    return damaged(err, "resource");
  if (!file_check_size(location.size, file_size_limit(name), err))
    return false;
  Bytes stored = {image->content.data + location.offset, stored_size};
  uint8_t *data = arena_alloc(arena, location.size + 1, 1);
  if (!location.compressed_size)
    memcpy(data, stored.data, stored.size);
  else if (!decompress(image, stored, data, location.size, err))
    return false;
  *out = (Bytes){data, location.size};
  return true;
}
