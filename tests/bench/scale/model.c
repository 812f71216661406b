#include "model.h"

#include "base/digest.h"
#include "base/text.h"

enum { LAYERS = 5 };

static const char *const LAYER_PACKAGES[LAYERS] = {"store", "domain", "rules", "service", "web"};
static const char *const LAYER_CLASSES[LAYERS] = {"Repository", "Entity", "Policy", "Service",
                                                  "Controller"};

uint32_t model_random(uint64_t *state, uint32_t bound) {
  *state = hash_number(*state, 1);
  return bound ? (uint32_t)(*state % bound) : 0;
}

Role model_role(const Model *model, uint32_t class) {
  if (class >= model->main_count)
    return ROLE_TEST;
  if (class < PACKAGE_SIZE)
    return ROLE_UTILITY;
  uint32_t place = class % PACKAGE_SIZE;
  return place == 0 ? ROLE_BASE : place % 3 == 1 ? ROLE_HEIR : ROLE_PLAIN;
}

uint32_t model_base_of(uint32_t heir) {
  return heir - heir % PACKAGE_SIZE;
}

uint32_t model_slot_count(const Model *model, uint32_t class) {
  Role role = model_role(model, class);
  return role == ROLE_HEIR ? SLOTS : role == ROLE_BASE || role == ROLE_TEST ? 0 : OPERATIONS;
}

bool model_has_initialiser(const Model *model, uint32_t class) {
  return model_role(model, class) == ROLE_PLAIN && class % 4 == 0;
}

const char *model_slot_name(uint32_t slot) {
  static const char *const names[SLOTS] = {"op0", "op1", "op2", "op3", "op4",
                                           "op5", "op6", "op7", "step"};
  return names[slot];
}

uint32_t model_class_of_test(const Model *model, uint32_t test) {
  return model->main_count + test / TESTS_PER_CLASS;
}

const char *model_test_method(uint32_t test, Arena *arena) {
  return text_format(arena, "case%u", test % TESTS_PER_CLASS);
}

const char *model_test_name(const Model *model, uint32_t test, Arena *arena) {
  const char *class = text_replace(arena, model->names[model_class_of_test(model, test)], "/", ".");
  return text_format(arena, "%s#%s", class, model_test_method(test, arena));
}

unsigned model_branch_taken(const Method *method, uint32_t argument) {
  return (argument & 7) == method->residue ? BRANCH_RARE : BRANCH_COMMON;
}

static uint32_t layer_of(uint32_t class) {
  return (class / PACKAGE_SIZE - 1) % LAYERS;
}

static const char *main_name(const Model *model, uint32_t class) {
  if (class < PACKAGE_SIZE)
    return text_format(model->arena, "com/shop/util/Tools%u", class);
  return text_format(model->arena, "com/shop/feature%u/%s/%s%s%u",
                     (class / PACKAGE_SIZE - 1) / LAYERS, LAYER_PACKAGES[layer_of(class)],
                     model_role(model, class) == ROLE_BASE ? "Abstract" : "",
                     LAYER_CLASSES[layer_of(class)], class % PACKAGE_SIZE);
}

// Every third class has tests; in place of a base, its first heir does.
static uint32_t subject_of(const Model *model, uint32_t test_class) {
  uint32_t class = 3 * (test_class - model->main_count);
  return model_role(model, class) == ROLE_BASE ? class + 1 : class;
}

static Call call_to(const Model *model, uint32_t class, uint64_t *random) {
  uint32_t slot = model_random(random, model_slot_count(model, class));
  return (Call){class * SLOTS + slot, (uint8_t)model_random(random, 100)};
}

// The least of two draws, so that the first few classes are hot.
static uint32_t some_utility(uint64_t *random) {
  uint32_t first = model_random(random, PACKAGE_SIZE), second = model_random(random, PACKAGE_SIZE);
  return first < second ? first : second;
}

static uint32_t some_callee(uint32_t caller, uint64_t *random) {
  uint32_t draw = model_random(random, 100), package = caller / PACKAGE_SIZE - 1;
  if (layer_of(caller) == 0 || draw < 15)
    return some_utility(random);
  if (draw < 20)
    package -= LAYERS * model_random(random, (package - 1) / LAYERS + 1);
  return package * PACKAGE_SIZE + 1 + model_random(random, PACKAGE_SIZE - 1);
}

static void fill_method(Model *model, uint32_t class, Method *method, uint64_t *random) {
  method->residue = (uint8_t)model_random(random, 8);
  for (unsigned each = 0; each < BRANCH_COUNT; each++) {
    Branch *branch = &method->branches[each];
    branch->constant = (uint16_t)(1000 + model_random(random, 1000));
    if (model_role(model, class) != ROLE_UTILITY)
      branch->call_count = each == BRANCH_RARE ? 1 : (uint8_t)(2 + model_random(random, 2));
    for (unsigned i = 0; i < branch->call_count; i++)
      branch->calls[i] = call_to(model, some_callee(class, random), random);
  }
}

static void follow(Model *model, const Branch *from, uint32_t argument, uint32_t test) {
  for (unsigned i = 0; i < from->call_count; i++) {
    Method *method = &model->methods[from->calls[i].method];
    uint32_t passed = argument + from->calls[i].shift;
    Branch *branch = &method->branches[model_branch_taken(method, passed)];
    if (!branch->tests.count || branch->tests.items[branch->tests.count - 1] != test)
      LIST_PUSH(model->arena, &branch->tests, test);
    follow(model, branch, passed, test);
  }
}

static void fill_test(Model *model, uint32_t test, uint64_t *random) {
  Branch *body = &model->tests[test];
  body->call_count = (uint8_t)(2 + model_random(random, 2));
  for (unsigned i = 0; i < body->call_count; i++)
    body->calls[i] = call_to(model, subject_of(model, model_class_of_test(model, test)), random);
  follow(model, body, 0, test);
}

Model *model_new(uint32_t class_count, Arena *arena) {
  Model *model = ARENA_NEW(arena, Model);
  *model = (Model){arena, class_count, .main_count = class_count / 4 * 3,
                   .test_count = class_count / 4 * TESTS_PER_CLASS};
  model->names = ARENA_ARRAY(arena, const char *, class_count);
  model->methods = ARENA_ARRAY(arena, Method, (size_t)model->main_count * SLOTS);
  model->tests = ARENA_ARRAY(arena, Branch, model->test_count);
  uint64_t random = 0;
  for (uint32_t class = 0; class < model->main_count; class ++) {
    model->names[class] = main_name(model, class);
    for (uint32_t slot = 0; slot < model_slot_count(model, class); slot++)
      fill_method(model, class, &model->methods[class * SLOTS + slot], &random);
  }
  for (uint32_t class = model->main_count; class < class_count; class ++)
    model->names[class] = text_format(arena, "%sTest", model->names[subject_of(model, class)]);
  for (uint32_t test = 0; test < model->test_count; test++)
    fill_test(model, test, &random);
  return model;
}
