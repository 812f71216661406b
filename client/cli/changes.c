// changes.c: `winnow changes`.
#include "base/text.h"
#include "command.h"
#include "encode.h"
#include "print.h"

static void print_json(const WinnowChanges *changes) {
  json_t *array = json_array();
  for (size_t i = 0; i < changes->count; i++)
    json_array_append_new(array, encode_change(changes->changes[i]));
  encode_print(json_pack("{ss so s[]}", "from", changes->from_classes ? "classes" : "sources",
                         "changes", array, "refactorings"));
}

static void print_change(const WinnowChanges *changes, const WinnowChange *change, Arena *arena) {
  print_line("%s", show_change(arena, change));
  if (*change->detail)
    print_line("    %s", change->detail);
  print_line("    %s", show_verdict(arena, change));
  for (size_t i = 0; i < change->depends_on_count; i++) {
    if (change->depends_on[i] >= changes->count)
      continue;
    const WinnowChange *needed = changes->changes[change->depends_on[i]];
    print_line("    needs %s %s", needed->kind, needed->subject);
  }
}

static void print_text(const WinnowChanges *changes, Arena *arena) {
  size_t preserving = 0;
  for (size_t i = 0; i < changes->count; i++) {
    print_change(changes, changes->changes[i], arena);
    preserving += text_equal(changes->changes[i]->verdict, "preserving");
  }
  const char *origin = changes->from_classes ? "classes" : "sources";
  if (changes->count)
    print_note("%s in the %s, %s preserving", show_count(arena, changes->count, "change"), origin,
               show_number(arena, preserving));
  else
    print_note("no changes in the %s", origin);
}

static int run(const Invocation *invocation) {
  const char *before = invocation->arguments[0];
  const char *after = before ? invocation->arguments[1] : NULL;
  WinnowError error;
  WinnowClient *client = command_connect_for_query(invocation, &error);
  WinnowChanges *changes = client ? winnow_changes(client, NULL, before, after, &error) : NULL;
  if (!changes)
    return command_fail(&error);
  if (invocation->format == FORMAT_JSON)
    print_json(changes);
  else
    print_text(changes, invocation->arena);
  winnow_free(changes);
  return EXIT_OK;
}

const Command changes_command = {
    .name = "changes",
    .synopsis = "[--format text|json] [OLD [NEW]]",
    .summary = "list the atomic changes between two versions",
    .description =
        "Lists the atomic changes from OLD to NEW, each with its file, line and verdict.\n"
        "Each side is a git revision, a folder or a jar. By default OLD is HEAD, and NEW\n"
        "is the working tree.\n"
        "\n"
        "  AC, DC      class added, deleted\n"
        "  AM, DM, CM  method added, deleted, changed\n"
        "  AF, DF      field added, deleted\n"
        "  CFI, CSFI   instance, static field initialiser changed\n"
        "  LCm, LCf    a method, field lookup now lands elsewhere\n"
        "  CD          any other change of a declaration",
    .options = OPTION_FORMAT,
    .most_arguments = 2,
    .run = run,
};
