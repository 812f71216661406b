// report.c: `winnow report`.
#include <string.h>
#include <unistd.h>

#include "explain/enquiry.h"
#include "explain/json.h"
#include "explain/markdown.h"
#include "explain/reasons.h"
#include "output.h"
#include "usage.h"

extern const char report_page[]; // From client/report.

static const char DATA_MARK[] = "REPORT_DATA";

static json_t *encode_report(const Winnow__Report *report, Arena *arena) {
  json_t *object = json_of_message(report);
  ReasonList reasons = reasons_rank(report->decisions, report->n_decisions, arena);
  json_object_set_new(object, "reasons", reasons_encode(reasons));
  return object;
}

// With no `<` in it, nothing in the data can end its script element.
static int add_escaped(const char *piece, size_t size, void *page) {
  for (const char *bracket; (bracket = memchr(piece, '<', size));) {
    size_t before = (size_t)(bracket - piece);
    buffer_add(page, piece, before);
    buffer_format(page, "\\u003c");
    piece += before + 1;
    size -= before + 1;
  }
  buffer_add(page, piece, size);
  return 0;
}

static Bytes write_page(const Winnow__Report *report, Arena *arena) {
  Buffer page = {.arena = arena};
  const char *mark = strstr(report_page, DATA_MARK);
  json_t *data = encode_report(report, arena);
  buffer_add(&page, report_page, (size_t)(mark - report_page));
  json_dump_callback(data, add_escaped, &page, JSON_COMPACT);
  json_decref(data);
  buffer_format(&page, "%s", mark + strlen(DATA_MARK));
  return buffer_bytes(&page);
}

static int run(const Invocation *invocation) {
  Arena *arena = invocation->arena;
  if (invocation->format == FORMAT_HTML && !invocation->output && isatty(STDOUT_FILENO))
    return usage_mistake(&report_command, "name the page's file, as in '-o report.html'");
  WinnowError error;
  const Winnow__Response *response = enquiry_ask(invocation, TOPIC_REPORT, &error);
  if (!response)
    return command_fail(&error);
  const Winnow__Report *report = response->report;
  Bytes content = invocation->format == FORMAT_HTML ? write_page(report, arena)
                  : invocation->format == FORMAT_MARKDOWN
                      ? markdown_of(report, arena)
                      : json_document(encode_report(report, arena), arena);
  return output_write(invocation->output, content, arena);
}

const Command report_command = {
    .name = "report",
    .synopsis = "[--format html|markdown|json] [-o FILE]",
    .summary = "write a page that shows the last run and its proofs",
    .description = "Writes one page, which needs no network: what ran and why, the refactorings,\n"
                   "and for each changed method the old and new control flow beside the diff.\n"
                   "The page holds source text. As markdown, it is a summary for a pull request.",
    .options = OPTION_FORMAT | OPTION_OUTPUT,
    .formats = "html markdown json",
    .run = run,
};
