// files.h: the state of files, remembered between queries. Safe for any number of threads.
#pragma once

#include <time.h>

#include "base/cache.h"
#include "base/error.h"
#include "select/suite/stamp.h"
#include "trace.pb-c.h"

typedef struct FileCache FileCache;

FileCache *file_cache_new(void);
void file_cache_free(FileCache *cache);

// The digest of a regular file of any size. A file that was rewritten is read again, even with the
// same size and modification time.
bool file_cache_digest(FileCache *cache, const char *path, Digest *out, Error *err);

// The same, with the file's modification time.
typedef struct FileState {
  Digest digest;
  struct timespec modified;
} FileState;
bool file_cache_state(FileCache *cache, const char *path, FileState *out, Error *err);

// The same for a file that stat() has just described. While the file has `out->stamp`, it has that
// digest. The stamp is zeroed if the file changed too lately for that to be sure.
typedef struct KnownFile {
  Stamp stamp;
  Digest digest;
} KnownFile;
bool file_cache_examine(FileCache *cache, const char *path, const struct stat *info, KnownFile *out,
                        Error *err);

// Where larger things are remembered. The indexes of recordings are bulky and seldom needed, so
// they lie apart, where they push out nothing that each question needs.
Cache *file_cache_values(FileCache *cache);
Cache *file_cache_indexes(FileCache *cache);

// Remembers what was worked out from content with this digest, under the name `topic`. It may be
// forgotten at any time; a miss has NULL data.
void file_cache_put_note(FileCache *cache, Digest digest, const char *topic, Bytes note);
Bytes file_cache_get_note(FileCache *cache, Digest digest, const char *topic, Arena *arena);

// What a fact of kind FILE_KIND, FILE_SIZE or FILE_CONTENT about `path` would have as its value
// now. Links are followed. The first byte is '-' for nothing, 'f' for a regular file, 'd' for a
// folder, 'o' for anything else, or '!' if content is asked for and cannot be read. For FILE_SIZE a
// file's size follows in decimal. For FILE_CONTENT the SHA-256 of a file follows, or that of a
// folder's names, sorted by bytes and each ended by a zero byte.
Bytes file_cache_value(FileCache *cache, Winnow__Fact__Kind kind, const char *path, Arena *arena);
