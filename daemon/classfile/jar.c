#include "classfile/jar.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <zip.h>

#include "base/file.h"
#include "base/table.h"
#include "base/text.h"

// The records that end a zip file: their sizes, and the offsets of their fields.
enum {
  END_SIZE = 22,
  END_DIRECTORY_SIZE = 12,
  END_DIRECTORY_OFFSET = 16,
  END_COMMENT_SIZE = 20,
  COMMENT_LIMIT = 65535,
  ZIP64_SIZE = 56 + 20, // The zip64 end record and its locator.
  ZIP64_DIRECTORY_SIZE = 40,
  ZIP64_DIRECTORY_OFFSET = 48,
  TAIL_SIZE = ZIP64_SIZE + END_SIZE + COMMENT_LIMIT,
};

struct Jar {
  zip_t *zip;
  Table entries; // Name to zip_uint64_t index.
  TextList folders;
};

static uint64_t little_endian(const uint8_t *data, size_t size) {
  uint64_t value = 0;
  while (size--)
    value = value << 8 | data[size];
  return value;
}

static const uint8_t *find_end_record(Bytes tail) {
  for (size_t comment = 0; comment + END_SIZE <= tail.size; comment++) {
    const uint8_t *end = tail.data + tail.size - END_SIZE - comment;
    if (memcmp(end, "PK\5\6", 4) == 0 && little_endian(end + END_COMMENT_SIZE, 2) == comment)
      return end;
  }
  return NULL;
}

// The directory ends where the end records begin, so the difference between where it is and where
// it claims to be is the size of what was put before the archive.
static size_t prefix_from_tail(Bytes tail, size_t file_size) {
  const uint8_t *end = find_end_record(tail);
  if (!end)
    return 0;
  uint64_t size = little_endian(end + END_DIRECTORY_SIZE, 4);
  uint64_t offset = little_endian(end + END_DIRECTORY_OFFSET, 4);
  if (end - tail.data >= ZIP64_SIZE && memcmp(end - ZIP64_SIZE, "PK\6\6", 4) == 0) {
    end -= ZIP64_SIZE;
    size = little_endian(end + ZIP64_DIRECTORY_SIZE, 8);
    offset = little_endian(end + ZIP64_DIRECTORY_OFFSET, 8);
  }
  size_t position = file_size - tail.size + (size_t)(end - tail.data);
  return size <= position && offset <= position - size ? position - size - offset : 0;
}

// The size of a launch script that the archive's offsets do not count; the JVM allows one, libzip
// does not. A file that starts as a zip has none, or a jar cut off after a nested jar would open.
static size_t prefix_size(int file, size_t file_size) {
  char start[4];
  if (pread(file, start, sizeof start, 0) != sizeof start || memcmp(start, "PK\3\4", 4) == 0)
    return 0;
  Arena *arena = arena_new();
  size_t size = file_size < TAIL_SIZE ? file_size : TAIL_SIZE;
  uint8_t *tail = arena_alloc(arena, size, 1);
  bool ok = pread(file, tail, size, (off_t)(file_size - size)) == (ssize_t)size;
  size_t prefix = ok ? prefix_from_tail((Bytes){tail, size}, file_size) : 0;
  arena_free(arena);
  return prefix;
}

static zip_source_t *open_source(int file, size_t size, zip_error_t *failure) {
  int copy = fcntl(file, F_DUPFD_CLOEXEC, 0);
  FILE *stream = copy < 0 ? NULL : fdopen(copy, "rb");
  if (!stream) {
    zip_error_set(failure, ZIP_ER_OPEN, errno);
    if (copy >= 0)
      close(copy);
    return NULL;
  }
  size_t prefix = prefix_size(file, size);
  zip_source_t *source =
      zip_source_filep_create(stream, prefix, (zip_int64_t)(size - prefix), failure);
  if (!source)
    (void)fclose(stream);
  return source;
}

static zip_t *open_zip(int file, size_t size, Error *err) {
  zip_error_t failure;
  zip_error_init(&failure);
  zip_source_t *source = open_source(file, size, &failure);
  zip_t *zip = source ? zip_open_from_source(source, ZIP_RDONLY, &failure) : NULL;
  if (!zip) {
    zip_source_free(source);
    if (zip_error_code_zip(&failure) == ZIP_ER_NOZIP)
      error_set(err, ERROR_BAD_INPUT, "not a jar, or a truncated one");
    else
      error_set(err, source ? ERROR_BAD_INPUT : ERROR_IO, "%s", zip_error_strerror(&failure));
  }
  zip_error_fini(&failure);
  return zip;
}

static void close_zip(void *zip) {
  zip_discard(zip);
}

// Of two entries with one name the JVM loads the later, whereas libzip would find the earlier.
static bool index_entries(Jar *jar, Arena *arena, Error *err) {
  size_t count = (size_t)zip_get_num_entries(jar->zip, 0);
  zip_uint64_t *indexes = ARENA_ARRAY(arena, zip_uint64_t, count);
  for (size_t i = 0; i < count; i++) {
    const char *name = zip_get_name(jar->zip, i, ZIP_FL_ENC_RAW);
    if (!name)
      return error_set(err, ERROR_BAD_INPUT, "%s", zip_strerror(jar->zip));
    indexes[i] = i;
    if (text_ends_with(name, "/"))
      LIST_PUSH(arena, &jar->folders, text_copy(arena, name));
    else
      table_put(arena, &jar->entries, name, &indexes[i]);
  }
  return true;
}

bool jar_open(int file, size_t size, Arena *arena, Jar **out, Error *err) {
  if (!size)
    return error_set(err, ERROR_BAD_INPUT, "the file is empty");
  Jar *jar = ARENA_NEW(arena, Jar);
  jar->zip = open_zip(file, size, err);
  if (!jar->zip)
    return false;
  arena_defer(arena, close_zip, jar->zip);
  *out = jar;
  return index_entries(jar, arena, err);
}

void jar_list(const Jar *jar, const char *suffix, Arena *arena, TextList *out) {
  TABLE_EACH (entry, jar->entries)
    if (text_ends_with((const char *)entry->key.data, suffix))
      LIST_PUSH(arena, out, text_copy(arena, (const char *)entry->key.data));
}

void jar_list_folders(const Jar *jar, Arena *arena, TextList *out) {
  LIST_EACH (folder, jar->folders)
    LIST_PUSH(arena, out, text_copy(arena, *folder));
}

// Asks for a byte too many: libzip checks the CRC only when it meets the end.
static bool expand(zip_file_t *entry, size_t size, Arena *arena, Bytes *out, Error *err) {
  uint8_t *data = arena_alloc(arena, size + 1, 1);
  size_t filled = 0;
  zip_int64_t count = 1;
  while (count > 0 && filled <= size) {
    count = zip_fread(entry, data + filled, size + 1 - filled);
    if (count < 0)
      return error_set(err, ERROR_BAD_INPUT, "%s", zip_file_strerror(entry));
    filled += (size_t)count;
  }
  if (filled != size)
    return error_set(err, ERROR_BAD_INPUT, "it does not have its declared size of %zu bytes", size);
  *out = (Bytes){data, size};
  return true;
}

bool jar_read(Jar *jar, const char *name, Arena *arena, Bytes *out, Error *err) {
  const zip_uint64_t *index = table_get(&jar->entries, name);
  *out = (Bytes){0};
  if (!index)
    return true;
  zip_stat_t info;
  if (zip_stat_index(jar->zip, *index, 0, &info) != 0)
    return error_set(err, ERROR_BAD_INPUT, "%s", zip_strerror(jar->zip));
  if (info.size > FILE_SIZE_LIMIT)
    return error_set(err, ERROR_BAD_INPUT, "larger than %d MiB", FILE_SIZE_LIMIT >> 20);
  zip_file_t *entry = zip_fopen_index(jar->zip, *index, 0);
  if (!entry)
    return error_set(err, ERROR_BAD_INPUT, "%s", zip_strerror(jar->zip));
  bool ok = expand(entry, info.size, arena, out, err);
  zip_fclose(entry);
  return ok;
}
