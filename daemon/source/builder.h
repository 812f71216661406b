// builder.h: the outline of one field, method or constructor from its declaration.
#pragma once

#include "source/context.h"
#include "source/shape.h"

// In each, `context` is inside the class. The caller sets the member's owner.
Member builder_field(const Context *context, const Node *field, const Node *declarator);
Member builder_constant(const Context *context, const Node *constant, size_t position);
Member builder_method(const Context *context, const Node *method); // Or of a constructor.

// What a record has for a component, or for all, unless it says otherwise.
Member builder_component(const Context *context, const Parameter *component);
Member builder_accessor(const Context *context, const Parameter *component);
Member builder_canonical_constructor(const Context *context);

// A method whose body is `code`.
Member builder_implicit(const Context *context, const char *name, const char *descriptor,
                        uint32_t flags, const char *code);
