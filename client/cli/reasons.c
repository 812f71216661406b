#include "reasons.h"

#include <stdlib.h>
#include <string.h>

static int larger_first(uint64_t a, uint64_t b) {
  return (a < b) - (a > b);
}

static int compare_grounds(const WinnowDecision *a, const WinnowDecision *b) {
  int order = larger_first(a->run, b->run);
  return order ? order : strcmp(a->reason, b->reason);
}

static int compare_decisions(const void *left, const void *right) {
  const WinnowDecision *a = *(const WinnowDecision *const *)left;
  const WinnowDecision *b = *(const WinnowDecision *const *)right;
  int order = compare_grounds(a, b);
  if (!order)
    order = larger_first(a->duration_micros, b->duration_micros);
  return order ? order : strcmp(a->test, b->test);
}

static int compare_reasons(const void *left, const void *right) {
  const Reason *a = left, *b = right;
  int order = larger_first(a->decisions[0]->run, b->decisions[0]->run);
  if (!order)
    order = larger_first(a->micros, b->micros);
  if (!order)
    order = larger_first(a->count, b->count);
  return order ? order : compare_grounds(a->decisions[0], b->decisions[0]);
}

ReasonList reasons_rank(const WinnowSelection *selection, Arena *arena) {
  size_t count = selection->count, size = sizeof(const WinnowDecision *);
  const WinnowDecision **sorted = arena_copy(arena, selection->decisions, count * size);
  qsort(sorted, count, size, compare_decisions);
  ReasonList reasons = {0};
  for (size_t i = 0; i < count;) {
    Reason reason = {.decisions = sorted + i};
    for (; i < count && compare_grounds(reason.decisions[0], sorted[i]) == 0; i++) {
      reason.count++;
      reason.micros += sorted[i]->duration_micros;
    }
    LIST_PUSH(arena, &reasons, reason);
  }
  if (reasons.count)
    qsort(reasons.items, reasons.count, sizeof(Reason), compare_reasons);
  return reasons;
}
