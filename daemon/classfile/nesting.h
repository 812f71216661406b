// nesting.h: the attributes that say where a class stands among others.
#pragma once

#include "classfile/pool.h"
#include "model/class.h"

// Each reads an attribute's content into `class`.
void nesting_read_inner_classes(Cursor *in, Class *class);
void nesting_read_enclosing_method(Cursor *in, Class *class);
void nesting_read_host(Cursor *in, Class *class);
void nesting_read_members(Cursor *in, Class *class);
void nesting_read_permitted(Cursor *in, Class *class);
