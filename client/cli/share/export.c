// export.c: `winnow export`.
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/size.h"
#include "base/text.h"
#include "command.h"
#include "encode.h"
#include "print.h"
#include "share/courier.h"
#include "usage.h"

// A regular file is replaced whole or not at all.
typedef struct Destination {
  const char *path;
  const char *partial; // NULL if it is written in place.
  FILE *file;
} Destination;

static Destination open_destination(const char *path, Arena *arena) {
  struct stat status;
  if (text_equal(path, "-"))
    return (Destination){path, NULL, fdopen(dup(STDOUT_FILENO), "w")};
  if (stat(path, &status) == 0 && !S_ISREG(status.st_mode))
    return (Destination){path, NULL, fopen(path, "we")};
  const char *target = path_real(arena, path);
  const char *partial = text_format(arena, "%s.%d.partial", target, getpid());
  return (Destination){target, partial, fopen(partial, "we")};
}

static bool complete(const Destination *to) {
  return !ferror(to->file) && fflush(to->file) == 0 &&
         (!to->partial || (fsync(fileno(to->file)) == 0 && rename(to->partial, to->path) == 0));
}

static int fail_to_write(const char *path) {
  Error err;
  error_from_errno(&err, "write", path);
  return command_fail_locally(&err);
}

static void print_tally(const char *path, const Tally *tally, const Invocation *invocation) {
  Arena *arena = invocation->arena;
  if (tally->left_out)
    print_note("warning: %s could not be exported; see the manual on sharing",
               show_count(arena, tally->left_out, "recording"));
  if (invocation->format == FORMAT_JSON) {
    encode_print(json_pack("{so sI sI sI sI}", "file", encode_text(path), "bytes",
                           (json_int_t)tally->bytes, "recordings", (json_int_t)tally->recordings,
                           "records", (json_int_t)tally->records, "left_out",
                           (json_int_t)tally->left_out));
    return;
  }
  (text_equal(path, "-") ? print_note : print_line)(
      "exported %s of %s (%s)", show_count(arena, tally->records, "record"),
      show_count(arena, tally->recordings, "recording"), size_show(arena, tally->bytes));
}

static int run_export(const Invocation *invocation) {
  Arena *arena = invocation->arena;
  const char *path = invocation->arguments[0];
  if (text_equal(path, "-") && (invocation->format == FORMAT_JSON || isatty(STDOUT_FILENO)))
    return usage_mistake(&export_command, "a bundle cannot share standard output with %s",
                         invocation->format == FORMAT_JSON ? "JSON" : "a terminal");
  WinnowError error;
  WinnowClient *client = command_connect_for_query(invocation, &error);
  if (!client)
    return command_fail(&error);
  Destination to = open_destination(path, arena);
  if (!to.file)
    return fail_to_write(path);
  Tally tally = {0};
  const char *folder = command_option(invocation, "project") ? courier_folder(arena) : NULL;
  int status = EXIT_OK;
  if (!courier_export(client, folder, NULL, to.file, &tally, &error))
    status = command_fail(&error);
  else if (!complete(&to))
    status = fail_to_write(path);
  (void)fclose(to.file);
  if (status == EXIT_OK)
    print_tally(path, &tally, invocation);
  else if (to.partial)
    unlink(to.partial);
  return status;
}

const Command export_command = {
    .name = "export",
    .synopsis = "[--project] [--format text|json] FILE",
    .summary = "write the store's records to a bundle",
    .description =
        "Writes the records of every project in the store, with the class files and sources\n"
        "that they ran on, to a compressed file for 'winnow import'. It holds no checkout's\n"
        "path, and only digests of variables and properties. A FILE of - is standard output.",
    .options = OPTION_FORMAT,
    .own_options =
        (const Option[]){
            {.name = "project", .value = "", .help = "only those of the current folder's project"},
            {0}},
    .fewest_arguments = 1,
    .most_arguments = 1,
    .run = run_export,
};
