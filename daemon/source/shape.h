// shape.h: the parts of a declaration's syntax, whichever way the grammar arranges them.
#pragma once

#include "source/syntax.h"

typedef LIST(const Node *) NodeList;

bool shape_is_type(const Node *node);      // The declaration of a class, interface, enum or record.
bool shape_is_interface(const Node *node); // Or of an annotation type.
bool shape_is_field(const Node *node);
bool shape_is_method(const Node *node); // Not a constructor.
bool shape_is_annotation(const Node *node);

uint32_t shape_line(const Node *declaration); // That of its name, which annotations may precede.

// What a type's declaration, a class body or a whole file holds, enum constants included.
NodeList shape_members(const Node *node, Arena *arena);

// The types after `extends` and `implements`.
NodeList shape_supertypes(const Node *declaration, Arena *arena);

// The access flags that a declaration spells out, and for a member those that it has implicitly.
uint32_t shape_flags(const Node *declaration);

typedef struct Parameter {
  const Node *node, *type, *name;
  const Node *dimensions; // After the name, or NULL.
  bool is_variadic;
} Parameter;
typedef LIST(Parameter) ParameterList;

// Of a method, constructor or record. The receiver parameter is not one.
ParameterList shape_parameters(const Node *declaration, Arena *arena);

// The name in a type or an annotation, with dots and without type arguments or dimensions.
const char *shape_type_name(const Node *type, Arena *arena);
