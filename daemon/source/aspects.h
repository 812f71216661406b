// aspects.h: fills in the hashes and the annotations of a declaration.
#pragma once

#include "source/fingerprint.h"
#include "source/shape.h"

typedef struct AspectWriter {
  const Context *context;
  Mentions *mentions; // May be NULL.
  Declaration *declaration;
} AspectWriter;

// Adds the annotations anywhere in `node`, which may be NULL. `place` tells apart the parts of a
// declaration that may bear them.
void aspects_add_annotations(const AspectWriter *writer, const Node *node, uint64_t place);

// Adds what erasure takes from `type`, and the annotations in it.
void aspects_add_type(const AspectWriter *writer, const Node *type, uint64_t place);

// Adds all of `node`, which may be NULL.
void aspects_add_code(const AspectWriter *writer, Aspect aspect, const Node *node);

void aspects_add_parameters(const AspectWriter *writer, ParameterList parameters);
