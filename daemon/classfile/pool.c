#include "classfile/pool.h"

#include <string.h>

#include "base/digest.h"
#include "base/text.h"

// What has been worked out about a Utf8 entry, so that a long one that is often used stays cheap.
typedef struct PoolText {
  const char *raw, *standard;
  const char *described_class;
  uint64_t hash;
  uint32_t syntaxes; // A bit for each that it is known to have.
} PoolText;

static const struct {
  const char *name;
  uint8_t size; // For Utf8, that of its length.
} tags[TAG_COUNT] = {
    [TAG_UTF8] = {"Utf8", 2},
    [TAG_INTEGER] = {"Integer", 4},
    [TAG_FLOAT] = {"Float", 4},
    [TAG_LONG] = {"Long", 8},
    [TAG_DOUBLE] = {"Double", 8},
    [TAG_CLASS] = {"Class", 2},
    [TAG_STRING] = {"String", 2},
    [TAG_FIELD] = {"Fieldref", 4},
    [TAG_METHOD] = {"Methodref", 4},
    [TAG_INTERFACE_METHOD] = {"InterfaceMethodref", 4},
    [TAG_NAME_AND_TYPE] = {"NameAndType", 4},
    [TAG_METHOD_HANDLE] = {"MethodHandle", 3},
    [TAG_METHOD_TYPE] = {"MethodType", 2},
    [TAG_DYNAMIC] = {"Dynamic", 4},
    [TAG_CALL_SITE] = {"InvokeDynamic", 4},
    [TAG_MODULE] = {"Module", 2},
    [TAG_PACKAGE] = {"Package", 2},
};

// Returns the number of indexes that the entry takes.
static uint32_t read_entry(Cursor *in, uint32_t index) {
  ConstantPool *pool = in->pool;
  uint32_t tag = cursor_u1(in);
  if (tag >= TAG_COUNT || !tags[tag].name) {
    cursor_fail(in, "constant %u has the unknown tag %u", index, tag);
    return 1;
  }
  uint32_t offset = (uint32_t)(in->rest.data - pool->bytes.data);
  pool->entries[index] = (PoolEntry){.offset = offset, .tag = (Tag)tag};
  cursor_bytes(in, tag == TAG_UTF8 ? cursor_u2(in) : tags[tag].size);
  return tag == TAG_LONG || tag == TAG_DOUBLE ? 2 : 1;
}

void pool_read(Cursor *in, Arena *arena) {
  ConstantPool *pool = in->pool = ARENA_NEW(arena, ConstantPool);
  pool->arena = arena;
  pool->count = cursor_u2(in);
  pool->entries = ARENA_ARRAY(arena, PoolEntry, pool->count);
  pool->bytes = in->rest;
  uint32_t index = 1;
  while (index < pool->count && cursor_ok(in))
    index += read_entry(in, index);
  if (index != pool->count)
    cursor_fail(in, "the constant pool's count of %u does not fit its entries", pool->count);
  pool->bytes.size -= in->rest.size;
}

Tag pool_tag(const ConstantPool *pool, uint32_t index) {
  return index < pool->count ? pool->entries[index].tag : TAG_NONE;
}

static Bytes entry_bytes(const ConstantPool *pool, uint32_t index) {
  const PoolEntry *entry = &pool->entries[index];
  const uint8_t *data = pool->bytes.data + entry->offset;
  if (entry->tag == TAG_UTF8)
    return (Bytes){data + 2, (size_t)data[0] << 8 | data[1]};
  return (Bytes){data, tags[entry->tag].size};
}

// Compares with an entry that has characters beyond U+FFFF, which are longer in modified UTF-8.
static bool converts_to(Bytes raw, Bytes standard) {
  if (raw.size <= standard.size || !memchr(raw.data, 0xED, raw.size) ||
      !syntax_is_modified_utf8(raw))
    return false;
  Arena *arena = arena_new();
  const char *text = text_slice(arena, (const char *)raw.data, raw.size);
  bool equal = bytes_equal(bytes_of_text(syntax_standard_utf8(arena, text)), standard);
  arena_free(arena);
  return equal;
}

bool pool_has_text(const ConstantPool *pool, const char *text) {
  Bytes wanted = bytes_of_text(text);
  bool forms_differ = !syntax_is_modified_utf8(wanted);
  for (uint32_t index = 1; index < pool->count; index++) {
    if (pool->entries[index].tag != TAG_UTF8)
      continue;
    Bytes raw = entry_bytes(pool, index);
    if (forms_differ ? converts_to(raw, wanted) : bytes_equal(raw, wanted))
      return true;
  }
  return false;
}

static bool has_tag(Cursor *in, uint32_t index, Tag tag) {
  Tag actual = pool_tag(in->pool, index);
  if (actual == TAG_NONE)
    cursor_fail(in, "there is no constant %u", index);
  else if (actual != tag)
    cursor_fail(in, "constant %u has the tag %s, not %s", index, tags[actual].name, tags[tag].name);
  return cursor_ok(in);
}

Cursor pool_entry(Cursor *in, uint32_t index, Tag tag) {
  Bytes content = has_tag(in, index, tag) ? entry_bytes(in->pool, index) : (Bytes){0};
  return cursor_on(in, content, "constant");
}

// Returns NULL after a fault.
static PoolText *find_text(Cursor *in, uint32_t index) {
  if (!has_tag(in, index, TAG_UTF8))
    return NULL;
  ConstantPool *pool = in->pool;
  if (pool->entries[index].text)
    return pool->entries[index].text;
  Bytes bytes = entry_bytes(pool, index);
  if (!syntax_is_modified_utf8(bytes)) {
    cursor_fail(in, "constant %u is malformed UTF-8", index);
    return NULL;
  }
  PoolText *text = pool->entries[index].text = ARENA_NEW(pool->arena, PoolText);
  text->raw = text_slice(pool->arena, (const char *)bytes.data, bytes.size);
  text->standard = syntax_standard_utf8(pool->arena, text->raw);
  text->hash = hash_bytes(0, bytes);
  return text;
}

static PoolText *find_text_with(Cursor *in, uint32_t index, Syntax syntax) {
  PoolText *text = find_text(in, index);
  if (!text || text->syntaxes & 1U << syntax)
    return text;
  if (!syntax_allows(syntax, text->standard)) {
    cursor_fail(in, "illegal %s '%s'", syntax_name(syntax), text->standard);
    return NULL;
  }
  text->syntaxes |= 1U << syntax;
  return text;
}

const char *pool_text(Cursor *in, uint32_t index, Syntax syntax) {
  const PoolText *text = find_text_with(in, index, syntax);
  return text ? text->standard : "";
}

const char *pool_raw_text(Cursor *in, uint32_t index) {
  const PoolText *text = find_text(in, index);
  return text ? text->raw : "";
}

const char *pool_described_class(Cursor *in, uint32_t index) {
  PoolText *text = find_text_with(in, index, SYNTAX_CLASS_DESCRIPTOR);
  if (!text)
    return "";
  if (!text->described_class)
    text->described_class =
        text_slice(in->pool->arena, text->standard + 1, strlen(text->standard) - 2);
  return text->described_class;
}

const char *pool_class(Cursor *in, uint32_t index, Syntax syntax) {
  Cursor entry = pool_entry(in, index, TAG_CLASS);
  return pool_text(in, cursor_u2(&entry), syntax);
}

NameAndType pool_name_and_type(Cursor *in, uint32_t index, bool of_method) {
  Cursor entry = pool_entry(in, index, TAG_NAME_AND_TYPE);
  NameAndType pair;
  pair.name = pool_text(in, cursor_u2(&entry), of_method ? SYNTAX_METHOD_NAME : SYNTAX_FIELD_NAME);
  pair.descriptor = pool_text(in, cursor_u2(&entry),
                              of_method ? SYNTAX_METHOD_DESCRIPTOR : SYNTAX_FIELD_DESCRIPTOR);
  return pair;
}

void pool_read_classes(Cursor *in, TextList *out) {
  for (uint32_t left = cursor_u2(in); left && cursor_ok(in); left--)
    LIST_PUSH(in->pool->arena, out, pool_class(in, cursor_u2(in), SYNTAX_CLASS_NAME));
}

uint64_t pool_hash(Cursor *in, uint64_t hash, uint32_t index, Tag tag) {
  Cursor entry = pool_entry(in, index, tag);
  hash = hash_number(hash, tag);
  if (tag >= TAG_INTEGER && tag <= TAG_DOUBLE)
    return hash_bytes(hash, entry.rest);
  const PoolText *text = find_text(in, tag == TAG_UTF8 ? index : cursor_u2(&entry));
  return text ? hash_number(hash, text->hash) : 0;
}

uint64_t pool_hash_next(Cursor *in, uint64_t hash, Tag tag) {
  return pool_hash(in, hash, cursor_u2(in), tag);
}

uint64_t pool_hash_optional(Cursor *in, uint64_t hash, Tag tag) {
  uint32_t index = cursor_u2(in);
  return index ? pool_hash(in, hash, index, tag) : hash_number(hash, TAG_NONE);
}

uint64_t pool_hash_list(Cursor *in, uint64_t hash, Tag tag) {
  uint32_t count = cursor_u2(in);
  hash = hash_number(hash, count);
  for (uint32_t left = count; left && cursor_ok(in); left--)
    hash = pool_hash_next(in, hash, tag);
  return hash;
}

uint64_t pool_hash_whole(ConstantPool *pool, uint64_t hash) {
  if (!pool->hash)
    pool->hash = hash_bytes(0, pool->bytes);
  return hash_number(hash, pool->hash);
}
