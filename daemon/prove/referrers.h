// referrers.h: the methods of a version whose code names a class or member.
#pragma once

#include "model/program.h"

typedef struct Referrer {
  const Member *method;
  bool has_handle; // It takes a method handle to the member, as a lambda does.
} Referrer;

typedef LIST(Referrer) ReferrerList;

// Both read every class. A reference to a virtual method counts whichever class it names, and so
// does a lambda that may implement it.
ReferrerList referrers_of_member(Program *program, const Member *member, Arena *arena);
ReferrerList referrers_of_class(Program *program, const Class *class, Arena *arena);

// A method that has `text` as a literal and, unless that has a dot, uses reflection; or NULL.
const Member *referrers_find_by_text(Program *program, const char *text);

// A method that asks a Class for its name or a resource, and has the class's literal or may run on
// one of its instances; or NULL.
const Member *referrers_find_name_reader(Program *program, const Class *class);
