#include "select/fleet/trust.h"

#include <stdlib.h>

#include "base/text.h"
#include "select/fleet/parties.h"
#include "select/rules/cause.h"

bool trust_is_trial(const Winnow__Decision *decision) {
  return decision->cause == CAUSE(SHADOW) || decision->cause == CAUSE(AUDIT);
}

// Returns whether the test was to be skipped. The grounds for that stay, to explain a miss.
static bool try_test(Winnow__Decision *decision, Winnow__Decision__Cause cause, Arena *arena) {
  if (decision->cause != CAUSE(UNAFFECTED))
    return false;
  decision->run = true;
  decision->cause = cause;
  decision->reason =
      text_format(arena, "%s; it would have been skipped, as %s",
                  cause == CAUSE(SHADOW) ? "a shadow run" : "an audit", decision->reason);
  return true;
}

void trust_shadow(DecisionList decisions, Arena *arena) {
  LIST_EACH (decision, decisions)
    try_test(*decision, CAUSE(SHADOW), arena);
}

typedef struct Lot {
  uint64_t number;
  IdList members;
} Lot;

static int compare_lots(const void *left, const void *right) {
  const Lot *a = left, *b = right;
  return (a->number > b->number) - (a->number < b->number);
}

// Rounds up or down by chance, since a framework may ask about a few tests at a time.
static size_t sample_size(Audit audit, DecisionList decisions) {
  size_t skipped = 0;
  LIST_EACH (decision, decisions)
    skipped += (*decision)->cause == CAUSE(UNAFFECTED);
  double chance = (double)(uint32_t)hash_number(audit.seed, skipped) / (UINT32_MAX + 1.0);
  size_t size = (size_t)((double)skipped * audit.percent / 100 + chance);
  return !size && audit.wants_one && audit.percent > 0 ? 1 : size;
}

size_t trust_audit(Audit audit, Winnow__Test *const *tests, DecisionList decisions, Arena *arena) {
  Arena *scratch = arena_new();
  PartyList parties = parties_form(tests, decisions.count, scratch);
  Lot *lots = ARENA_ARRAY(scratch, Lot, parties.count);
  for (size_t i = 0; i < parties.count; i++)
    lots[i] = (Lot){hash_text(audit.seed, parties.items[i].name), parties.items[i].members};
  qsort(lots, parties.count, sizeof(Lot), compare_lots);
  size_t wanted = sample_size(audit, decisions), drawn = 0;
  for (size_t i = 0; i < parties.count && drawn < wanted; i++)
    LIST_EACH (member, lots[i].members)
      drawn += try_test(decisions.items[*member], CAUSE(AUDIT), arena);
  arena_free(scratch);
  return drawn;
}
