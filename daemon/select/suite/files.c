#include "select/suite/files.h"

#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"
#include "select/suite/files_memo.h"

enum {
  DIGESTS_LIMIT = 128 << 20,
  NOTES_LIMIT = 96 << 20,
  VALUES_LIMIT = 128 << 20,
  INDEXES_LIMIT = 128 << 20,
  PIECE_SIZE = 64 << 10,
};

struct FileCache {
  Arena *arena;
  Memo *digests; // Stamp to Digest.
  Memo *notes;
  Cache *values, *indexes;
};

FileCache *file_cache_new(void) {
  Arena *arena = arena_new();
  FileCache *cache = ARENA_NEW(arena, FileCache);
  Cache *values = cache_new(VALUES_LIMIT, NULL);
  // A large project has a large roster, but may have many indexes of which none is large.
  *cache = (FileCache){arena, memo_new(DIGESTS_LIMIT), memo_new(NOTES_LIMIT), values,
                       cache_new(INDEXES_LIMIT, values)};
  return cache;
}

void file_cache_free(FileCache *cache) {
  if (!cache)
    return;
  memo_free(cache->digests);
  memo_free(cache->notes);
  cache_free(cache->values);
  cache_free(cache->indexes);
  arena_free(cache->arena);
}

Cache *file_cache_values(FileCache *cache) {
  return cache->values;
}

Cache *file_cache_indexes(FileCache *cache) {
  return cache->indexes;
}

static Bytes stamp_bytes(const Stamp *stamp) {
  return (Bytes){(const uint8_t *)stamp, sizeof *stamp};
}

// Returns the size that was read, or -1 with errno set.
static int64_t digest_stream(int file, Digest *out) {
  uint8_t piece[PIECE_SIZE];
  Digester *digester = digester_new();
  int64_t size = 0;
  ssize_t count;
  while ((count = TEMP_FAILURE_RETRY(read(file, piece, sizeof piece))) > 0) {
    digester_add(digester, (Bytes){piece, (size_t)count});
    size += count;
  }
  int cause = errno;
  *out = digester_finish(digester);
  errno = cause;
  return count < 0 ? -1 : size;
}

static bool not_regular(const char *path, Error *err) {
  return error_set(err, ERROR_BAD_INPUT, "cannot read '%s': not a regular file", path);
}

static bool digest_open_file(FileCache *cache, int file, const char *path, KnownFile *out,
                             Error *err) {
  int64_t now = clock_micros();
  struct stat info;
  if (fstat(file, &info) != 0)
    return error_from_errno(err, "read", path);
  if (!S_ISREG(info.st_mode))
    return not_regular(path, err);
  Stamp before = stamp_of(&info);
  int64_t size = digest_stream(file, &out->digest);
  if (size < 0 || fstat(file, &info) != 0)
    return error_from_errno(err, "read", path);
  Stamp after = stamp_of(&info);
  // The kernel's own files change under one stamp, and give a size that is not theirs.
  if (size > 0 && size == before.size && stamp_has_settled(&before, now) &&
      stamp_equal(&before, &after)) {
    memo_put(cache->digests, stamp_bytes(&before), digest_bytes(&out->digest));
    out->stamp = before;
  }
  return true;
}

bool file_cache_examine(FileCache *cache, const char *path, const struct stat *info, KnownFile *out,
                        Error *err) {
  if (!S_ISREG(info->st_mode))
    return not_regular(path, err);
  out->stamp = stamp_of(info);
  if (memo_get_fixed(cache->digests, stamp_bytes(&out->stamp), &out->digest, sizeof out->digest))
    return true;
  out->stamp = (Stamp){0};
  // O_NONBLOCK, in case a pipe has just taken the file's place.
  int file = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);
  if (file < 0)
    return error_from_errno(err, "read", path);
  bool ok = digest_open_file(cache, file, path, out, err);
  close(file);
  return ok;
}

bool file_cache_state(FileCache *cache, const char *path, FileState *out, Error *err) {
  struct stat info;
  if (stat(path, &info) != 0)
    return error_from_errno(err, "read", path);
  KnownFile known = {0};
  bool ok = file_cache_examine(cache, path, &info, &known, err);
  *out = (FileState){known.digest, info.st_mtim};
  return ok;
}

bool file_cache_digest(FileCache *cache, const char *path, Digest *out, Error *err) {
  FileState state = {0};
  if (!file_cache_state(cache, path, &state, err))
    return false;
  *out = state.digest;
  return true;
}

typedef struct NoteKey {
  Digest digest;
  uint64_t topic;
} NoteKey;

void file_cache_put_note(FileCache *cache, Digest digest, const char *topic, Bytes note) {
  NoteKey key = {digest, hash_text(0, topic)};
  memo_put(cache->notes, (Bytes){(const uint8_t *)&key, sizeof key}, note);
}

Bytes file_cache_get_note(FileCache *cache, Digest digest, const char *topic, Arena *arena) {
  NoteKey key = {digest, hash_text(0, topic)};
  return memo_get(cache->notes, (Bytes){(const uint8_t *)&key, sizeof key}, arena);
}

static bool digest_listing(const char *path, Digest *out, Error *err) {
  Arena *arena = arena_new();
  TextList names = {0};
  bool ok = folder_list(path, arena, &names, err);
  Digester *digester = digester_new();
  LIST_EACH (name, names)
    digester_add(digester, (Bytes){(const uint8_t *)*name, strlen(*name) + 1});
  *out = digester_finish(digester);
  arena_free(arena);
  return ok;
}

static Bytes content_value(FileCache *cache, const char *path, const struct stat *info,
                           Arena *arena) {
  bool is_folder = S_ISDIR(info->st_mode);
  KnownFile known;
  Error ignored;
  if (is_folder ? !digest_listing(path, &known.digest, &ignored)
                : !file_cache_examine(cache, path, info, &known, &ignored))
    return bytes_of_text("!");
  uint8_t *value = arena_alloc(arena, 1 + sizeof(Digest), 1);
  value[0] = is_folder ? 'd' : 'f';
  memcpy(value + 1, &known.digest, sizeof(Digest));
  return (Bytes){value, 1 + sizeof(Digest)};
}

Bytes file_cache_value(FileCache *cache, Winnow__Fact__Kind kind, const char *path, Arena *arena) {
  struct stat info;
  if (stat(path, &info) != 0)
    return bytes_of_text("-");
  if (!S_ISREG(info.st_mode) && !S_ISDIR(info.st_mode))
    return bytes_of_text("o");
  if (kind == WINNOW__FACT__KIND__FILE_CONTENT)
    return content_value(cache, path, &info, arena);
  if (S_ISDIR(info.st_mode))
    return bytes_of_text("d");
  if (kind == WINNOW__FACT__KIND__FILE_SIZE)
    return bytes_of_text(text_format(arena, "f%lld", (long long)info.st_size));
  return bytes_of_text("f");
}
