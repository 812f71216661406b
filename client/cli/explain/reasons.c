#include "explain/reasons.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "encode.h"
#include "explain/words.h"
#include "print.h"

static int larger_first(uint64_t a, uint64_t b) {
  return (a < b) - (a > b);
}

static int compare_grounds(const Winnow__Decision *a, const Winnow__Decision *b) {
  int order = larger_first(a->run, b->run);
  return order ? order : strcmp(a->reason, b->reason);
}

static int compare_decisions(const void *left, const void *right) {
  const Winnow__Decision *a = *(const Winnow__Decision *const *)left;
  const Winnow__Decision *b = *(const Winnow__Decision *const *)right;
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

ReasonList reasons_rank(Winnow__Decision *const *decisions, size_t count, Arena *arena) {
  size_t size = sizeof(const Winnow__Decision *);
  const Winnow__Decision **sorted = arena_copy(arena, decisions, count * size);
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

const char *reasons_headline(ReasonList reasons, Arena *arena) {
  uint64_t ran = 0, all = 0, micros = 0;
  LIST_EACH (reason, reasons) {
    const Winnow__Decision *first = reason->decisions[0];
    all +=
        first->cause == CAUSE(DISABLED) || first->cause == CAUSE(OTHER_SHARD) ? 0 : reason->count;
    ran += first->run ? reason->count : 0;
    micros += first->run ? reason->micros : 0;
  }
  const Reason *top = reasons.items;
  const char *counts =
      text_format(arena, "Ran %s of %s", show_number(arena, ran), show_count(arena, all, "test"));
  if (!all && top->decisions[0]->cause == CAUSE(OTHER_SHARD))
    return text_format(arena, "%s: this shard has none", counts);
  if (!ran)
    return text_format(arena, "%s: none can behave differently", counts);
  if (top->count == ran)
    return text_format(arena, "%s, for one reason: %s", counts, top->decisions[0]->reason);
  return text_format(arena, "%s; %s of their time went to this: %s", counts,
                     micros ? show_share(arena, top->micros, micros)
                            : show_share(arena, top->count, ran),
                     top->decisions[0]->reason);
}

const char *reasons_remedy(ReasonList reasons) {
  const Winnow__Decision *top = reasons.count ? reasons.items->decisions[0] : NULL;
  return top && top->run ? words_of_remedy(top) : NULL;
}

json_t *reasons_encode(ReasonList reasons) {
  Arena *arena = arena_new();
  json_t *array = json_array();
  LIST_EACH (reason, reasons) {
    json_t *tests = json_array();
    for (size_t i = 0; i < reason->count; i++)
      json_array_append_new(tests, encode_text(reason->decisions[i]->test));
    const Winnow__Decision *first = reason->decisions[0];
    json_array_append_new(
        array, json_pack("{sb ss so ss? so so}", "run", first->run, "cause",
                         words_of_cause(first->cause, arena), "reason", encode_text(first->reason),
                         "remedy", first->run ? words_of_remedy(first) : NULL, "duration_seconds",
                         encode_seconds(reason->micros), "tests", tests));
  }
  arena_free(arena);
  return array;
}
