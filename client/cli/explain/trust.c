#include "explain/trust.h"

#include "base/bytes.h"
#include "base/text.h"
#include "print.h"

void trust_add(Trust *sum, const Winnow__RunSummary *summary) {
  if (!summary)
    return;
  sum->shadow |= summary->shadow;
  sum->audit |= summary->audited > 0;
  sum->would_skip += summary->would_skip;
  sum->would_save_micros += summary->would_save_micros;
  sum->audited += summary->audited;
  sum->missed += summary->missed;
  sum->unfinished += summary->unfinished;
}

const char *trust_describe(Trust trust, Arena *arena) {
  Buffer line = {.arena = arena};
  if (!trust.shadow && !trust.audit)
    return NULL;
  if (trust.shadow)
    buffer_format(&line, "shadow: would have skipped %s and saved %s; ",
                  show_count(arena, trust.would_skip, "test"),
                  show_duration(arena, trust.would_save_micros));
  if (trust.audit)
    buffer_format(&line, "audit: ran %s that would have been skipped; ",
                  show_count(arena, trust.audited, "test"));
  buffer_format(&line, "%s miss%s", show_number(arena, trust.missed),
                trust.missed == 1 ? "" : "es");
  if (trust.unfinished)
    buffer_format(&line, ", but %s gave no result", show_count(arena, trust.unfinished, "test"));
  return buffer_text(&line);
}

const char *trust_describe_miss(const char *test, Arena *arena) {
  return text_format(arena, "miss: %s failed, and would have been skipped", test);
}
