// import.c: `winnow import`.
#include <errno.h>
#include <limits.h>
#include <string.h>
#include <unistd.h>

#include "base/text.h"
#include "command.h"
#include "encode.h"
#include "exchange.h"
#include "print.h"
#include "share/courier.h"

// Closes `file`, keeping errno.
static FILE *give_up(FILE *file) {
  int cause = errno;
  if (file)
    (void)fclose(file);
  errno = cause;
  return NULL;
}

static FILE *spool(FILE *pipe) {
  FILE *copy = tmpfile();
  char piece[1 << 16];
  for (size_t size; copy && (size = fread(piece, 1, sizeof piece, pipe)) > 0;)
    if (fwrite(piece, 1, size, copy) != size)
      break;
  if (copy && (ferror(pipe) || ferror(copy) || fflush(copy) != 0))
    copy = give_up(copy);
  give_up(pipe);
  return copy;
}

static FILE *open_seekable(const char *path) {
  FILE *file = text_equal(path, "-") ? fdopen(dup(STDIN_FILENO), "r") : fopen(path, "re");
  return file && ftell(file) != 0 ? spool(file) : file;
}

static bool import_file(WinnowClient *client, const char *path, Tally *tally, WinnowError *error) {
  FILE *file = open_seekable(path);
  if (!file)
    return exchange_fail(error, WINNOW_BAD_INPUT, strerror(errno));
  bool ok = courier_import(client, file, tally, error);
  (void)fclose(file);
  return ok;
}

static void print_tally(const Tally *tally, uint64_t files, const Invocation *invocation) {
  Arena *arena = invocation->arena;
  if (invocation->format == FORMAT_JSON)
    encode_print(json_pack("{sI sI sI sI}", "files", (json_int_t)files, "recordings",
                           (json_int_t)tally->recordings, "records", (json_int_t)tally->records,
                           "new_records", (json_int_t)tally->new_records));
  else
    print_line("imported %s of the %s in %s", show_count(arena, tally->new_records, "new record"),
               show_number(arena, tally->records), show_count(arena, files, "bundle"));
}

static int run_import(const Invocation *invocation) {
  WinnowError error;
  WinnowClient *client = command_connect_for_query(invocation, &error);
  if (!client)
    return command_fail(&error);
  Tally tally = {0};
  uint64_t files = 0;
  int status = EXIT_OK;
  for (char **path = invocation->arguments; *path; path++) {
    if (import_file(client, *path, &tally, &error)) {
      files++;
      continue;
    }
    exchange_fail(&error, error.code,
                  text_format(invocation->arena, "cannot import '%s': %s", *path, error.message));
    status = command_fail(&error);
    if (error.code != WINNOW_BAD_INPUT)
      break;
  }
  if (files)
    print_tally(&tally, files, invocation);
  return status;
}

const Command import_command = {
    .name = "import",
    .synopsis = "[--format text|json] FILE...",
    .summary = "add the records of bundles to the store",
    .description =
        "Adds what the store lacks of each bundle that 'winnow export' wrote. The order does\n"
        "not matter, nor does the current folder. A file with any fault changes nothing, and\n"
        "the others are still imported. A FILE of - is standard input.",
    .options = OPTION_FORMAT,
    .fewest_arguments = 1,
    .most_arguments = INT_MAX,
    .run = run_import,
};
