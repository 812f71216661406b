// entity.h: the classes, members and variables that one version's changed files declare.
//
// Local and anonymous classes are no entities: like lambdas, they are part of the code of the
// member that holds them.
#pragma once

#include "refactor/refactor.h"
#include "source/shape.h"

typedef enum EntityKind {
  ENTITY_CLASS,  // Or an interface, enum, record or annotation type.
  ENTITY_METHOD, // Or a constructor or an initialiser block.
  ENTITY_FIELD,  // Or an enum constant or a record's component.
  ENTITY_PARAMETER,
  ENTITY_VARIABLE, // Also of a loop, catch, resource, pattern or lambda.
  ENTITY_KIND_COUNT,
} EntityKind;

typedef struct Entity Entity;
typedef LIST(Entity *) EntityList;

struct Entity {
  EntityKind kind;
  Side side;
  const SourceFile *file;
  // The class of a member or a nested class, or the member whose code has a variable. NULL for a
  // class at the top level.
  Entity *owner;
  const char *name; // Simple. A constructor has its class's; an initialiser `static` or `{}`.
  // Of a field or variable, or a method's result: `Map<K,V>[]`, `int...`. NULL if none is written.
  const char *type;
  uint32_t flags; // As shape_flags() gives them.
  bool is_constructor, is_initializer;

  const Node *node;       // The declaration, with its modifiers: all of `int a, b;`.
  const Node *declarator; // The part that is this entity's own: `b = 1`. Else the same as `node`.
  const Node *type_node;  // Or NULL.
  const Node *code;       // A method's block, or the initial value of a field or variable; or NULL.

  // Of a class.
  const char *full_name; // `shop.Cart.Line`.
  const SkimmedType *skimmed;
  EntityList methods, fields, classes;
  TextList supertypes; // Simple names, as in `extends` and `implements`.

  struct Roster *roster;   // Kept by roster.c.
  const uint32_t *columns; // Kept by location.c.

  EntityList parameters;             // Of a method.
  const struct Statement *statement; // That declares a variable; NULL for a member's parameter.
  LIST(const struct Statement *)
  uses;              // Of a variable, once the body is read: the others that have it.
  const Node *scope; // Of a variable: it is known until the end of this.

  // What it became or came from; the likeliest if there are several. NULL if it was deleted or
  // added. For a parameter or variable, see also the BodyMatch at hand.
  Entity *match;
  struct Pair *pair; // With `match`.

  struct Body *body; // Kept by body.c.
  uint64_t hash;     // Of a member's code; zero if it has none.
  uint32_t position; // Among its owner's methods, fields, classes or parameters.
};

// The classes of a file, each before those in it. There are none if it does not parse.
EntityList entity_read_file(const SourceFile *file, Side side, Arena *arena);

// The variable or parameter that an identifier in the code of `member` declares, or NULL.
Entity *entity_read_variable(Entity *member, const Node *identifier, Arena *arena);

const Entity *entity_class(const Entity *entity);  // Itself, or the nearest class around it.
const Entity *entity_member(const Entity *entity); // Itself, or the member that has a variable.
Entity *entity_named(EntityList list, const char *name); // The first, or NULL.
bool entity_list_has(EntityList list, const Entity *entity);
bool entity_is_parameter(const Entity *entity); // Also of a method in an anonymous class.
bool entity_is_field(const Entity *entity);     // Also of an anonymous or local class.
bool entity_is_component(const Entity *entity); // Of a record.
bool entity_mentions(const Entity *entity, const char *name); // Anywhere in it. Accepts NULL.
bool entity_has_annotation(const Entity *entity, const char *simple_name);

// As descriptions spell it: `shop.Cart`, `public add(item Item, n int) : void`,
// `private total : int`, `sum : long`.
const char *entity_text(const Entity *entity, Arena *arena);
