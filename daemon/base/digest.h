// digest.h: SHA-256 for content that is stored by its hash, and a fast hash for comparisons in
// memory.
#pragma once

#include "base/bytes.h"

typedef struct Digest {
  uint8_t bytes[32];
} Digest;

Digest digest_of(Bytes content);
bool digest_equal(Digest a, Digest b);
Bytes digest_bytes(const Digest *digest);
bool digest_from_bytes(Bytes bytes, Digest *out); // False unless there are 32.
char *digest_hex(Arena *arena, Digest digest);

// The digest of content that arrives in pieces. digester_finish() frees the digester.
typedef struct Digester Digester;
Digester *digester_new(void);
void digester_add(Digester *digester, Bytes piece);
Digest digester_finish(Digester *digester);

// Each folds one more value into `hash`. Order and boundaries count.
uint64_t hash_bytes(uint64_t hash, Bytes bytes);
uint64_t hash_text(uint64_t hash, const char *text); // Accepts NULL.
uint64_t hash_number(uint64_t hash, uint64_t number);
