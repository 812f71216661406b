// changes.c: `winnow changes`.
#include "command.h"
#include "encode.h"
#include "listing.h"
#include "print.h"

static void print_summary(const WinnowChanges *changes, Arena *arena) {
  const char *origin = changes->from_classes ? "classes" : "sources";
  if (!changes->count && !changes->refactoring_count) {
    print_note("no changes in the %s", origin);
    return;
  }
  size_t preserving = 0;
  for (size_t i = 0; i < changes->count; i++)
    preserving += listing_is_preserving(changes->changes[i]);
  print_note("%s in the %s, %s preserving%s", show_count(arena, changes->count, "change"), origin,
             show_number(arena, preserving), listing_count_refactorings(changes, arena));
  if (*changes->why_sources && changes->refactoring_count)
    print_note("nothing is proved, since %s; for proofs, compare two built folders or run "
               "'winnow verify OLD NEW -- BUILD'",
               changes->why_sources);
}

static int run(const Invocation *invocation) {
  const char *before = invocation->arguments[0];
  const char *after = before ? invocation->arguments[1] : NULL;
  WinnowError error;
  WinnowClient *client = command_connect_for_query(invocation, &error);
  terminal_begin_wait();
  WinnowChanges *changes = !client ? NULL
                           : invocation->tests
                               ? winnow_changes_with_tests(client, NULL, before, after, &error)
                               : winnow_changes(client, NULL, before, after, &error);
  terminal_end_wait();
  if (!changes)
    return command_fail(&error);
  for (size_t i = 0; i < changes->passed_over_count; i++)
    print_note("passed over a data file: %s", changes->passed_over[i]);
  if (invocation->format == FORMAT_JSON) {
    encode_print(encode_changes(changes));
  } else {
    (changes->tests ? listing_print_tests : listing_print)(changes, invocation->arena);
    print_summary(changes, invocation->arena);
  }
  winnow_free(changes);
  return EXIT_OK;
}

const Command changes_command = {
    .name = "changes",
    .synopsis = "[--tests] [--format text|json] [OLD [NEW]]",
    .summary = "list the refactorings and atomic changes between two versions",
    .description =
        "Lists the refactorings from OLD to NEW, each tagged pure, mixed or unproved, and\n"
        "the atomic changes, each with its file, line and verdict. Each side is a git\n"
        "revision, a folder or a jar. By default OLD is HEAD, and NEW is the working tree.\n"
        "Refactorings are named from sources, and proved on classes.\n"
        "\n"
        "  AC, DC      class added, deleted\n"
        "  AM, DM, CM  method added, deleted, changed\n"
        "  AF, DF      field added, deleted\n"
        "  CFI, CSFI   instance, static field initialiser changed\n"
        "  LCm, LCf    a method, field lookup now lands elsewhere\n"
        "  CD          any other change of a declaration",
    .options = OPTION_FORMAT | OPTION_TESTS,
    .most_arguments = 2,
    .run = run,
};
