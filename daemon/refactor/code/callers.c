#include "refactor/code/callers.h"

#include "base/text.h"

static void add_calls(Callers *callers, const Pair *pair) {
  Arena *arena = callers->matching->arena;
  if (!pair->body || pair->sides[SIDE_OLD]->hash == pair->sides[SIDE_NEW]->hash)
    return;
  const Body *code = body_of(pair->sides[callers->side], arena);
  LIST_EACH (call, code->calls) {
    const StatementPair *both = matching_statement(pair->body, call->statement);
    if (both && both->sides[SIDE_OLD]->hash == both->sides[SIDE_NEW]->hash)
      continue;
    TableEntry *entry = table_enter(arena, &callers->by_name, bytes_of_text(call->name));
    if (!entry->value)
      entry->value = ARENA_NEW(arena, CallerList);
    LIST_PUSH(arena, (CallerList *)entry->value, (Caller){pair, call});
  }
}

static bool fits(const Call *call, const Entity *method) {
  size_t count = method->parameters.count;
  return call->is_reference || call->arguments.count == count ||
         (count && text_ends_with(method->parameters.items[count - 1]->type, "..."));
}

CallerList callers_of(Callers *callers, const Entity *method) {
  if (!callers->is_filled) {
    LIST_EACH (pair, callers->matching->pairs[ENTITY_METHOD])
      add_calls(callers, *pair);
    LIST_EACH (pair, callers->matching->pairs[ENTITY_FIELD])
      add_calls(callers, *pair);
    callers->is_filled = true;
  }
  CallerList found = {0};
  const CallerList *named = table_get(&callers->by_name, method->name);
  if (named)
    LIST_EACH (caller, *named)
      if (fits(caller->call, method))
        LIST_PUSH(callers->matching->arena, &found, *caller);
  return found;
}

size_t callers_count(const Entity *member, const char *name, Arena *arena) {
  const Body *code = body_of(member, arena);
  size_t count = 0;
  LIST_EACH (call, code->calls)
    count += text_equal(call->name, name);
  return count;
}
