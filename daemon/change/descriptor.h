// descriptor.h: walks over the JVM's descriptors. A malformed one ends early, and never overruns.
#pragma once

#include "base/bytes.h"

// Moves `*cursor` past the next class name. False, leaving it alone, if there is no other.
bool descriptor_next_class(const char **cursor, Bytes *name);

// Moves `*cursor`, which starts at a method's descriptor, past the type of the next parameter.
bool descriptor_next_parameter(const char **cursor, Bytes *type);

uint32_t descriptor_parameter_count(const char *descriptor);
