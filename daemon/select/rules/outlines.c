#include "select/rules/outlines.h"

#include <string.h>

#include "base/text.h"
#include "change/references.h"

// Any other method of Class may show the outline.
static const char *const BLIND_METHODS[] = {
    "asSubclass",
    "cast",
    "desiredAssertionStatus",
    "equals",
    "forName",
    "getClassLoader",
    "getComponentType",
    "getName",
    "getResource",
    "getResourceAsStream",
    "getSimpleName",
    "hashCode",
    "isArray",
    "isAssignableFrom",
    "isInstance",
    "isPrimitive",
};

// What the JDK asks comes with looks that are recorded, and JUnit's assertions only test types.
static bool may_ask(const Program *program, const Constant *callee) {
  if (text_equal(callee->owner, "java/lang/Class")) {
    for (size_t i = 0; i < COUNT_OF(BLIND_METHODS); i++)
      if (text_equal(callee->name, BLIND_METHODS[i]))
        return false;
    return true;
  }
  const char *class = strstr(callee->descriptor, "Ljava/lang/Class;");
  return class && strchr(class, ')') && !program_entry(program, callee->owner) &&
         !text_starts_with(callee->owner, "java/") &&
         !text_starts_with(callee->owner, "org/junit/jupiter/api/Ass") &&
         !text_equal(callee->owner, "org/junit/Assert");
}

static void add_blocks(const Routines *routines, Routine *routine, IdList *out) {
  Program *program = impact_changes(routines->impact)->before;
  const Member *method = routines_member(routines, routine);
  if (!method)
    return;
  Arena *scratch = arena_new();
  ReferenceList references = references_of(program, method, scratch);
  LIST_EACH (reference, references)
    if (may_ask(program, reference->member))
      LIST_EACH (block, routine->blocks)
        if (fact_covers(routines_fact(routines, *block), reference->pc))
          LIST_PUSH(routines->arena, out, *block);
  arena_free(scratch);
}

IdList outlines_find_askers(const Routines *routines) {
  IdList askers = {0};
  for (uint32_t index = 0; index < routines->index->facts.count; index++)
    if (routines->index->kinds[index] == FACT(LIBRARY_CALL))
      LIST_PUSH(routines->arena, &askers, index);
  for (uint32_t number = 1; number <= routines->index->methods.count; number++)
    add_blocks(routines, routines_at(routines, number), &askers);
  return askers;
}
