#include "replay/work.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/digest.h"
#include "base/file.h"
#include "base/text.h"
#include "encode.h"
#include "server/wire/deadline.h"
#include "server/wire/home.h"
#include "temporary.h"

#define MANIFEST "replay.json"

// The lock outlasts a replay that was killed by as long as its build takes to end.
enum { WORK_FORMAT = 1, LOCK_SECONDS = 5 };

static void release_json(void *value) {
  json_decref(value);
}

static json_t *kept(json_t *value, Arena *arena) {
  arena_defer(arena, release_json, value);
  return value;
}

bool work_publish(const char *partial, const char *path, Error *err) {
  int file = open(partial, O_RDONLY | O_CLOEXEC);
  bool ok = (file >= 0 && syncfs(file) == 0 && rename(partial, path) == 0) ||
            error_from_errno(err, "write", path);
  if (file >= 0)
    close(file);
  return ok;
}

static bool write_json(const char *path, const json_t *value, Arena *arena, Error *err) {
  const char *partial = text_format(arena, "%s.partial", path);
  return json_dump_file(value, partial, ENCODE_FLAGS) == 0 ? work_publish(partial, path, err)
                                                           : error_from_errno(err, "write", path);
}

const char *work_path(const Replay *replay, size_t commit, const char *name, Arena *arena) {
  return text_format(arena, "%s/commits/%03zu-%.12s/%s", replay->folder, commit,
                     replay->commits.items[commit].id, name);
}

const char *work_log(const Replay *replay, size_t commit, Lane lane, Arena *arena) {
  return work_path(replay, commit, text_format(arena, "%s.log", lane_names[lane]), arena);
}

static const char *result_path(const Replay *replay, size_t commit, Lane lane, Arena *arena) {
  return work_path(replay, commit, text_format(arena, "%s.json", lane_names[lane]), arena);
}

const json_t *work_read_result(const Replay *replay, size_t commit, Lane lane, Arena *arena) {
  return kept(json_load_file(result_path(replay, commit, lane, arena), 0, NULL), arena);
}

bool work_write_result(const Replay *replay, size_t commit, Lane lane, const json_t *result,
                       Arena *arena, Error *err) {
  return write_json(result_path(replay, commit, lane, arena), result, arena, err);
}

// All that decides what is measured, but for the commits.
static json_t *describe_settings(const Replay *replay, Arena *arena) {
  json_t *command = json_array();
  for (char **word = replay->command; *word; word++)
    json_array_append_new(command, encode_text(*word));
  const Repository *repository = &replay->repository;
  return json_pack(
      "{so so so so so sb so}", "repository",
      encode_text(path_parent(arena, path_real(arena, repository->objects))), "name",
      encode_text(repository->name), "folder", encode_text(repository->prefix), "command", command,
      "setup", encode_text_or_null(replay->setup ? replay->setup : ""), "plain",
      replay->has_lane[LANE_PLAIN], "peer", encode_text_or_null(replay->peer ? replay->peer : ""));
}

static json_t *describe(const Replay *replay, Arena *arena) {
  json_t *commits = json_array();
  LIST_EACH (commit, replay->commits)
    json_array_append_new(commits, json_string(commit->id));
  return kept(json_pack("{si so so}", "winnow_replay", WORK_FORMAT, "settings",
                        describe_settings(replay, arena), "commits", commits),
              arena);
}

// Not under TMPDIR, which may be small, and may not last until the replay is resumed.
static const char *default_folder(const Replay *replay, const json_t *manifest, Arena *arena,
                                  Error *err) {
  const char *cache = home_default_folder(arena, err);
  if (!cache)
    return NULL;
  char *identity = json_dumps(manifest, JSON_COMPACT);
  const char *digest = digest_hex(arena, digest_of(bytes_of_text(identity)));
  free(identity);
  return text_format(arena, "%s-replay/%s-%.12s", cache, replay->repository.name, digest);
}

static void unlock(void *file) {
  close(*(int *)file);
}

static bool lock(const char *folder, Arena *arena, Error *err) {
  int file = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (file < 0)
    return error_from_errno(err, "open", folder);
  arena_defer(arena, unlock, arena_copy(arena, &file, sizeof file));
  Deadline patience = deadline_in(LOCK_SECONDS);
  while (flock(file, LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK)
      return error_from_errno(err, "lock", folder);
    if (!deadline_pause(patience))
      return error_set(err, ERROR_BAD_INPUT, "another replay is running in '%s'", folder);
  }
  return true;
}

// The first thing in which two replays differ, or NULL. One may go on where the other stops.
static const char *find_difference(const json_t *earlier, const json_t *manifest) {
  if (json_integer_value(json_object_get(earlier, "winnow_replay")) != WORK_FORMAT)
    return "format";
  const char *key;
  json_t *value;
  json_object_foreach(json_object_get(manifest, "settings"), key, value) {
    if (!json_equal(value, json_object_get(json_object_get(earlier, "settings"), key)))
      return key;
  }
  const json_t *old = json_object_get(earlier, "commits"),
               *new = json_object_get(manifest, "commits");
  for (size_t i = 0; i < json_array_size(old) && i < json_array_size(new); i++)
    if (!json_equal(json_array_get(old, i), json_array_get(new, i)))
      return "list of commits";
  return NULL;
}

static void remove_contents(const char *folder, Arena *arena) {
  for (Lane lane = 0; lane < LANE_COUNT; lane++)
    temporary_remove(path_join(arena, folder, lane_names[lane]));
  temporary_remove(path_join(arena, folder, "undo"));
  temporary_remove(path_join(arena, folder, "commits"));
}

void work_remove(const Replay *replay, Arena *arena) {
  remove_contents(replay->folder, arena);
  unlink(path_join(arena, replay->folder, MANIFEST));
  rmdir(replay->folder);
}

static bool check_empty(const char *folder, Arena *arena, Error *err) {
  TextList names = {0};
  if (!folder_list(folder, arena, &names, err))
    return false;
  return names.count == text_list_has(&names, MANIFEST ".partial") ||
         error_set(err, ERROR_BAD_INPUT, "'%s' is neither empty nor the work folder of a replay",
                   folder);
}

static size_t count_commits(const json_t *manifest) {
  return json_array_size(json_object_get(manifest, "commits"));
}

// A replay whose starting point did not build has nothing to lose, and its command wants mending.
static bool has_begun(const char *folder, Arena *arena) {
  TextList commits = {0};
  Error none;
  return folder_list(path_join(arena, folder, "commits"), arena, &commits, &none) &&
         commits.count > 1;
}

static bool claim(const Replay *replay, const json_t *manifest, Arena *arena, Error *err) {
  const char *folder = replay->folder, *path = path_join(arena, folder, MANIFEST);
  const json_t *earlier = kept(json_load_file(path, 0, NULL), arena);
  if (!json_object_get(earlier, "winnow_replay"))
    return check_empty(folder, arena, err) && write_json(path, manifest, arena, err);
  const char *difference = find_difference(earlier, manifest);
  if (!difference)
    return count_commits(earlier) >= count_commits(manifest) ||
           write_json(path, manifest, arena, err);
  if (has_begun(folder, arena))
    return error_set(err, ERROR_BAD_INPUT,
                     "'%s' is the work folder of another replay, with another %s; remove it, or "
                     "name another with --work",
                     folder, difference);
  remove_contents(folder, arena);
  return write_json(path, manifest, arena, err);
}

bool work_open(Replay *replay, const char *wanted, Arena *arena, Error *err) {
  const json_t *manifest = describe(replay, arena);
  const char *folder = wanted ? wanted : default_folder(replay, manifest, arena, err);
  if (!folder || !folder_create(folder, err))
    return false;
  replay->folder = path_real(arena, folder);
  return lock(replay->folder, arena, err) && claim(replay, manifest, arena, err);
}
