// samples.h: the class files that samples/compile has made.
#pragma once

#include "support/fuzz.h"

// One step in the history of a small project.
typedef struct Sample {
  const char *project;
  TextList names; // shop/Cart.class
  BytesList classes;
} Sample;

typedef LIST(Sample) SampleList;

// The steps of a project are adjacent, and in order.
SampleList samples_read(Arena *arena);
