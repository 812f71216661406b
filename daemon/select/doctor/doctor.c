#include "select/doctor/doctor.h"

#include <inttypes.h>
#include <unistd.h>

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "select/doctor/visit.h"

void visit_note(Visit *visit, Winnow__Examination__Check__Status status, const char *advice,
                const char *format, ...) {
  Winnow__Examination__Check *check = MESSAGE_NEW(visit->arena, examination__check);
  va_list arguments;
  va_start(arguments, format);
  check->found = text_vformat(visit->arena, format, arguments);
  va_end(arguments);
  check->topic = (char *)visit->topic;
  check->status = status;
  check->advice = (char *)(advice ? advice : "");
  MESSAGE_PUSH(visit->arena, visit->examination, checks, check);
}

static void visit_project(Visit *visit) {
  const char *root = visit->project.root, *git = path_join(visit->arena, root, ".git");
  visit->topic = "project";
  visit_note(visit, STATUS(OK), NULL, "%s, %s", root,
             access(git, F_OK) == 0 ? "a git checkout"
                                    : "with no repository, so known by its path");
}

static void visit_configuration(Visit *visit) {
  Arena *arena = visit->arena;
  Project *project = &visit->project;
  Error err;
  visit->topic = "configuration";
  if (!config_read(project->root, arena, &project->config, &err)) {
    project->config = NULL;
    visit_note(visit, STATUS(PROBLEM), "mend the file; until then every test runs", "%s",
               err.message);
    return;
  }
  size_t own = 0;
  RuleList rules = config_rules(project->config, arena);
  LIST_EACH (rule, rules)
    own += !rule->reason;
  if (file_exists(path_join(arena, project->root, CONFIG_FILE)))
    visit_note(visit, STATUS(OK), NULL, CONFIG_FILE ", with %zu rule%s", own, own == 1 ? "" : "s");
  else
    visit_note(visit, STATUS(OK), NULL, "no " CONFIG_FILE "; the built-in rules apply");
}

static bool read_store(Visit *visit, const char *folder, StoreSize *size, Error *err) {
  Store *store;
  if (!store_open(folder, &store, err))
    return false;
  bool ok = store_size(store, size, err) &&
            store_get_launches(store, visit->project.root, visit->arena, &visit->launches, err) &&
            store_get_report(store, visit->project.root, visit->arena, &visit->report, err);
  store_close(store);
  if (!ok) {
    visit->launches.count = 0;
    visit->report = NULL;
  }
  return ok;
}

static void visit_store(Visit *visit, const char *folder) {
  const char *above = folder;
  while (access(above, F_OK) != 0 && above[1])
    above = path_parent(visit->arena, above);
  StoreSize size = {0};
  Error err;
  visit->topic = "store";
  if (!folder_exists(above) || access(above, W_OK | X_OK) != 0)
    visit_note(visit, STATUS(PROBLEM), "set WINNOW_HOME to a folder that you may write to",
               "%s cannot be made or written, since '%s' is no folder open to you", folder, above);
  else if (!file_exists(path_join(visit->arena, folder, "data.mdb")))
    visit_note(visit, STATUS(OK), NULL, "none yet; the first run makes %s", folder);
  else if (!read_store(visit, folder, &size, &err))
    visit_note(visit, STATUS(PROBLEM),
               "a damaged store is set aside when the daemon next starts, which costs one full "
               "run; for any other cause, mend it or set WINNOW_HOME",
               "%s", err.message);
  else
    visit_note(visit, STATUS(OK), NULL, "%s, with %" PRIu64 " record%s in %.1f MiB", folder,
               size.records, size.records == 1 ? "" : "s", (double)size.bytes / (1 << 20));
}

Winnow__Examination *doctor_examine(const Winnow__Caller *caller, const char *store_folder,
                                    Arena *arena) {
  Visit visit = {.arena = arena, .examination = MESSAGE_NEW(arena, examination)};
  visit.project.root = project_root(caller->folder, arena);
  visit.build = build_find(visit.project.root, caller, arena);
  visit_project(&visit);
  visit_configuration(&visit);
  visit_store(&visit, store_folder);
  visit_jdk(&visit);
  visit_build_tools(&visit);
  visit_frameworks(&visit);
  visit_last_run(&visit);
  visit_asking_first(&visit);
  return visit.examination;
}
