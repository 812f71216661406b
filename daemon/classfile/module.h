// module.h: hashes of the attributes of module-info.class, free of constant-pool order.
#pragma once

#include "classfile/pool.h"

// Each reads an attribute's content and folds it into `hash`.
uint64_t module_hash(Cursor *in, uint64_t hash); // Less the versions of required modules.
uint64_t module_hash_packages(Cursor *in, uint64_t hash);
uint64_t module_hash_main_class(Cursor *in, uint64_t hash);

// Attributes that the JDK's tools add.
uint64_t module_hash_target(Cursor *in, uint64_t hash);
uint64_t module_hash_resolution(Cursor *in, uint64_t hash);
uint64_t module_hash_hashes(Cursor *in, uint64_t hash);
