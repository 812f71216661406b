// coverage.c: `winnow coverage`.
#include <inttypes.h>

#include "base/file.h"
#include "encode.h"
#include "explain/enquiry.h"
#include "explain/jacoco.h"
#include "explain/json.h"
#include "output.h"
#include "print.h"

static void add_row(Buffer *out, Counter lines, const char *name) {
  Arena *arena = out->arena;
  uint64_t all = lines.covered + lines.missed;
  buffer_format(out, "%6s  %7s of %7s  %s\n", show_share(arena, lines.covered, all),
                show_number(arena, lines.covered), show_number(arena, all), show_line(arena, name));
}

static Bytes write_table(const Tally *tally, Arena *arena) {
  Buffer out = {.arena = arena};
  LIST_EACH (file, tally->files)
    add_row(&out, file->counters.lines, file->path);
  add_row(&out, tally->counters.lines, "lines in all");
  return buffer_bytes(&out);
}

static Bytes write_lcov(const Tally *tally, Arena *arena) {
  Buffer out = {.arena = arena};
  LIST_EACH (file, tally->files) {
    Counter lines = file->counters.lines;
    buffer_format(&out, "TN:\nSF:%s\n", show_line(arena, file->path));
    LIST_EACH (line, file->lines)
      buffer_format(&out, "DA:%" PRIu32 ",%d\n", line->line, line->covered > 0);
    buffer_format(&out, "LF:%" PRIu64 "\nLH:%" PRIu64 "\nend_of_record\n",
                  lines.covered + lines.missed, lines.covered);
  }
  return buffer_bytes(&out);
}

static json_t *encode_lines(const TalliedFile *file, bool covered) {
  json_t *numbers = json_array();
  LIST_EACH (line, file->lines)
    if ((line->covered > 0) == covered)
      json_array_append_new(numbers, json_integer(line->line));
  return numbers;
}

static json_t *encode_coverage(const Winnow__LineCoverage *coverage, const Tally *tally) {
  json_t *files = json_array();
  LIST_EACH (file, tally->files)
    json_array_append_new(files,
                          json_pack("{so so so}", "path", encode_text(file->path), "covered",
                                    encode_lines(file, true), "missed", encode_lines(file, false)));
  Counter lines = tally->counters.lines;
  return json_pack("{sI sI sI sI so}", "tests", (json_int_t)coverage->tests, "tests_left_out",
                   (json_int_t)coverage->tests_left_out, "covered_lines", (json_int_t)lines.covered,
                   "missed_lines", (json_int_t)lines.missed, "files", files);
}

static Bytes write_as(Format format, const Winnow__LineCoverage *coverage, Arena *arena) {
  Tally tally = tally_files(coverage, arena);
  switch (format) {
  case FORMAT_LCOV:
    return write_lcov(&tally, arena);
  case FORMAT_JACOCO:
    return jacoco_report(path_name(coverage->project), &tally, arena);
  case FORMAT_JSON:
    return json_document(encode_coverage(coverage, &tally), arena);
  default:
    return write_table(&tally, arena);
  }
}

static int run(const Invocation *invocation) {
  Arena *arena = invocation->arena;
  WinnowError error;
  const Winnow__Response *response = enquiry_ask(invocation, TOPIC_COVERAGE, &error);
  if (!response)
    return command_fail(&error);
  const Winnow__LineCoverage *coverage = response->coverage;
  int status =
      output_write(invocation->output, write_as(invocation->format, coverage, arena), arena);
  if (coverage->tests_left_out)
    print_note("this leaves out %s, which must run first",
               show_count(arena, coverage->tests_left_out, "test"));
  return status;
}

const Command coverage_command = {
    .name = "coverage",
    .synopsis = "[--format text|json|lcov|jacoco] [-o FILE]",
    .summary = "give the whole suite's line coverage, skipped tests included",
    .description = "Gives the lines that the tests reach, from their records, so that skipping\n"
                   "does not break a coverage gate. Call it after 'winnow run'. A line that a\n"
                   "skipped test cannot be followed to in changed code counts as missed.",
    .options = OPTION_FORMAT | OPTION_OUTPUT,
    .formats = "text json lcov jacoco",
    .run = run,
};
