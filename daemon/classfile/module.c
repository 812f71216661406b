#include "classfile/module.h"

#include "base/digest.h"

static uint64_t hash_each(Cursor *in, uint64_t hash, uint64_t (*hash_one)(Cursor *, uint64_t)) {
  uint32_t count = cursor_u2(in);
  hash = hash_number(hash, count);
  for (uint32_t left = count; left && cursor_ok(in); left--)
    hash = hash_one(in, hash);
  return hash;
}

static uint64_t hash_name_and_flags(Cursor *in, uint64_t hash, Tag tag) {
  hash = pool_hash_next(in, hash, tag);
  return hash_number(hash, cursor_u2(in));
}

static uint64_t hash_requirement(Cursor *in, uint64_t hash) {
  hash = hash_name_and_flags(in, hash, TAG_MODULE);
  cursor_u2(in); // The version that the compiler happened to see.
  return hash;
}

static uint64_t hash_package_grant(Cursor *in, uint64_t hash) {
  return pool_hash_list(in, hash_name_and_flags(in, hash, TAG_PACKAGE), TAG_MODULE);
}

static uint64_t hash_provision(Cursor *in, uint64_t hash) {
  return pool_hash_list(in, pool_hash_next(in, hash, TAG_CLASS), TAG_CLASS);
}

uint64_t module_hash(Cursor *in, uint64_t hash) {
  hash = hash_name_and_flags(in, hash, TAG_MODULE);
  hash = pool_hash_optional(in, hash, TAG_UTF8); // version
  hash = hash_each(in, hash, hash_requirement);
  hash = hash_each(in, hash, hash_package_grant); // exports
  hash = hash_each(in, hash, hash_package_grant); // opens
  hash = pool_hash_list(in, hash, TAG_CLASS);     // uses
  return hash_each(in, hash, hash_provision);
}

uint64_t module_hash_packages(Cursor *in, uint64_t hash) {
  return pool_hash_list(in, hash, TAG_PACKAGE);
}

uint64_t module_hash_main_class(Cursor *in, uint64_t hash) {
  return pool_hash_next(in, hash, TAG_CLASS);
}

uint64_t module_hash_target(Cursor *in, uint64_t hash) {
  return pool_hash_optional(in, hash, TAG_UTF8);
}

uint64_t module_hash_resolution(Cursor *in, uint64_t hash) {
  return hash_number(hash, cursor_u2(in));
}

static uint64_t hash_module_digest(Cursor *in, uint64_t hash) {
  hash = pool_hash_next(in, hash, TAG_MODULE);
  return hash_bytes(hash, cursor_bytes(in, cursor_u2(in)));
}

uint64_t module_hash_hashes(Cursor *in, uint64_t hash) {
  return hash_each(in, pool_hash_next(in, hash, TAG_UTF8), hash_module_digest);
}
