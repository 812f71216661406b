#include "explain/markdown.h"

#include <string.h>

#include "base/text.h"
#include "explain/reasons.h"
#include "explain/trust.h"
#include "explain/words.h"
#include "print.h"

enum { MOST_ROWS = 10, MOST_SUSPECTS = 3, LONGEST_CELL = 300 };

// As a code span, in which a project's text can be no link, mention or markup.
static const char *code(const char *text, Arena *arena) {
  size_t length = strnlen(text, LONGEST_CELL);
  while ((text[length] & 0xC0) == 0x80 && length)
    length--; // To the start of a character.
  const char *line = show_line(arena, text_slice(arena, text, length));
  line = text_replace(arena, text_replace(arena, line, "`", "'"), "|", "\\|");
  return text_format(arena, "` %s%s `", line, text[length] ? "..." : "");
}

static void add_rest(Buffer *out, size_t count) {
  if (count > MOST_ROWS)
    buffer_format(out, "\nAnd %s more.\n", show_number(out->arena, count - MOST_ROWS));
}

static void add_counts(Buffer *out, const Winnow__RunSummary *summary) {
  Arena *arena = out->arena;
  buffer_format(out, "### winnow ran %s of %s", show_number(arena, summary->ran),
                show_count(arena, (uint64_t)summary->ran + summary->skipped, "test"));
  if (summary->shards)
    buffer_format(out, " in shard %u/%u", summary->shard, summary->shards);
  if (summary->failed)
    buffer_format(out, ", %s failed", show_number(arena, summary->failed));
  if (summary->skipped)
    buffer_format(out, ", saved %s", show_duration(arena, summary->saved_micros));
  buffer_format(out, "\n");
}

static void add_trust(Buffer *out, const Winnow__RunSummary *summary) {
  Trust trust = {0};
  trust_add(&trust, summary);
  const char *found = trust_describe(trust, out->arena);
  if (found)
    buffer_format(out, "\n%s\n", found);
  for (size_t i = 0; i < summary->n_misses && i < MOST_ROWS; i++)
    buffer_format(out, "%s- %s\n", i ? "" : "\n",
                  trust_describe_miss(code(summary->misses[i], out->arena), out->arena));
  add_rest(out, summary->missed);
}

static void add_suspects(Buffer *out, const Winnow__Suspects *all) {
  if (!all || !all->n_suspects)
    return;
  buffer_format(
      out, "\n| suspect | failed tests | passed tests | Ochiai |\n| --- | --: | --: | --: |\n");
  for (size_t i = 0; i < all->n_suspects && i < MOST_SUSPECTS; i++) {
    const Winnow__Suspects__Suspect *suspect = all->suspects[i];
    buffer_format(out, "| %s | %zu | %u | %.2f |\n",
                  code(words_of_suspect(suspect, out->arena), out->arena), suspect->n_failed_tests,
                  suspect->passed_tests, suspect->ochiai);
  }
}

static void add_reasons(Buffer *out, const Winnow__Report *report) {
  Arena *arena = out->arena;
  ReasonList reasons = reasons_rank(report->decisions, report->n_decisions, arena);
  size_t count = 0;
  if (reasons_remedy(reasons))
    buffer_format(out, "\n| why tests ran | tests | time |\n| --- | --: | --: |\n");
  LIST_EACH (reason, reasons)
    if (reason->decisions[0]->run && count++ < MOST_ROWS)
      buffer_format(out, "| %s | %s | %s |\n", code(reason->decisions[0]->reason, arena),
                    show_number(arena, reason->count), show_duration(arena, reason->micros));
  add_rest(out, count);
}

// Those that need a reviewer's eye come first.
static void add_refactorings(Buffer *out, const Winnow__Report *report) {
  static const char *const tags[] = {"mixed", "unproved", "pure"};
  size_t count = 0;
  if (report->n_refactorings)
    buffer_format(out, "\n| refactoring | tag |\n| --- | --- |\n");
  for (size_t tag = 0; tag < COUNT_OF(tags); tag++)
    for (size_t i = 0; i < report->n_refactorings; i++)
      if (text_equal(report->refactorings[i]->tag, tags[tag]) && count++ < MOST_ROWS)
        buffer_format(out, "| %s | %s |\n", code(report->refactorings[i]->description, out->arena),
                      tags[tag]);
  add_rest(out, count);
}

Bytes markdown_of(const Winnow__Report *report, Arena *arena) {
  Buffer out = {.arena = arena};
  if (report->summary) {
    add_counts(&out, report->summary);
    add_trust(&out, report->summary);
  }
  add_suspects(&out, report->suspects);
  add_reasons(&out, report);
  add_refactorings(&out, report);
  return buffer_bytes(&out);
}
