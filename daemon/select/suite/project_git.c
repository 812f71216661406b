#include "select/suite/project_git.h"

#include <ctype.h>
#include <git2.h>
#include <pthread.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"

enum { RECENT_COMMITS = 32 };

static void start_libgit2(void) {
  git_libgit2_init();
  // A container often mounts the checkout of another user. Git's own check guards against the
  // hooks and commands in such a repository's settings, and libgit2 runs none.
  git_libgit2_opts(GIT_OPT_SET_OWNER_VALIDATION, 0);
  // None of these changes how commits are read.
  const char *extensions[] = {"partialclone", "preciousobjects", "relativeworktrees",
                              "worktreeconfig"};
  git_libgit2_opts(GIT_OPT_SET_EXTENSIONS, extensions, COUNT_OF(extensions));
}

static void close_repository(void *repository) {
  git_repository_free(repository);
}

void project_git_start(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, start_libgit2);
}

git_repository *project_git_open(const char *folder, Arena *arena) {
  project_git_start();
  git_repository *repository = NULL;
  if (git_repository_open_ext(&repository, folder, GIT_REPOSITORY_OPEN_CROSS_FS, NULL) != 0)
    return NULL;
  arena_defer(arena, close_repository, repository);
  return repository;
}

const char *project_git_work_tree(git_repository *repository, Arena *arena) {
  const char *folder = git_repository_workdir(repository);
  return folder ? path_real(arena, folder) : NULL;
}

// libgit2 does not look in the common folder of a linked work tree.
bool project_git_is_shallow(git_repository *repository) {
  Arena *arena = arena_new();
  bool shallow = file_exists(path_join(arena, git_repository_commondir(repository), "shallow"));
  arena_free(arena);
  return shallow;
}

typedef enum Step { STEP_TAKEN, STEP_AT_ROOT, STEP_UNREADABLE } Step;

static Step step_to_parent(git_repository *repository, git_oid *id) {
  git_commit *commit = NULL;
  if (git_commit_lookup(&commit, repository, id) != 0)
    return STEP_UNREADABLE;
  const git_oid *parent = git_commit_parent_id(commit, 0);
  if (parent)
    *id = *parent;
  git_commit_free(commit);
  return parent ? STEP_TAKEN : STEP_AT_ROOT;
}

TextList project_git_recent_commits(git_repository *repository, Arena *arena) {
  TextList commits = {0};
  git_oid id;
  if (git_reference_name_to_id(&id, repository, "HEAD") != 0)
    return commits;
  do
    LIST_PUSH(arena, &commits, text_copy(arena, git_oid_tostr_s(&id)));
  while (commits.count < RECENT_COMMITS && step_to_parent(repository, &id) == STEP_TAKEN);
  return commits;
}

const char *project_git_root_commit(git_repository *repository, Arena *arena) {
  git_oid id;
  if (git_reference_name_to_id(&id, repository, "HEAD") != 0)
    return NULL;
  Step step = STEP_TAKEN;
  while (step == STEP_TAKEN)
    step = step_to_parent(repository, &id);
  return step == STEP_AT_ROOT ? text_copy(arena, git_oid_tostr_s(&id)) : NULL;
}

// Leaves out the scheme, the user and password, the port, `.git` and case.
static const char *plain_url(Arena *arena, const char *url) {
  const char *scheme_end = strstr(url, "://");
  const char *host = scheme_end ? scheme_end + 3 : url;
  const char *at = memrchr(host, '@', strcspn(host, "/"));
  if (at)
    host = at + 1;
  size_t host_length = *host == '[' ? strcspn(host, "]") : 0;
  host_length += strcspn(host + host_length, ":/");
  const char *path = host + (scheme_end ? strcspn(host, "/") : host_length);
  char *plain = text_format(arena, "%.*s/%s", (int)host_length, host, path + strspn(path, ":/"));
  for (size_t length = strlen(plain); length > 1 && plain[length - 1] == '/';)
    plain[--length] = '\0';
  if (text_ends_with(plain, ".git"))
    *strrchr(plain, '.') = '\0';
  for (char *letter = plain; *letter; letter++)
    *letter = (char)tolower((unsigned char)*letter);
  return plain;
}

static const char *plain_origin(git_repository *repository, const char *url, Arena *arena) {
  if (text_starts_with(url, "file://"))
    url += strlen("file://");
  else if (url[strcspn(url, ":/")] == ':')
    return plain_url(arena, url);
  const char *work_tree = project_git_work_tree(repository, arena);
  return path_join(arena, work_tree ? work_tree : git_repository_path(repository), url);
}

typedef struct Remotes {
  git_repository *repository;
  Arena *arena;
  TextList all, main;
} Remotes;

static int note_remote(const git_config_entry *entry, void *context) {
  Remotes *remotes = context;
  const char *key = entry->name;
  if (!text_starts_with(key, "remote.") || !text_ends_with(key, ".url") || !entry->value)
    return 0;
  const char *origin = plain_origin(remotes->repository, entry->value, remotes->arena);
  LIST_PUSH(remotes->arena, &remotes->all, origin);
  if (text_equal(key, "remote.origin.url") || text_equal(key, "remote.upstream.url"))
    LIST_PUSH(remotes->arena, &remotes->main, origin);
  return 0;
}

// Reads the settings, since git_remote_list() leaks in libgit2 1.5 with PCRE2.
TextList project_git_origins(git_repository *repository, Arena *arena) {
  Remotes remotes = {.repository = repository, .arena = arena};
  git_config *config = NULL;
  if (git_repository_config(&config, repository) == 0)
    git_config_foreach(config, note_remote, &remotes);
  git_config_free(config);
  // Among several, the others may be unrelated projects that were merged in.
  return remotes.all.count == 1 ? remotes.all : remotes.main;
}
