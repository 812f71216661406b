// lookup.h: where a reference lands, by the JVM's rules of resolution and selection (JVMS 5.4.3,
// 5.4.5 and 5.4.6), through library and JDK supertypes too.
#pragma once

#include "model/program.h"

typedef struct Landing {
  const Member *member; // NULL if there is none, or the choice is ambiguous.
  bool uncertain;       // A supertype that could decide otherwise was not found.
} Landing;

Landing lookup_field(Program *program, const char *owner, const char *name, const char *descriptor);
Landing lookup_method(Program *program, const char *owner, const char *name,
                      const char *descriptor);

// The method that a virtual call, resolved to `resolved`, runs on an instance of `receiver`.
Landing lookup_dispatch(Program *program, const char *receiver, const Member *resolved);

// Whether a library may call the method on an instance of `receiver`: one of its supertypes outside
// the project declares it too, or is missing.
bool lookup_overrides_library(Program *program, const char *receiver, const Member *method);
