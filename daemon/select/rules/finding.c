#include "select/rules/finding.h"

#include "base/text.h"
#include "select/compare/compare.h"

const Charge *charge_of(const Cause *cause, Arena *arena) {
  if (!cause)
    return NULL;
  Charge charge = {cause->kind, text_copy(arena, cause->reason),
                   cause->change ? compare_describe(cause->change, arena) : NULL};
  return arena_copy(arena, &charge, sizeof charge);
}

void finding_merge(Finding *into, Finding next) {
  Winnow__Change *harmless = into->harmless ? into->harmless : next.harmless;
  if (next.cause && (!into->cause || (!into->method && next.method)))
    *into = next;
  into->harmless = harmless;
}
