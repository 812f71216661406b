// referrers.h: the methods of a version whose code names a class or member.
#pragma once

#include "model/program.h"

typedef struct Referrer {
  const Member *method;
  bool has_handle; // It takes a method handle to the member, as a lambda does.
} Referrer;

typedef LIST(Referrer) ReferrerList;

// Both read every class. A reference to a virtual method counts whichever class it names.
ReferrerList referrers_of_member(Program *program, const Member *member, Arena *arena);
ReferrerList referrers_of_class(Program *program, const Class *class, Arena *arena);

// A method that has `text` as a literal and uses reflection; or NULL.
const Member *referrers_find_by_text(Program *program, const char *text);
