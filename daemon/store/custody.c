// Taking a store over and handing it on, with a damaged one set aside.
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "store/audit.h"
#include "store/environment.h"
#include "store/upkeep.h"

#define CONDITION_FILE "condition"
#define SET_ASIDE ".damaged-"

static const char DAMAGED[] = "damaged";

typedef enum Health { HEALTH_DAMAGED, HEALTH_SOUND, HEALTH_REFUSED } Health;

// Shared with the child, whose death leaves it as it was.
typedef struct Diagnosis {
  Health health;
  Error err;
} Diagnosis;

// Any write, and any copy, changes it.
static const char *stamp_of(const char *folder, Arena *arena) {
  struct stat info = {0};
  (void)stat(path_join(arena, folder, DATA_FILE), &info);
  return text_format(arena, "sound %ju %jd %jd.%ld", (uintmax_t)info.st_ino, (intmax_t)info.st_size,
                     (intmax_t)info.st_ctim.tv_sec, info.st_ctim.tv_nsec);
}

static const char *read_condition(const char *folder, Arena *arena) {
  Bytes note;
  Error none;
  return file_read(path_join(arena, folder, CONDITION_FILE), arena, &note, &none)
             ? (const char *)note.data
             : "";
}

// A note that is lost or cut short costs only a whole reading.
static void write_condition(const char *folder, const char *condition, Arena *arena) {
  int file = open(path_join(arena, folder, CONDITION_FILE),
                  O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC | O_NOFOLLOW, 0600);
  if (file < 0)
    return;
  (void)dprintf(file, "%s", condition);
  close(file);
}

static uint64_t data_size(const char *folder) {
  Arena *arena = arena_new();
  struct stat info = {0};
  (void)stat(path_join(arena, folder, DATA_FILE), &info);
  arena_free(arena);
  return (uint64_t)info.st_size;
}

uint64_t store_file_size(const Store *store) {
  return data_size(store->folder);
}

// If the machine could map the file, then it is the file's header that asks for too much.
static bool has_absurd_header(const Store *store) {
  size_t size = 2 * store_file_size(store) + (256 << 20);
  return (store->map_status == ENOMEM || store->map_status == EINVAL) &&
         mmap(NULL, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) != MAP_FAILED;
}

static _Noreturn void examine(const char *folder, const char *condition, Diagnosis *out) {
  static const int crashes[] = {SIGSEGV, SIGBUS, SIGFPE, SIGABRT};
  for (size_t i = 0; i < COUNT_OF(crashes); i++)
    (void)signal(crashes[i], SIG_DFL);
  prctl(PR_SET_DUMPABLE, 0);
  prctl(PR_SET_PDEATHSIG, SIGKILL); // It shares the daemon's lock.
  closefrom(STDERR_FILENO);         // LMDB prints its assertions.
  Store *store = store_new(folder);
  bool is_known = text_equal(condition, stamp_of(folder, store->arena));
  if (!environment_peek(store, &out->err) || !(is_known || audit_store(store, &out->err)))
    out->health = store->is_damaged || has_absurd_header(store) ? HEALTH_DAMAGED : HEALTH_REFUSED;
  else if (text_equal(condition, DAMAGED))
    error_set(&out->err, ERROR_STORE, "the store '%s' was found damaged while in use", folder);
  else
    out->health = HEALTH_SOUND;
  _exit(0);
}

static Health await_diagnosis(const char *folder, pid_t child, const Diagnosis *found, Error *err) {
  int status;
  if (child < 0 || TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) != child) {
    error_from_errno(err, "start a process to check", folder);
    return HEALTH_REFUSED;
  }
  int death = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
  if (death == SIGKILL || death == SIGTERM || death == SIGINT || death == SIGHUP) {
    error_set(err, ERROR_STORE, "the check of the store '%s' was killed", folder);
    return HEALTH_REFUSED;
  }
  *err = found->err;
  if (status != 0)
    error_set(err, ERROR_STORE, "the store '%s' is damaged (reading it crashes)", folder);
  return found->health;
}

static Health diagnose(const char *folder, Arena *arena, Error *err) {
  if (!data_size(folder))
    return HEALTH_SOUND;
  Diagnosis *found =
      mmap(NULL, sizeof *found, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
  if (found == MAP_FAILED) {
    error_from_errno(err, "find memory to check", folder);
    return HEALTH_REFUSED;
  }
  const char *condition = read_condition(folder, arena);
  pid_t child = fork();
  if (child == 0)
    examine(folder, condition, found);
  Health health = await_diagnosis(folder, child, found, err);
  munmap(found, sizeof *found);
  return health;
}

// Returns the new name, which nothing had before.
static const char *set_aside(const char *folder, Arena *arena, Error *err) {
  char date[sizeof "19700101T000000Z"] = "";
  struct tm parts;
  if (gmtime_r(&(time_t){time(NULL)}, &parts))
    (void)strftime(date, sizeof date, "%Y%m%dT%H%M%SZ", &parts);
  const char *name = text_format(arena, "%s" SET_ASIDE "%s", folder, date), *target = name;
  for (int twin = 2; access(target, F_OK) == 0; twin++)
    target = text_format(arena, "%s-%d", name, twin);
  if (rename(folder, target) == 0)
    return target;
  error_from_errno(err, "set aside the damaged store", folder);
  return NULL;
}

bool store_adopt(const char *folder, Arena *arena, Store **out, const char **loss, Error *err) {
  *loss = NULL;
  Health health = diagnose(folder, arena, err);
  if (health == HEALTH_REFUSED)
    return false;
  if (health == HEALTH_DAMAGED) {
    const char *cause = text_copy(arena, err->message), *place = set_aside(folder, arena, err);
    if (!place)
      return false;
    *loss = text_format(arena, "%s, and is set aside as '%s'", cause, place);
  }
  // So that a crash, which damage may cause, is followed by a whole reading.
  unlink(path_join(arena, folder, CONDITION_FILE));
  unlink(path_join(arena, folder, COMPACTED_FILE));
  return store_open(folder, out, err);
}

void store_retire(Store *store) {
  Arena *arena = store->arena;
  write_condition(store->folder, store->is_damaged ? DAMAGED : stamp_of(store->folder, arena),
                  arena);
  store_close(store);
}

bool store_is_lost(const Store *store) {
  return store->is_damaged || store->map_status;
}

TextList store_list_set_aside(const char *folder, Arena *arena) {
  const char *parent = path_parent(arena, folder);
  const char *prefix = text_format(arena, "%s" SET_ASIDE, path_name(folder));
  TextList names = {0}, found = {0};
  Error unlisted;
  folder_list(parent, arena, &names, &unlisted);
  LIST_EACH (name, names)
    if (text_starts_with(*name, prefix))
      LIST_PUSH(arena, &found, path_join(arena, parent, *name));
  return found;
}
