#include "select/ask/starts.h"

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "select/suite/launch.h"

enum { EARLIER_STARTS_PER_SUITE = 4 };

static char *find_task_folder(const Winnow__Jvm *jvm, Arena *arena) {
  for (size_t i = 0; i < jvm->n_properties; i++) {
    ProtobufCBinaryData value = jvm->properties[i]->value;
    if (value.len && text_equal(jvm->properties[i]->key, "org.gradle.internal.worker.tmpdir"))
      return path_real(arena,
                       path_parent(arena, text_slice(arena, (const char *)value.data, value.len)));
  }
  return "";
}

static Digest identify(const Winnow__Start *start, Arena *arena) {
  const Winnow__Launch *launch = start->launch;
  Table given = launch_digests(launch->caller_variables, launch->n_caller_variables, arena);
  Winnow__Jvm jvm = *launch->jvm;
  jvm.variables = NULL;
  jvm.n_variables = 0;
  for (size_t i = 0; i < launch->jvm->n_variables; i++) {
    Winnow__Setting *variable = launch->jvm->variables[i];
    const Digest *inherited = table_get(&given, variable->key);
    if (!inherited || !bytes_equal(digest_bytes(inherited), bytes_of_field(variable->value)))
      MESSAGE_PUSH(arena, &jvm, variables, variable);
  }
  Winnow__Launch essence = WINNOW__LAUNCH__INIT;
  essence.suite_name = text_format(arena, "%s\n%s", launch->suite_name, start->task_folder);
  essence.jvm = &jvm;
  essence.fixed_environment = launch->fixed_environment;
  essence.n_fixed_environment = launch->n_fixed_environment;
  essence.flag_files = launch->flag_files;
  essence.n_flag_files = launch->n_flag_files;
  return digest_of(message_pack(arena, &essence));
}

Winnow__Start *start_describe(const Winnow__Launch *launch, const Winnow__Jvm *jvm, Arena *arena) {
  Winnow__Start *start = MESSAGE_NEW(arena, start);
  start->launch = message_copy(arena, launch);
  start->task_folder = find_task_folder(jvm, arena);
  Digest id = identify(start, arena);
  start->id = field_of_bytes(arena, digest_bytes(&id));
  return start;
}

typedef struct Loaded {
  uint64_t version;
  Winnow__RunReport *report;
} Loaded;

bool starts_load(Store *store, FileCache *files, const char *checkout, Arena *holder,
                 const Winnow__RunReport **out, Error *err) {
  Digest slot = cache_slot("starts", checkout, (Bytes){0});
  const Loaded *known = cache_get(file_cache_values(files), slot, holder);
  uint64_t version;
  if (!store_get_report_version(store, checkout, &version, err))
    return false;
  if (known && known->version == version) {
    *out = known->report;
    return true;
  }
  Arena *arena = arena_new();
  Loaded *loaded = ARENA_NEW(arena, Loaded);
  bool ok = store_get_starts(store, checkout, arena, &loaded->report, &loaded->version, err);
  if (ok) {
    cache_put(file_cache_values(files), slot, loaded, arena);
    arena_retain(holder, arena);
    *out = loaded->report;
  }
  arena_free(arena);
  return ok;
}

static bool is_of_suite(const Winnow__Start *start, const char *suite) {
  return start->launch && start->launch->jvm && text_equal(start->launch->suite_name, suite);
}

StartList starts_of_suite(const Winnow__RunReport *report, const char *suite, Arena *arena) {
  StartList starts = {0};
  for (size_t i = 0; report && i < report->n_starts; i++)
    if (is_of_suite(report->starts[i], suite))
      LIST_PUSH(arena, &starts, report->starts[i]);
  return starts;
}

static const Winnow__BuildState *build_of(const Winnow__RunReport *report,
                                          const Winnow__Start *start) {
  for (size_t i = 0; report && i < report->n_builds; i++)
    if (report->builds[i]->time_micros == start->time_micros)
      return report->builds[i];
  return NULL;
}

const char *starts_obstacle(const Winnow__RunReport *report, const Winnow__Start *start,
                            const Build *build, const Winnow__BuildState *now,
                            const Project *project, Arena *arena) {
  const Winnow__BuildState *then = start ? build_of(report, start) : NULL;
  if (!then)
    return "no run has shown winnow the build of its suite";
  const char *difference = build_difference(then, now, build, project, arena);
  return difference ? difference : build_unsteadiness(build, start->launch, arena);
}

static bool is_same(const Winnow__Start *a, const Winnow__Start *b) {
  return bytes_equal(bytes_of_field(a->id), bytes_of_field(b->id));
}

static void add_tests(Table *set, const Winnow__Start *start, Arena *arena) {
  for (size_t i = 0; i < start->n_tests; i++)
    table_add(arena, set, start->tests[i]);
}

static void set_tests(Winnow__Start *start, const Table *tests, const Table *less, Arena *arena) {
  start->tests = NULL;
  start->n_tests = 0;
  TABLE_EACH (entry, *tests)
    if (!table_find(less, entry->key))
      MESSAGE_PUSH(arena, start, tests, (char *)entry->key.data);
}

// A filtered run finds only some tests, so the others stay with the start that last found them.
// Takes from `old` those that the same task has now found in another start.
static bool is_still_needed(Winnow__Start *old, StartList successors, Arena *arena) {
  Table tests = {0}, taken = {0};
  add_tests(&tests, old, arena);
  LIST_EACH (successor, successors) {
    if (is_same(old, *successor))
      return false;
    if (text_equal(old->task_folder, (*successor)->task_folder))
      add_tests(&taken, *successor, arena);
  }
  set_tests(old, &tests, &taken, arena);
  return old->n_tests > 0;
}

static Winnow__Start *with_earlier_tests(const Winnow__Start *start,
                                         const Winnow__RunReport *earlier, Arena *arena) {
  Table tests = {0};
  add_tests(&tests, start, arena);
  for (size_t i = 0; i < earlier->n_starts; i++)
    if (is_same(earlier->starts[i], start))
      add_tests(&tests, earlier->starts[i], arena);
  Winnow__Start *joined = arena_copy(arena, start, sizeof *start);
  set_tests(joined, &tests, &(Table){0}, arena);
  return joined;
}

void starts_add(Winnow__RunReport *report, StartList fresh, Winnow__BuildState *build,
                Arena *arena) {
  const Winnow__RunReport earlier = *report;
  const Winnow__RunReport of_run = {.starts = fresh.items, .n_starts = fresh.count};
  report->starts = NULL;
  report->builds = NULL;
  report->n_starts = report->n_builds = 0;
  LIST_EACH (start, fresh) {
    (*start)->time_micros = build->time_micros;
    MESSAGE_PUSH(arena, report, starts, with_earlier_tests(*start, &earlier, arena));
  }
  if (fresh.count)
    MESSAGE_PUSH(arena, report, builds, build);
  for (size_t i = 0; i < earlier.n_starts; i++) {
    Winnow__Start *old = earlier.starts[i];
    const Winnow__BuildState *then = build_of(&earlier, old);
    if (!then || !old->launch)
      continue;
    const char *suite = old->launch->suite_name;
    StartList successors = starts_of_suite(&of_run, suite, arena);
    size_t kept = starts_of_suite(report, suite, arena).count - successors.count;
    if (successors.count &&
        (!is_still_needed(old, successors, arena) || kept == EARLIER_STARTS_PER_SUITE ||
         build_file_difference(then, build, arena)))
      continue;
    MESSAGE_PUSH(arena, report, starts, old);
    if (!build_of(report, old))
      MESSAGE_PUSH(arena, report, builds, (Winnow__BuildState *)then);
  }
}
