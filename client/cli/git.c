#include "git.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "capture.h"

#define GIT(...) ((const char *const[]){"git", __VA_ARGS__, NULL})

// Returns what git printed, less any line ends at its end; two terminators follow, so that it may
// be a list of texts. If git fails, returns NULL, and the error is its first complaint.
static char *ask(const char *const *command, Arena *arena, Error *err) {
  Captured git;
  if (!capture_run(command, 0, arena, &git, err))
    return NULL;
  if (git.status) {
    const char *complaint = git.complaint;
    complaint += text_starts_with(complaint, "fatal: ") ? strlen("fatal: ") : 0;
    error_set(err, ERROR_BAD_INPUT, "%s", *complaint ? complaint : "git gives no cause");
    return NULL;
  }
  while (git.size > 0 && git.output[git.size - 1] == '\n')
    git.output[--git.size] = '\0';
  return git.output;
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

static bool list_commits(const char *option, const char *range, TextList paths, Arena *arena,
                         Commits *out, Error *err) {
  const char *const *start =
      GIT("-c", "log.showSignature=false", "-c", "log.follow=false", "log", "-z",
          "--encoding=UTF-8", "--format=%H %P%n%B", option, range, "--");
  TextList command = {0};
  for (; *start; start++)
    LIST_PUSH(arena, &command, *start);
  LIST_EACH (path, paths)
    LIST_PUSH(arena, &command, *path);
  LIST_PUSH(arena, &command, NULL);
  const char *rest = ask(command.items, arena, err);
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

static const char *range_of(const Revision revisions[2], Arena *arena) {
  return text_format(arena, "%s..%s", revisions[0].commit, revisions[1].commit);
}

bool git_list_commits(const Revision revisions[2], Arena *arena, Commits *out, Error *err) {
  return list_commits("--do-walk", range_of(revisions, arena), (TextList){0}, arena, out, err);
}

bool git_list_first_parents(const Revision revisions[2], TextList paths, Arena *arena, Commits *out,
                            Error *err) {
  return list_commits("--first-parent", range_of(revisions, arena), paths, arena, out, err);
}

bool git_read_commit(const char *name, Arena *arena, Commit *out, Error *err) {
  Commits one = {0};
  if (!list_commits("--no-walk", name, (TextList){0}, arena, &one, err))
    return false;
  if (!one.count)
    return error_set(err, ERROR_BAD_INPUT, "unknown revision '%s'", name);
  *out = one.items[0];
  return true;
}

const char *git_subject(const Commit *commit, Arena *arena) {
  return text_slice(arena, commit->message, strcspn(commit->message, "\n"));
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

// In a clone that has been copied, every file would otherwise pass for changed and be written anew.
static bool refresh_index(const char *folder, Arena *arena, Error *err) {
  return !file_exists(path_join(arena, folder, ".git/index")) ||
         ask(GIT("-C", folder, "-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false",
                 "update-index", "-q", "--unmerged", "--refresh"),
             arena, err);
}

bool git_check_out(const Repository *repository, const Revision *revision, const char *folder,
                   Arena *arena, Error *err) {
  // Unlike `checkout`, `reset` fails if an object is missing, as it may be in a partial clone.
  return (ask(GIT("init", "--quiet", "--template=", folder), arena, err) &&
          borrow_objects(repository, folder, arena, err) && refresh_index(folder, arena, err) &&
          ask(GIT("-C", folder, "-c", "core.hooksPath=/dev/null", "-c", "core.fsmonitor=false",
                  "reset", "--quiet", "--hard", revision->commit, "--"),
              arena, err)) ||
         error_wrap(err, "cannot check out '%s'", revision->name);
}

bool git_set_origin(const char *folder, const char *url, Arena *arena, Error *err) {
  return ask(GIT("-C", folder, "config", "--local", "remote.origin.url", url), arena, err);
}
