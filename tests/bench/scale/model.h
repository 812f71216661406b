// model.h: a generated project, as numbers. The same size always gives the same project.
//
// Three quarters of its classes are main code, in packages of 25: one of static utilities, and then
// five layers for each feature. A method calls into the layer below, now and then that of another
// feature, and into the utilities. The other classes have 20 tests each.
#pragma once

#include <stdbool.h>

#include "base/list.h"

enum {
  SIZE_STEP = 100, // A project's number of classes is a multiple of this.
  PACKAGE_SIZE = 25,
  OPERATIONS = 8,    // The methods op0 to op7 of a main class.
  STEP = OPERATIONS, // The slot of an heir's step(), which its base calls from apply().
  SLOTS = STEP + 1,
  TESTS_PER_CLASS = 20,
  MOST_CALLS = 3,
};

typedef enum Role { ROLE_UTILITY, ROLE_BASE, ROLE_HEIR, ROLE_PLAIN, ROLE_TEST } Role;

typedef struct Call {
  uint32_t method; // A main class's number times SLOTS, and a slot.
  uint8_t shift;   // What is added to the argument.
} Call;

// Returns the sum of its calls and its constant. No branch depends on a result, so an edit of the
// constant changes no test's path.
typedef struct Branch {
  Call calls[MOST_CALLS];
  uint8_t call_count;
  uint16_t constant;
  uint16_t start, end; // Its offsets in the bytecode, once that has been written.
  IdList tests;        // Those that reach it, in order.
} Branch;

enum { BRANCH_RARE, BRANCH_COMMON, BRANCH_COUNT };

typedef struct Method {
  uint8_t residue; // The rare branch is for arguments with this remainder by 8.
  Branch branches[BRANCH_COUNT];
} Method;

typedef struct Model {
  Arena *arena;
  uint32_t class_count, main_count, test_count;
  const char **names; // Of all classes, the main ones first: shop/f3/service/Service7.
  Method *methods;    // Those of bases, and the steps of others than heirs, are unused.
  Branch *tests;      // The argument of a test's calls is 0.
} Model;

Model *model_new(uint32_t class_count, Arena *arena);

Role model_role(const Model *model, uint32_t class);
uint32_t model_base_of(uint32_t heir);
uint32_t model_slot_count(const Model *model, uint32_t class);
bool model_has_initialiser(const Model *model, uint32_t class);
const char *model_slot_name(uint32_t slot);

uint32_t model_class_of_test(const Model *model, uint32_t test);
const char *model_test_method(uint32_t test, Arena *arena);                   // case7
const char *model_test_name(const Model *model, uint32_t test, Arena *arena); // shop.ATest#case7

unsigned model_branch_taken(const Method *method, uint32_t argument);

// The next number of a fixed sequence, below `bound`.
uint32_t model_random(uint64_t *state, uint32_t bound);
