#include "prove/jdk.h"

#include <string.h>

#include "base/text.h"
#include "prove/heap.h"

static const struct {
  char type;
  const char *class, *unboxing;
} WRAPPERS[] = {
    {'Z', "java/lang/Boolean", "booleanValue"}, {'B', "java/lang/Byte", "byteValue"},
    {'C', "java/lang/Character", "charValue"},  {'S', "java/lang/Short", "shortValue"},
    {'I', "java/lang/Integer", "intValue"},     {'J', "java/lang/Long", "longValue"},
    {'F', "java/lang/Float", "floatValue"},     {'D', "java/lang/Double", "doubleValue"},
};

// Their size() has no effect, and isEmpty() tells whether it is zero.
static const char *const PLAIN_COLLECTIONS[] = {
    "java/util/ArrayList", "java/util/LinkedList",    "java/util/ArrayDeque",
    "java/util/HashMap",   "java/util/LinkedHashMap", "java/util/TreeMap",
    "java/util/HashSet",   "java/util/LinkedHashSet",
};

// Beside those, the classes whose constructor without parameters only sets up the object.
static const char *const PLAINLY_MADE[] = {
    "java/lang/ThreadLocal",
    "java/util/concurrent/ConcurrentHashMap",
    "java/util/concurrent/atomic/AtomicBoolean",
    "java/util/concurrent/atomic/AtomicInteger",
    "java/util/concurrent/atomic/AtomicLong",
    "java/util/concurrent/atomic/AtomicReference",
    "java/util/concurrent/locks/ReentrantLock",
};

// These have no effect, never throw, and give a result that follows from their arguments.
static const char *const FUNCTIONS[] = {
    "java/lang/Object.getClass", "java/lang/String.equals", "java/lang/String.hashCode",
    "java/lang/Math.abs",        "java/lang/Math.min",      "java/lang/Math.max",
    "java/lang/Math.sqrt",       "java/lang/Math.floor",    "java/lang/Math.ceil",
};

char jdk_wrapped_type(const char *class_name) {
  for (size_t i = 0; i < COUNT_OF(WRAPPERS); i++)
    if (text_equal(WRAPPERS[i].class, class_name))
      return WRAPPERS[i].type;
  return 0;
}

const char *jdk_wrapper_of(char type) {
  for (size_t i = 0; i < COUNT_OF(WRAPPERS); i++)
    if (WRAPPERS[i].type == type)
      return WRAPPERS[i].class;
  return NULL;
}

const char *jdk_unboxing_method(char type) {
  for (size_t i = 0; i < COUNT_OF(WRAPPERS); i++)
    if (WRAPPERS[i].type == type)
      return WRAPPERS[i].unboxing;
  return NULL;
}

const Term *jdk_unborn_value(const Term *box) {
  return box->op == TERM_NEW_BOX ? box->operands[0] : NULL;
}

static bool is_among(const char *const *names, size_t count, const char *name) {
  for (size_t i = 0; i < count; i++)
    if (text_equal(names[i], name))
      return true;
  return false;
}

bool jdk_is_plain_constructor(const Member *method) {
  return method && member_is_constructor(method) && text_equal(method->descriptor, "()V") &&
         (is_among(PLAIN_COLLECTIONS, COUNT_OF(PLAIN_COLLECTIONS), method->owner->name) ||
          is_among(PLAINLY_MADE, COUNT_OF(PLAINLY_MADE), method->owner->name));
}

static const Term *apply(Machine *machine, const char *name, const char *result, uint32_t count) {
  Terms *terms = machine_terms(machine);
  Traits traits = traits_of_descriptor(terms, result);
  traits.is_not_null = *result == 'L';
  return term_make(terms,
                   (Term){TERM_FUNCTION, sort_of_descriptor(result), 0, terms_intern(terms, name),
                          traits, count, machine_top(machine, count), 0, 0});
}

static bool call_on_wrapper(Machine *machine, const Constant *call, uint32_t count) {
  Terms *terms = machine_terms(machine);
  char type = jdk_wrapped_type(call->owner);
  if (!type || count != 1)
    return false;
  const Term *operand = machine_peek(machine, 0), *result;
  if (text_equal(call->name, "valueOf") && call->descriptor[1] == type)
    result =
        term_make(terms, (Term){TERM_NEW_BOX, SORT_REFERENCE,
                                .name = terms_intern(terms, call->owner), TERM_OPERANDS(operand)});
  else if (!text_equal(call->name, jdk_unboxing_method(type)))
    return false;
  else if (jdk_unborn_value(operand))
    result = jdk_unborn_value(operand);
  else
    result = apply(machine, call->name, call->descriptor + 2, 1);
  machine_finish(machine, 1, result);
  return true;
}

// NULL unless the receiver is a string or a plain collection, and the call asks how large it is.
static const Term *size_asked_for(Machine *machine, const Constant *call, const char *asked) {
  Terms *terms = machine_terms(machine);
  const Term *receiver = machine_peek(machine, 0);
  const char *class = receiver->traits.is_exact ? receiver->traits.type : NULL;
  bool is_string = text_equal(call->owner, "java/lang/String") ||
                   text_equal(receiver->traits.type, "java/lang/String");
  if (!is_string && !is_among(PLAIN_COLLECTIONS, COUNT_OF(PLAIN_COLLECTIONS), class))
    return NULL;
  if (!text_equal(asked, "isEmpty()Z") && !text_equal(asked, is_string ? "length()I" : "size()I"))
    return NULL;
  Location size = {terms_intern(terms, is_string ? "length()" : "size()"), receiver,
                   term_null(terms)};
  return heap_load(terms, is_string ? term_null(terms) : machine->state->memory, size, SORT_INT,
                   (Traits){.high = INT32_MAX});
}

static bool call_for_size(Machine *machine, const Constant *call, uint32_t count) {
  Terms *terms = machine_terms(machine);
  bool is_on_receiver = count == 1 && call->descriptor[1] == ')';
  const char *asked = text_format(terms->arena, "%s%s", call->name, call->descriptor);
  const Term *size = is_on_receiver ? size_asked_for(machine, call, asked) : NULL;
  if (!size)
    return false;
  if (!text_equal(call->name, "isEmpty")) {
    machine_finish(machine, 1, size);
    return true;
  }
  Answer has_any = machine_ask(machine, condition_is_true(terms, size));
  if (has_any != UNKNOWN)
    machine_finish(machine, 1, term_number(terms, SORT_INT, has_any == NO));
  return true;
}

static bool call_function(Machine *machine, const Member *callee, uint32_t count) {
  Arena *arena = machine_terms(machine)->arena;
  const char *name = text_format(arena, "%s.%s", callee->owner->name, callee->name);
  if (!is_among(FUNCTIONS, COUNT_OF(FUNCTIONS), name))
    return false;
  machine_finish(machine, count, apply(machine, name, strchr(callee->descriptor, ')') + 1, count));
  return true;
}

bool jdk_call(Machine *machine, const Constant *reference, const Member *callee, uint32_t count) {
  if (text_equal(reference->owner, "java/util/Objects") &&
      text_equal(reference->name, "requireNonNull") && count == 1) {
    if (machine_require_not_null(machine, machine_peek(machine, 0)))
      machine_finish(machine, 0, NULL);
    return true;
  }
  return call_on_wrapper(machine, reference, count) || call_for_size(machine, reference, count) ||
         jdk_text_call(machine, reference, count) ||
         (callee && call_function(machine, callee, count));
}
