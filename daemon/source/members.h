// members.h: the fields and methods of an outline, written and implicit.
#pragma once

#include "source/context.h"
#include "source/shape.h"

// `context` is inside the class, and `nodes` are its members.
void members_outline(const Context *context, NodeList nodes, Class *class);
