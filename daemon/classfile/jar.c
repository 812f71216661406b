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
  END_ENTRY_COUNT = 10,
  END_DIRECTORY_SIZE = 12,
  END_DIRECTORY_OFFSET = 16,
  END_COMMENT_SIZE = 20,
  COMMENT_LIMIT = 65535,
  ZIP64_SIZE = 56 + 20, // The zip64 end record and its locator.
  ZIP64_ENTRY_COUNT = 32,
  ZIP64_DIRECTORY_SIZE = 40,
  ZIP64_DIRECTORY_OFFSET = 48,
  TAIL_SIZE = ZIP64_SIZE + END_SIZE + COMMENT_LIMIT,
};

// A jar may expand to whichever is more: the allowance, or its size times the ratio.
enum { ENTRY_LIMIT = 1000000, EXPANSION_ALLOWANCE = 1 << 30, EXPANSION_RATIO = 100 };

// What the end records say.
typedef struct Layout {
  // The size of a launch script that the offsets do not count; the JVM allows one, libzip does not.
  size_t prefix;
  uint64_t entry_count, directory_size;
} Layout;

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
static Layout layout_from_tail(Bytes tail, size_t file_size) {
  const uint8_t *end = find_end_record(tail);
  if (!end)
    return (Layout){0};
  uint64_t count = little_endian(end + END_ENTRY_COUNT, 2);
  uint64_t size = little_endian(end + END_DIRECTORY_SIZE, 4);
  uint64_t offset = little_endian(end + END_DIRECTORY_OFFSET, 4);
  if (end - tail.data >= ZIP64_SIZE && memcmp(end - ZIP64_SIZE, "PK\6\6", 4) == 0) {
    end -= ZIP64_SIZE;
    count = little_endian(end + ZIP64_ENTRY_COUNT, 8);
    size = little_endian(end + ZIP64_DIRECTORY_SIZE, 8);
    offset = little_endian(end + ZIP64_DIRECTORY_OFFSET, 8);
  }
  size_t position = file_size - tail.size + (size_t)(end - tail.data);
  bool fits = size <= position && offset <= position - size;
  return (Layout){fits ? position - size - offset : 0, count, fits ? size : 0};
}

// A file that starts as a zip has no prefix, or a jar cut off after a nested jar would open.
static Layout read_layout(int file, size_t file_size) {
  Arena *arena = arena_new();
  size_t size = file_size < TAIL_SIZE ? file_size : TAIL_SIZE;
  uint8_t *tail = arena_alloc(arena, size, 1);
  bool ok = pread(file, tail, size, (off_t)(file_size - size)) == (ssize_t)size;
  Layout layout = ok ? layout_from_tail((Bytes){tail, size}, file_size) : (Layout){0};
  arena_free(arena);
  char start[4];
  if (pread(file, start, sizeof start, 0) != sizeof start || memcmp(start, "PK\3\4", 4) == 0)
    layout.prefix = 0;
  return layout;
}

static bool check_entry_count(uint64_t count, Error *err) {
  return count <= ENTRY_LIMIT ||
         error_set(err, ERROR_BAD_INPUT, "it has more than %d entries", ENTRY_LIMIT);
}

// libzip reads all of the directory as it opens a jar.
static bool check_directory(Layout layout, Error *err) {
  return check_entry_count(layout.entry_count, err) &&
         (layout.directory_size <= FILE_SIZE_LIMIT ||
          error_set(err, ERROR_BAD_INPUT, "its list of entries is larger than %d MiB",
                    FILE_SIZE_LIMIT >> 20));
}

static zip_source_t *open_source(int file, size_t size, size_t prefix, zip_error_t *failure) {
  int copy = fcntl(file, F_DUPFD_CLOEXEC, 0);
  FILE *stream = copy < 0 ? NULL : fdopen(copy, "rb");
  if (!stream) {
    zip_error_set(failure, ZIP_ER_OPEN, errno);
    if (copy >= 0)
      close(copy);
    return NULL;
  }
  zip_source_t *source =
      zip_source_filep_create(stream, prefix, (zip_int64_t)(size - prefix), failure);
  if (!source)
    (void)fclose(stream);
  return source;
}

static zip_t *open_zip(int file, size_t size, Error *err) {
  Layout layout = read_layout(file, size);
  if (!check_directory(layout, err))
    return NULL;
  zip_error_t failure;
  zip_error_init(&failure);
  zip_source_t *source = open_source(file, size, layout.prefix, &failure);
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

// No entry is expanded beyond its declared size, so this holds for entries that overlap or lie too.
static bool check_expansion(zip_t *zip, size_t file_size, Error *err) {
  uint64_t count = (uint64_t)zip_get_num_entries(zip, 0);
  uint64_t left = (uint64_t)file_size * EXPANSION_RATIO;
  left = left < EXPANSION_ALLOWANCE ? EXPANSION_ALLOWANCE : left;
  for (uint64_t i = 0; i < count; i++) {
    zip_stat_t info;
    if (zip_stat_index(zip, i, ZIP_FL_ENC_RAW, &info) != 0)
      return error_set(err, ERROR_BAD_INPUT, "%s", zip_strerror(zip));
    if (info.size > left)
      return error_set(err, ERROR_BAD_INPUT,
                       "it expands to more than %d GiB, and to more than %d times its size",
                       EXPANSION_ALLOWANCE >> 30, EXPANSION_RATIO);
    left -= info.size;
  }
  return check_entry_count(count, err);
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
  return check_expansion(jar->zip, size, err) && index_entries(jar, arena, err);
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
  if (!file_check_size(info.size, file_size_limit(name), err))
    return false;
  zip_file_t *entry = zip_fopen_index(jar->zip, *index, 0);
  if (!entry)
    return error_set(err, ERROR_BAD_INPUT, "%s", zip_strerror(jar->zip));
  bool ok = expand(entry, info.size, arena, out, err);
  zip_fclose(entry);
  return ok;
}
