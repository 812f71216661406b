#include "git.h"

#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"

#define GIT(...) ((const char *const[]){"git", __VA_ARGS__, NULL})

// Less any line ends at its end. Two terminators follow, so that it may be a list of texts.
static char *read_all(int file, Arena *arena) {
  off_t size = lseek(file, 0, SEEK_END);
  char *text = arena_alloc(arena, size > 0 ? (size_t)size + 2 : 2, 1);
  ssize_t length = size > 0 ? pread(file, text, (size_t)size, 0) : 0;
  while (length > 0 && text[length - 1] == '\n')
    text[--length] = '\0';
  return text;
}

// Returns 0 or an errno.
static int run_to_end(const char *const *command, int output, int complaints, int *status) {
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, complaints, STDERR_FILENO);
  (void)signal(SIGCHLD, SIG_DFL); // If it were ignored, the status would be lost.
  pid_t pid;
  int failure = posix_spawnp(&pid, command[0], &files, NULL, (char *const *)command, environ);
  posix_spawn_file_actions_destroy(&files);
  while (!failure && waitpid(pid, status, 0) < 0)
    failure = errno == EINTR ? 0 : errno;
  return failure;
}

// Returns what git printed. If it fails, returns NULL, and the error is its first complaint.
static char *ask(const char *const *command, Arena *arena, Error *err) {
  int output = memfd_create("output", MFD_CLOEXEC),
      complaints = memfd_create("errors", MFD_CLOEXEC);
  int status = 0;
  int failure =
      output < 0 || complaints < 0 ? errno : run_to_end(command, output, complaints, &status);
  char *answer = failure || status ? NULL : read_all(output, arena);
  if (failure) {
    error_set(err, ERROR_IO, "cannot run 'git': %s", strerror(failure));
  } else if (status) {
    const char *complaint = read_all(complaints, arena);
    complaint += text_starts_with(complaint, "fatal: ") ? strlen("fatal: ") : 0;
    error_set(err, ERROR_BAD_INPUT, "%.*s", (int)strcspn(complaint, "\n"),
              *complaint ? complaint : "git gives no cause");
  }
  close(output);
  close(complaints);
  return answer;
}

static const char *find_path(const char *name, Arena *arena, Error *err) {
  const char *path = ask(GIT("rev-parse", "--git-path", name), arena, err);
  return path ? path_join(arena, path_real(arena, "."), path) : NULL;
}

bool git_find_repository(Arena *arena, Repository *out, Error *err) {
  if (!(out->objects = find_path("objects", arena, err)) ||
      !(out->shallow = find_path("shallow", arena, err)) ||
      !(out->prefix = ask(GIT("rev-parse", "--show-prefix"), arena, err)))
    return error_wrap(err, "cannot read revisions");
  Error ignored; // A bare repository has no work tree.
  const char *top = ask(GIT("rev-parse", "--show-toplevel"), arena, &ignored);
  out->name = top && *path_name(top) ? path_name(top) : "project";
  return true;
}

static bool find_revision(const char *name, Arena *arena, Revision *out, Error *err) {
  const char *commit = text_format(arena, "%s^{commit}", name);
  *out = (Revision){
      name, ask(GIT("rev-parse", "--verify", "--quiet", "--end-of-options", commit), arena, err)};
  if (out->commit && *out->commit != '^')
    return true;
  return error_set(err, ERROR_BAD_INPUT, "unknown revision '%s'%s", name,
                   access(name, F_OK) == 0
                       ? ": a build and --if-claimed are for revisions, not for folders or jars"
                       : "");
}

bool git_find_revisions(char *const arguments[2], Arena *arena, Revision out[2], Error *err) {
  const char *first = arguments[0], *last = arguments[1], *dots = last ? NULL : strstr(first, "..");
  bool from_base = dots && dots[2] == '.';
  if (dots) {
    last = dots + (from_base ? 3 : 2);
    first = text_slice(arena, first, (size_t)(dots - first));
  }
  if (!find_revision(*first ? first : "HEAD", arena, &out[0], err) ||
      !find_revision(last && *last ? last : "HEAD", arena, &out[1], err))
    return false;
  if (!from_base)
    return true;
  const char *base = ask(GIT("merge-base", out[0].commit, out[1].commit), arena, err);
  if (!base)
    return error_set(err, ERROR_BAD_INPUT,
                     "cannot find where '%s' and '%s' part; in a shallow clone, fetch more history",
                     out[0].name, out[1].name);
  out[0] = (Revision){text_format(arena, "%.12s", base), base};
  return true;
}

bool git_list_commits(const Revision revisions[2], Arena *arena, Commits *out, Error *err) {
  const char *range = text_format(arena, "%s..%s", revisions[0].commit, revisions[1].commit);
  const char *rest = ask(GIT("-c", "log.showSignature=false", "log", "-z", "--encoding=UTF-8",
                             "--format=%H %P%n%B", range, "--"),
                         arena, err);
  if (!rest)
    return error_wrap(err, "cannot list the commits");
  for (; *rest; rest += strlen(rest) + 1) {
    size_t id_size = strcspn(rest, " "), line_size = strcspn(rest, "\n");
    LIST_PUSH(arena, out,
              (Commit){.id = text_slice(arena, rest, id_size),
                       .message = rest + line_size + (rest[line_size] != '\0'),
                       .has_parent = line_size > id_size + 1});
  }
  return true;
}

bool git_forget_repository(Arena *arena, Error *err) {
  char *names = ask(GIT("rev-parse", "--local-env-vars"), arena, err);
  if (!names)
    return false;
  while (names) {
    const char *name = strsep(&names, "\n");
    if (!text_starts_with(name, "GIT_CONFIG_")) // Those hold settings, such as safe.directory.
      unsetenv(name);
  }
  return true;
}

static bool write_file(const char *path, Bytes content, Error *err) {
  FILE *file = fopen(path, "we");
  if (!file)
    return error_from_errno(err, "write", path);
  bool is_whole = fwrite(content.data, 1, content.size, file) == content.size;
  return (fclose(file) == 0 && is_whole) || error_from_errno(err, "write", path);
}

static bool borrow_objects(const Repository *repository, const char *folder, Arena *arena,
                           Error *err) {
  Bytes shallow;
  return write_file(path_join(arena, folder, ".git/objects/info/alternates"),
                    bytes_of_text(text_format(arena, "%s\n", repository->objects)), err) &&
         (!file_exists(repository->shallow) ||
          (file_read(repository->shallow, arena, &shallow, err) &&
           write_file(path_join(arena, folder, ".git/shallow"), shallow, err)));
}

bool git_check_out(const Repository *repository, const Revision *revision, const char *folder,
                   Arena *arena, Error *err) {
  // Unlike `checkout`, `reset` fails if an object is missing, as it may be in a partial clone.
  return (ask(GIT("init", "--quiet", "--template=", folder), arena, err) &&
          borrow_objects(repository, folder, arena, err) &&
          ask(GIT("-C", folder, "-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false",
                  "reset", "--quiet", "--hard", revision->commit, "--"),
              arena, err)) ||
         error_wrap(err, "cannot check out '%s'", revision->name);
}
