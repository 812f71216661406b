// flow.h: the branches, loops, jumps and assignments in code.
#pragma once

#include "refactor/code/edit.h"

bool flow_is_loop(const Node *node);
bool flow_is_jump(const Node *node); // `return`, `throw`, `break` or `continue`.

Span flow_inside(const Node *statement); // The statements of a block; else the node itself.
Span flow_after(const Node *statement);  // Those that follow it in its block.
const Node *flow_last(Span statements);  // NULL if there is none.

#define SIBLINGS_EACH(node, span)                                                                  \
  for (const Node *node = (span).from; node != (span).to; node = node_end(node))

// The expression that is all a method does, returned or not; or NULL.
const Node *flow_sole_expression(const Entity *method);

// What `span` assigns to the variable: each right side, or the whole of `x++`.
NodeList flow_assigned(Span span, const char *variable, Arena *arena);

// The same for a local in all its member's code, after its initial value if it has one.
NodeList flow_values(const Entity *variable, Arena *arena);

// An `if` or a ternary.
typedef struct Choice {
  const Node *node, *condition;
  uint64_t hash;    // logic_hash() of the condition.
  Span branches[2]; // By its value. What follows a guard is that guard's false branch.
  bool is_guard;    // It has no `else`, and ends in a jump.
  bool is_taken;    // For the rule at hand to mark.
} Choice;

typedef LIST(Choice) ChoiceList;

// Those in changed statements, less those that the other side has with the same condition.
void flow_changed_choices(Edit *edit, ChoiceList out[SIDE_COUNT]);

// Those in any statement, less those that have the same condition and are or are not guards alike.
void flow_differing_choices(Edit *edit, ChoiceList out[SIDE_COUNT]);
