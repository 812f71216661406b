#include "support/scratch.h"

#include <ftw.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"

int scratch_set_up(void **state) {
  Arena *arena = arena_new();
  Scratch *scratch = ARENA_NEW(arena, Scratch);
  scratch->arena = arena;
  scratch->folder = mkdtemp(text_copy(arena, "/tmp/winnow-test-XXXXXX"));
  *state = scratch;
  return scratch->folder ? 0 : -1;
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *place) {
  (void)info, (void)type, (void)place;
  return remove(path);
}

int scratch_tear_down(void **state) {
  Scratch *scratch = *state;
  int status = nftw(scratch->folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
  arena_free(scratch->arena);
  return status;
}

const char *scratch_write(Scratch *scratch, const char *name, const char *text) {
  const char *path = path_join(scratch->arena, scratch->folder, name);
  Error err;
  assert_true(folder_create(path_parent(scratch->arena, path), &err));
  FILE *file = fopen(path, "w");
  assert_non_null(file);
  assert_true(fputs(text, file) >= 0);
  assert_int_equal(fclose(file), 0);
  return path;
}

void scratch_run(Scratch *scratch, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  char *command = text_vformat(scratch->arena, format, arguments);
  va_end(arguments);
  char *call[] = {"sh", "-ec", text_format(scratch->arena, "cd %s; %s", scratch->folder, command),
                  NULL};
  pid_t child;
  int status;
  assert_int_equal(posix_spawnp(&child, "sh", NULL, NULL, call, environ), 0);
  assert_int_equal(waitpid(child, &status, 0), child);
  if (status != 0)
    fail_msg("failed: %s", command);
}

void assert_contains(const char *text, const char *part) {
  if (!strstr(text, part))
    fail_msg("\"%s\" lacks \"%s\"", text, part);
}
