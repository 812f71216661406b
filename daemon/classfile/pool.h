// pool.h: a class's constant pool. Entries are checked and resolved when they are first used, and
// remembered in the class's arena. A bad one is a fault of the cursor, and reads as "" or zero.
#pragma once

#include "base/list.h"
#include "classfile/cursor.h"
#include "classfile/syntax.h"

typedef enum Tag {
  TAG_NONE = 0, // No such entry.
  TAG_UTF8 = 1,
  TAG_INTEGER = 3,
  TAG_FLOAT,
  TAG_LONG,
  TAG_DOUBLE,
  TAG_CLASS,
  TAG_STRING,
  TAG_FIELD,
  TAG_METHOD,
  TAG_INTERFACE_METHOD,
  TAG_NAME_AND_TYPE,
  TAG_METHOD_HANDLE = 15,
  TAG_METHOD_TYPE,
  TAG_DYNAMIC,
  TAG_CALL_SITE,
  TAG_MODULE,
  TAG_PACKAGE,
  TAG_COUNT,
} Tag;

typedef struct PoolEntry {
  uint32_t offset; // Of what follows the tag, in ConstantPool.bytes.
  Tag tag;
  union {
    struct PoolText *text;
    const struct Constant *constant;
  };
} PoolEntry;

typedef struct ConstantPool {
  Arena *arena;
  Bytes bytes;
  uint64_t hash; // Of `bytes`; zero until it is needed.
  PoolEntry *entries;
  uint32_t count;
  LIST(struct Bootstrap) bootstraps; // See constant.h.
  // The two parts of the hash of the class's own annotations; see annotation_hash_class().
  uint64_t kotlin_metadata, other_annotations;
} ConstantPool;

typedef struct NameAndType {
  const char *name, *descriptor;
} NameAndType;

// Reads the pool and makes it the cursor's.
void pool_read(Cursor *in, Arena *arena);

Tag pool_tag(const ConstantPool *pool, uint32_t index);
bool pool_has_text(const ConstantPool *pool, const char *text);

// Returns a cursor on what follows the entry's tag, which must be `tag`.
Cursor pool_entry(Cursor *in, uint32_t index, Tag tag);

// Views of a Utf8 entry.
const char *pool_text(Cursor *in, uint32_t index, Syntax syntax); // In standard UTF-8.
const char *pool_raw_text(Cursor *in, uint32_t index);            // In modified UTF-8.
const char *pool_described_class(Cursor *in, uint32_t index);     // `a/B` for `La/B;`.

const char *pool_class(Cursor *in, uint32_t index, Syntax syntax);
NameAndType pool_name_and_type(Cursor *in, uint32_t index, bool of_method);

// Reads a counted list of indexes and appends the classes that they name.
void pool_read_classes(Cursor *in, TextList *out);

// Folds the value of an entry into `hash`. It is a text, a number, or an entry that only names a
// text: a string, class, module or package.
uint64_t pool_hash(Cursor *in, uint64_t hash, uint32_t index, Tag tag);

// Reads an index and does the same. The optional one accepts zero.
uint64_t pool_hash_next(Cursor *in, uint64_t hash, Tag tag);
uint64_t pool_hash_optional(Cursor *in, uint64_t hash, Tag tag);

// Folds in a counted list of indexes.
uint64_t pool_hash_list(Cursor *in, uint64_t hash, Tag tag);

// Folds in the pool as it lies in the file.
uint64_t pool_hash_whole(ConstantPool *pool, uint64_t hash);
