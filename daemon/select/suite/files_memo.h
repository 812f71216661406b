// files_memo.h: a map from bytes to bytes that forgets what was not used lately, so that its size
// is bounded. Safe for any number of threads.
#pragma once

#include "base/bytes.h"

typedef struct Memo Memo;

Memo *memo_new(size_t size_limit); // In bytes, roughly.
void memo_free(Memo *memo);

// Copies the value into `arena`. A miss has NULL data.
Bytes memo_get(Memo *memo, Bytes key, Arena *arena);
// Copies a value of exactly `size` bytes to `out`, or returns false.
bool memo_get_fixed(Memo *memo, Bytes key, void *out, size_t size);
void memo_put(Memo *memo, Bytes key, Bytes value);
