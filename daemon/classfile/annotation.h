// annotation.h: hashes of the attributes that hold annotations, free of constant-pool order.
#pragma once

#include "classfile/pool.h"

// Each reads an attribute's content and folds it into `hash`. The annotations' own types are
// appended to `types`, unless that is NULL.
uint64_t annotation_hash_list(Cursor *in, uint64_t hash, TextList *types);
uint64_t annotation_hash_parameters(Cursor *in, uint64_t hash, TextList *types);
// Of a kotlin.Metadata it folds in only that it is there, and leaves its content in the pool.
uint64_t annotation_hash_class(Cursor *in, uint64_t hash, TextList *types);
uint64_t annotation_hash_type_uses(Cursor *in, uint64_t hash);
uint64_t annotation_hash_default(Cursor *in, uint64_t hash);
