#include "base/digest.h"

#include <openssl/evp.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

static EVP_MD *sha256;

// Fetched once: OpenSSL's implicit look-up costs more than hashing a small class file.
static void fetch_sha256(void) {
  sha256 = EVP_MD_fetch(NULL, "SHA256", NULL);
}

Digester *digester_new(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, fetch_sha256);
  EVP_MD_CTX *context = EVP_MD_CTX_new();
  if (!context || !EVP_DigestInit_ex(context, sha256, NULL))
    abort();
  return (Digester *)context;
}

void digester_add(Digester *digester, Bytes piece) {
  if (!EVP_DigestUpdate((EVP_MD_CTX *)digester, piece.data, piece.size))
    abort();
}

Digest digester_finish(Digester *digester) {
  Digest digest;
  if (!EVP_DigestFinal_ex((EVP_MD_CTX *)digester, digest.bytes, NULL))
    abort();
  EVP_MD_CTX_free((EVP_MD_CTX *)digester);
  return digest;
}

Digest digest_of(Bytes content) {
  Digester *digester = digester_new();
  digester_add(digester, content);
  return digester_finish(digester);
}

bool digest_equal(Digest a, Digest b) {
  return memcmp(a.bytes, b.bytes, sizeof a.bytes) == 0;
}

Bytes digest_bytes(const Digest *digest) {
  return (Bytes){digest->bytes, sizeof digest->bytes};
}

bool digest_from_bytes(Bytes bytes, Digest *out) {
  if (bytes.size != sizeof out->bytes)
    return false;
  memcpy(out->bytes, bytes.data, bytes.size);
  return true;
}

char *digest_hex(Arena *arena, Digest digest) {
  static const char digits[] = "0123456789abcdef";
  char *hex = arena_alloc(arena, 2 * sizeof digest.bytes + 1, 1);
  for (size_t i = 0; i < sizeof digest.bytes; i++) {
    hex[2 * i] = digits[digest.bytes[i] >> 4];
    hex[2 * i + 1] = digits[digest.bytes[i] & 15];
  }
  return hex;
}

uint64_t hash_bytes(uint64_t hash, Bytes bytes) {
  return XXH3_64bits_withSeed(bytes.data, bytes.size, hash);
}

uint64_t hash_text(uint64_t hash, const char *text) {
  return text ? hash_bytes(hash, bytes_of_text(text)) : hash_number(hash, 0);
}

uint64_t hash_number(uint64_t hash, uint64_t number) {
  uint64_t both[] = {hash, number};
  return XXH3_64bits(both, sizeof both);
}
