#include "replay/turn.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/text.h"
#include "encode.h"
#include "replay/job.h"
#include "replay/observe.h"
#include "replay/work.h"
#include "temporary.h"

enum { LOG_TAIL_SIZE = 4096 };

const char *const lane_names[LANE_COUNT] = {"full", "selected", "plain", "peer"};

typedef struct Turn {
  const Replay *replay;
  size_t commit;
  Lane lane;
  const char *root;   // Of the lane.
  const char *clone;  // Gradle names a project after its folder, so this has the user's name.
  const char *folder; // Where in that the commands run.
  const char *home, *log;
  const char *undo; // A copy of the lane as it was before this turn.
  json_t *result;
  Arena *arena;
  Error *err;
} Turn;

const char *turn_problem(const json_t *result) {
  return json_string_value(json_object_get(result, "problem"));
}

void turn_settle(const Replay *replay, Arena *arena) {
  temporary_remove(path_join(arena, replay->folder, "undo"));
}

static void note(const Turn *turn, const char *key, const char *text) {
  json_object_set_new(turn->result, key, encode_text(text));
}

// With times, by which builds tell what to compile.
static bool copy_folder(const Turn *turn, const char *from, const char *to) {
  Job job = {(const char *[]){"cp", "-a", from, to, NULL}, "/", turn->log, 0};
  JobEnd end;
  temporary_remove(to);
  return folder_create(path_parent(turn->arena, to), turn->err) && job_run(&job, &end, turn->err) &&
         (!end.status ||
          error_set(turn->err, ERROR_IO, "cannot copy '%s'; see %s", from, turn->log));
}

static bool roll_back(const Turn *turn) {
  return copy_folder(turn, turn->undo, turn->root);
}

static bool begin(const Turn *turn) {
  if (folder_exists(turn->undo))
    return roll_back(turn);
  const char *partial = text_format(turn->arena, "%s.partial", turn->undo);
  turn_settle(turn->replay, turn->arena);
  return folder_create(turn->root, turn->err) && copy_folder(turn, turn->root, partial) &&
         work_publish(partial, turn->undo, turn->err);
}

// The starting point is recorded once. Its selected run then only has to build.
static bool prepare_store(const Turn *turn) {
  const Replay *replay = turn->replay;
  Arena *arena = turn->arena;
  const char *store = path_join(arena, turn->home, "store");
  if (turn->lane != LANE_SELECTED)
    return true;
  if (turn->commit == 0)
    return copy_folder(
        turn, text_format(arena, "%s/%s/home/store", replay->folder, lane_names[LANE_FULL]), store);
  return !replay->keeps_stores ||
         copy_folder(turn, store, work_path(replay, turn->commit, "store", arena));
}

static bool run(const Turn *turn, const char *what, const char *const *command, JobEnd *end) {
  Job job = {command, turn->folder, turn->log, turn->replay->limit_seconds};
  if (!job_run(&job, end, turn->err))
    return false;
  if (end->timed_out)
    note(turn, "problem",
         text_format(turn->arena, "%s took more than %g s", what, job.limit_seconds));
  return true;
}

static void note_failure(const Turn *turn, const char *what, int status) {
  note(turn, "problem", text_format(turn->arena, "%s failed with status %d", what, status));
}

static bool check_out(const Turn *turn) {
  const Replay *replay = turn->replay;
  const char *id = replay->commits.items[turn->commit].id;
  if (!git_check_out(&replay->repository, &(Revision){id, id}, turn->clone, turn->arena, turn->err))
    return false;
  // A shallow clone with no remote is known only by its latest commits, which --path may leap over.
  if (file_exists(replay->repository.shallow) &&
      !git_set_origin(turn->clone, "https://replay.invalid/project", turn->arena, turn->err))
    return false;
  if (!folder_exists(turn->folder))
    note(turn, "problem",
         text_format(turn->arena, "there is no folder '%s'", replay->repository.prefix));
  if (!replay->setup || turn_problem(turn->result))
    return true;
  const char *lane = text_format(turn->arena, "WINNOW_REPLAY_RUN=%s", lane_names[turn->lane]);
  JobEnd end;
  if (!run(turn, "the set-up", (const char *[]){"env", lane, "sh", "-c", replay->setup, NULL},
           &end))
    return false;
  if (end.status && !end.timed_out)
    note_failure(turn, "the set-up", end.status);
  return true;
}

static bool is_recorded(Lane lane) {
  return lane == LANE_FULL || lane == LANE_SELECTED;
}

static const char *const *command_of(const Turn *turn) {
  const Replay *replay = turn->replay;
  TextList words = {0};
  if (turn->lane == LANE_PEER)
    return arena_copy(turn->arena, (const char *[]){"sh", "-c", replay->peer, NULL},
                      sizeof(const char *[4]));
  if (is_recorded(turn->lane)) {
    LIST_PUSH(turn->arena, &words, replay->program);
    LIST_PUSH(turn->arena, &words, turn->lane == LANE_FULL ? "record" : "run");
    LIST_PUSH(turn->arena, &words, "--");
  }
  for (char **word = replay->command; *word; word++)
    LIST_PUSH(turn->arena, &words, *word);
  LIST_PUSH(turn->arena, &words, NULL);
  return words.items;
}

// That with which `winnow run` ended, or NULL.
static const char *find_warning(const Turn *turn) {
  static const char mark[] = "winnow: warning: ";
  char *tail = arena_alloc(turn->arena, LOG_TAIL_SIZE + 1, 1);
  int file = open(turn->log, O_RDONLY | O_CLOEXEC);
  if (file < 0)
    return NULL;
  off_t size = lseek(file, 0, SEEK_END);
  ssize_t count = pread(file, tail, LOG_TAIL_SIZE, size > LOG_TAIL_SIZE ? size - LOG_TAIL_SIZE : 0);
  close(file);
  const char *found = count > 0 ? memmem(tail, (size_t)count, mark, strlen(mark)) : NULL;
  found = found ? found + strlen(mark) : NULL;
  return found ? text_slice(turn->arena, found, strcspn(found, "\n")) : NULL;
}

static bool observe(const Turn *turn, int64_t start_micros, json_int_t *failed) {
  Observation seen;
  if (!observe_run(turn->lane, turn->folder, start_micros, turn->arena, &seen, turn->err))
    return false;
  const char *warning = find_warning(turn);
  if (warning || seen.warning)
    note(turn, "warning", warning ? warning : seen.warning);
  if (!json_array_size(seen.tests))
    note(turn, "problem", "no test was seen");
  *failed = (json_int_t)seen.failed;
  json_object_set_new(turn->result, "failed", json_integer(*failed));
  json_object_set_new(turn->result, "tests", seen.tests);
  return true;
}

static bool measure(const Turn *turn, const json_t *full) {
  int64_t start_micros = clock_micros();
  JobEnd end;
  if (!run(turn, "the build", command_of(turn), &end))
    return false;
  json_object_set_new(turn->result, "status", json_integer(end.status));
  json_object_set_new(turn->result, "wall_seconds", encode_seconds((uint64_t)(end.seconds * 1e6)));
  if (end.timed_out)
    return true;
  json_int_t failed = json_integer_value(json_object_get(full, "failed"));
  if (is_recorded(turn->lane) && !observe(turn, start_micros, &failed))
    return false;
  // With no failed test to account for the status, the build has stopped short.
  if (end.status && !failed)
    note_failure(turn, "the build", end.status);
  return true;
}

// The daemon is stopped around each turn, so that the store can be copied.
static bool take(const Turn *turn, const json_t *full) {
  setenv("WINNOW_HOME", turn->home, true);
  setenv("PWD", turn->folder, true);
  unlink(turn->log);
  if (!folder_create(path_parent(turn->arena, turn->log), turn->err) ||
      !observe_stop_daemon(turn->err) || !begin(turn))
    return false;
  bool ok =
      prepare_store(turn) && check_out(turn) && (turn_problem(turn->result) || measure(turn, full));
  Error later;
  ok = observe_stop_daemon(ok ? turn->err : &later) && ok;
  // The lanes that follow pass over this commit, and all must come to the next from the same one.
  return ok && (!turn_problem(turn->result) || roll_back(turn));
}

bool turn_take(const Replay *replay, size_t commit, Lane lane, const json_t *full, json_t **out,
               Error *err) {
  Arena *arena = arena_new();
  const char *prefix = replay->repository.prefix;
  Turn turn = {replay, commit, lane, .arena = arena, .err = err};
  turn.root = path_join(arena, replay->folder, lane_names[lane]);
  turn.clone = text_format(arena, "%s/clone/%s", turn.root, replay->repository.name);
  turn.folder = *prefix ? text_format(arena, "%s/%.*s", turn.clone, (int)strlen(prefix) - 1, prefix)
                        : turn.clone;
  turn.home = path_join(arena, turn.root, "home");
  turn.log = work_log(replay, commit, lane, arena);
  turn.undo = text_format(arena, "%s/undo/%zu-%s", replay->folder, commit, lane_names[lane]);
  turn.result = json_pack("{sn sn}", "problem", "warning");
  bool ok = take(&turn, full);
  *out = ok ? turn.result : NULL;
  if (!ok)
    json_decref(turn.result);
  arena_free(arena);
  return ok;
}
