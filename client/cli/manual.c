// manual.c: `winnow manual`, with which the build writes the man pages.
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "catalog.h"
#include "output.h"

static const char *roff(const char *text, Arena *arena) {
  return text_replace(arena, text_replace(arena, text, "\\", "\\e"), "-", "\\-");
}

// Indented lines are tables or examples, and keep their shape.
static void add_prose(Buffer *page, const char *text) {
  bool is_verbatim = false;
  for (size_t length; *text; text += length + (text[length] != '\0')) {
    length = strcspn(text, "\n");
    if ((*text == ' ') != is_verbatim)
      buffer_format(page, "%s\n", is_verbatim ? ".fi" : ".nf");
    is_verbatim = *text == ' ';
    if (length)
      buffer_format(page, "\\&%s\n", roff(text_slice(page->arena, text, length), page->arena));
    else
      buffer_format(page, ".PP\n");
  }
  buffer_format(page, "%s", is_verbatim ? ".fi\n" : "");
}

static Buffer begin_page(const char *name, const char *summary, const char *synopsis,
                         Arena *arena) {
  Buffer page = {.arena = arena};
  buffer_format(&page,
                ".TH %s 1 \"\" \"winnow %s\" \"winnow manual\"\n.SH NAME\n%s \\- %s\n"
                ".SH SYNOPSIS\n.B %s\n%s\n.SH DESCRIPTION\n",
                name, winnow_version(), roff(name, arena), roff(summary, arena),
                text_replace(arena, name, "-", " "), roff(synopsis, arena));
  return page;
}

static Bytes describe_command(const Command *command, const char *name, Arena *arena) {
  Buffer page = begin_page(name, command->summary, command->synopsis, arena);
  add_prose(&page, command->description);
  buffer_format(&page, ".SH OPTIONS\n");
  OptionList options = catalog_options(command, arena);
  LIST_EACH (option, options)
    buffer_format(&page, ".TP\n\\fB%s\\-\\-%s\\fR \\fI%s\\fR\n%s\n",
                  option->letter ? text_format(arena, "\\-%c, ", option->letter) : "",
                  roff(option->name, arena), option->value, roff(option->help, arena));
  buffer_format(&page, ".TP\n.B \\-h, \\-\\-help\nshow help\n.SH SEE ALSO\n.BR winnow (1)\n");
  return buffer_bytes(&page);
}

static Bytes describe_all(Arena *arena) {
  Buffer page = begin_page("winnow", "rerun only the JVM tests that a change can affect",
                           "COMMAND [OPTION...] [ARGUMENT...]", arena);
  add_prose(&page, "winnow records what each test depends on, proves on bytecode which changes\n"
                   "preserve behaviour, and skips the tests that cannot behave differently.\n"
                   "Start with:\n\n  winnow run -- mvn test");
  buffer_format(&page, ".SH COMMANDS\n");
  for (const Command *const *command = catalog_commands; *command; command++)
    if ((*command)->summary)
      buffer_format(&page, ".TP\n.BR winnow\\-%s (1)\n%s\n", (*command)->name,
                    roff((*command)->summary, arena));
  buffer_format(&page, ".SH ENVIRONMENT\n");
  add_prose(&page, catalog_variables);
  buffer_format(&page, ".SH EXIT STATUS\n");
  add_prose(&page, catalog_statuses);
  return buffer_bytes(&page);
}

static int run(const Invocation *invocation) {
  Arena *arena = invocation->arena;
  const char *folder = invocation->arguments[0];
  int status = output_write(path_join(arena, folder, "winnow.1"), describe_all(arena), arena);
  for (const Command *const *command = catalog_commands; *command && !status; command++) {
    const char *name = text_format(arena, "winnow-%s", (*command)->name);
    if ((*command)->summary)
      status = output_write(text_format(arena, "%s/%s.1", folder, name),
                            describe_command(*command, name, arena), arena);
  }
  return status;
}

const Command manual_command = {
    .name = "manual",
    .synopsis = "FOLDER",
    .description = "Writes a man page for winnow and for each command into FOLDER.",
    .fewest_arguments = 1,
    .most_arguments = 1,
    .run = run,
};
