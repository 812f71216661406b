#include "select/suite/blobs.h"

#include "classfile/classfile.h"

bool blobs_get(const Blobs *blobs, Digest digest, Arena *arena, Bytes *out, Error *err) {
  const TableEntry *entry = table_find(&blobs->at_hand, digest_bytes(&digest));
  if (!entry)
    return store_get_blob(blobs->store, digest, arena, out, err);
  const Bytes *content = entry->value;
  *out = bytes_copy(arena, content->data, content->size);
  return true;
}

bool blobs_read_class(const Blobs *blobs, const ProgramEntry *entry, Arena *arena,
                      const Class **out, Error *err) {
  Bytes content;
  if (!blobs_get(blobs, entry->digest, arena, &content, err))
    return false;
  if (!content.data)
    return error_set(err, ERROR_STORE, "the store has lost the class %s", entry->name);
  return classfile_read(content, arena, out, err) ||
         error_wrap(err, "cannot read the stored class %s", entry->name);
}
