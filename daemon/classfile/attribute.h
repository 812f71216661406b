// attribute.h: the attributes of classes, fields, methods and record components.
#pragma once

#include "classfile/pool.h"
#include "model/class.h"

typedef struct Attribute {
  const char *name;
  uint32_t name_index;
  Cursor content;
} Attribute;

Attribute attribute_next(Cursor *in);

// The content of an unknown attribute may hold pool indexes, so the whole pool is folded in too.
uint64_t attribute_hash_unknown(Attribute *attribute, uint64_t hash);

// Each reads a counted list of attributes into the model.
void attributes_read_class(Cursor *in, Class *class);
void attributes_read_member(Cursor *in, Class *class, Member *member);
