// family.h: one version of a top-level class and the classes inside it, as a graph of fingerprints
// from which numbered names are erased. Fingerprints only propose pairs, and so prove nothing.
#pragma once

#include "model/program.h"

// A class or a method.
typedef struct Node Node;
typedef LIST(Node *) NodeList;
struct Node {
  const Class *class;
  const Member *method; // NULL if it is the class itself.
  bool numbered;
  Node *owner;    // A method's class, or a class's outer class if there is one.
  NodeList parts; // A class's methods; or the numbered nodes that a method's code mentions.

  uint64_t type;    // A method's descriptor; a class's supertypes.
  uint64_t shape;   // Its own content.
  uint64_t content; // Its shape, refined by the content of its parts.

  Node *user;    // The first method that calls or makes it, or NULL.
  uint32_t rank; // Where among the parts of that method.

  Node *partner;      // Filled by family_match().
  uint64_t pair_mark; // Shared with the partner alone.
};

typedef struct Family {
  Table classes; // Name to Node.
  NodeList nodes;
} Family;

// Describes those of the classes `names` that the program has.
bool family_describe(Program *program, const TextList *names, Arena *arena, Family *out,
                     Error *err);

// Gives partners to numbered nodes: by content first, then by place, last by name. Methods are
// paired only within a pair of classes.
void family_match(Family *old, Family *new, Arena *arena);
