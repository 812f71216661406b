// outline.h: classes without code, built by hand.
#pragma once

#include "model/program.h"

#define OBJECT "java/lang/Object"

typedef struct Outline {
  Arena *arena;
  Class *class;
} Outline;

// `interfaces` are separated by spaces. No two classes have the same digest.
Outline outline_class(Program *program, const char *name, const char *super,
                      const char *interfaces);
Outline outline_interface(Program *program, const char *name);

// Adds a field or a method. The result is valid until the class gains another.
Member *outline_member(Outline owner, const char *name, const char *descriptor, uint32_t flags);
