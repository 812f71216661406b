// lambda.h: call sites that make lambdas and method references.
#pragma once

#include "prove/world.h"

// The handle that the site's lambda calls; NULL if it is no plain lambda site.
const Constant *lambda_target(const Constant *site);

// The site, less that handle.
Constant lambda_without_target(const Constant *site, Arena *arena);

// The descriptor of the lambda's method, with what it captures as its first parameters.
const char *lambda_descriptor(const Constant *site, Arena *arena);

// Code with that descriptor which calls the target, as the JVM's own would. NULL if values need
// converting in a way that is not understood.
const Body *lambda_adapter(const Constant *site, const Member *creator, Arena *arena);

// The site, less an empty list of bridges, which one compiler writes and another does not.
Constant lambda_normalised(const Constant *site, Arena *arena);

// Whether it is the site of any lambda, also of one that has no lambda_target().
bool lambda_is_site(const Constant *site);
bool lambda_is_serializable(const Constant *site);
