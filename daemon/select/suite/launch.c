#include "select/suite/launch.h"

#include <string.h>

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "select/suite/flags.h"

// Read by the dynamic linker, which no probe sees.
static const char *const LINKER_VARIABLES[] = {"LD_AUDIT", "LD_LIBRARY_PATH", "LD_PRELOAD"};

typedef LIST(Winnow__Setting *) SettingList;

Winnow__Setting *launch_setting(Arena *arena, const char *key, Bytes value) {
  Winnow__Setting *setting = MESSAGE_NEW(arena, setting);
  setting->key = text_copy(arena, key);
  setting->value = field_of_bytes(arena, value);
  return setting;
}

static void put_digest(Arena *arena, Table *table, const char *key, Digest digest) {
  table_put(arena, table, key, arena_copy(arena, &digest, sizeof digest));
}

Table launch_digests(Winnow__Setting *const *settings, size_t count, Arena *arena) {
  Table table = {0};
  Digest digest;
  for (size_t i = 0; i < count; i++)
    if (digest_from_bytes(bytes_of_field(settings[i]->value), &digest))
      put_digest(arena, &table, settings[i]->key, digest);
  return table;
}

Table launch_digest_values(const Project *project, Winnow__Setting *const *settings, size_t count,
                           Arena *arena) {
  Table table = {0};
  for (size_t i = 0; i < count; i++)
    put_digest(arena, &table, settings[i]->key,
               project_digest_value(project, bytes_of_field(settings[i]->value)));
  return table;
}

static TextList sorted_keys(const Table *table, Arena *arena) {
  TextList keys = {0};
  TABLE_EACH (entry, *table)
    if (entry->value)
      LIST_PUSH(arena, &keys, (const char *)entry->key.data);
  text_list_sort(&keys);
  return keys;
}

typedef bool Filter(const Config *config, const char *key);

// Leaving out what is ignored keeps the launch the same from one JVM to the next.
static SettingList settings_of(const Table *digests, const Config *config, Filter *leaves_out,
                               Arena *arena) {
  TextList keys = sorted_keys(digests, arena);
  SettingList settings = {0};
  LIST_EACH (key, keys)
    if (!leaves_out || !leaves_out(config, *key))
      LIST_PUSH(arena, &settings,
                launch_setting(arena, *key, digest_bytes(table_get(digests, *key))));
  return settings;
}

static void add_platform(const Project *project, const Winnow__Jvm *jvm, Arena *arena,
                         PartList *parts) {
  Table platform = launch_digest_values(project, jvm->platform, jvm->n_platform, arena);
  TextList keys = sorted_keys(&platform, arena);
  LIST_EACH (key, keys)
    environment_add(arena, parts,
                    text_starts_with(*key, "the ") ? *key
                                                   : text_format(arena, "the JVM's %s", *key),
                    *(const Digest *)table_get(&platform, *key));
  // The paths that tests gave were resolved against it.
  const char *folder = project_relative(project, path_real(arena, jvm->folder), arena);
  environment_add(arena, parts, "the working folder", digest_of(bytes_of_text(folder)));
}

// Properties that flags set go to `properties`, and the code that they add to the launch.
static void add_flags(const Project *project, const Winnow__Jvm *jvm, Winnow__Launch *launch,
                      Table *properties, Arena *arena, PartList *parts) {
  Buffer flags = {.arena = arena};
  for (size_t i = 0; i < jvm->n_flags; i++) {
    Flag flag = flag_parse(jvm->flags[i], arena);
    if (flag.kind == FLAG_PROPERTY && flag_is_early_property(flag.name))
      put_digest(arena, properties, flag.name,
                 project_digest_value(project, bytes_of_text(flag.value)));
    if (flag.kind != FLAG_OTHER)
      continue;
    buffer_add(&flags, flag.name, strlen(flag.name) + 1);
    buffer_add(&flags, flag.value, strlen(flag.value) + 1);
    LIST_EACH (file, flag.files)
      MESSAGE_PUSH(
          arena, launch, flag_files,
          launch_setting(arena, flag.name, bytes_of_text(path_join(arena, jvm->folder, *file))));
  }
  environment_add(arena, parts, "the JVM's flags",
                  project_digest_value(project, buffer_bytes(&flags)));
}

static void add_early_properties(const Project *project, const Winnow__Jvm *jvm, Table *properties,
                                 Arena *arena, PartList *parts) {
  for (size_t i = 0; i < jvm->n_properties; i++)
    if (text_starts_with(jvm->properties[i]->key, "junit."))
      put_digest(arena, properties, jvm->properties[i]->key,
                 project_digest_value(project, bytes_of_field(jvm->properties[i]->value)));
  TextList keys = sorted_keys(properties, arena);
  LIST_EACH (key, keys)
    if (!config_ignores_property(project->config, *key))
      environment_add(arena, parts, text_format(arena, "the property %s", *key),
                      *(const Digest *)table_get(properties, *key));
}

static void add_linker_variables(const Project *project, const Table *variables, Arena *arena,
                                 PartList *parts) {
  for (size_t i = 0; i < COUNT_OF(LINKER_VARIABLES); i++) {
    const char *key = LINKER_VARIABLES[i];
    const Digest *digest = table_get(variables, key);
    if (digest && !config_ignores_variable(project->config, key))
      environment_add(arena, parts, text_format(arena, "the variable %s", key), *digest);
  }
}

static void describe_fixed_environment(const Project *project, const Winnow__Jvm *jvm,
                                       const Table *variables, Winnow__Launch *launch,
                                       Arena *arena) {
  PartList parts = {0};
  Table properties = {0};
  add_platform(project, jvm, arena, &parts);
  add_flags(project, jvm, launch, &properties, arena, &parts);
  add_early_properties(project, jvm, &properties, arena, &parts);
  add_linker_variables(project, variables, arena, &parts);
  launch->fixed_environment = parts.items;
  launch->n_fixed_environment = parts.count;
}

static Table caller_variables(const Project *project, const Winnow__Caller *caller, Arena *arena) {
  return caller ? launch_digest_values(project, caller->variables, caller->n_variables, arena)
                : (Table){0};
}

#define SET_SETTINGS(message, field, settings)                                                     \
  do {                                                                                             \
    SettingList list = (settings);                                                                 \
    (message)->field = list.items;                                                                 \
    (message)->n_##field = list.count;                                                             \
  } while (0)

static void describe_class_path(const Survey *survey, Winnow__Launch *launch, Arena *arena) {
  LIST_EACH (root, survey->roots) {
    char *path = text_copy(arena, root->path);
    MESSAGE_PUSH(arena, launch->jvm, class_path, path);
    if (root_is_project(root))
      MESSAGE_PUSH(arena, launch, project_roots, path);
  }
}

Winnow__Launch *launch_describe(const Survey *survey, const Winnow__Jvm *jvm,
                                const Winnow__Caller *caller, Arena *arena) {
  const Project *project = survey->project;
  const Config *config = project->config;
  Winnow__Launch *launch = MESSAGE_NEW(arena, launch);
  launch->suite_name = text_copy(arena, survey->suite_name);
  launch->jvm = MESSAGE_NEW(arena, jvm);
  launch->jvm->folder = text_copy(arena, jvm->folder);
  launch->jvm->java_home = text_copy(arena, jvm->java_home);
  launch->jvm->fork_token = text_copy(arena, jvm->fork_token);
  describe_class_path(survey, launch, arena);

  Table variables = launch_digest_values(project, jvm->variables, jvm->n_variables, arena);
  Table properties = launch_digest_values(project, jvm->properties, jvm->n_properties, arena);
  Table given = caller_variables(project, caller, arena);
  SET_SETTINGS(launch->jvm, variables,
               settings_of(&variables, config, config_ignores_variable, arena));
  SET_SETTINGS(launch->jvm, properties,
               settings_of(&properties, config, config_ignores_property, arena));
  SET_SETTINGS(launch, caller_variables,
               settings_of(&given, config, config_ignores_variable, arena));
  describe_fixed_environment(project, jvm, &variables, launch, arena);
  return launch;
}

// Goes from each key whose digest differs to its present one, or to NULL.
static Table differences(const Table *before, const Table *now, Arena *arena) {
  Table changed = {0};
  TABLE_EACH (entry, *now) {
    const Digest *old = table_get(before, (const char *)entry->key.data);
    if (!old || !digest_equal(*old, *(const Digest *)entry->value))
      table_enter(arena, &changed, entry->key)->value = entry->value;
  }
  TABLE_EACH (entry, *before)
    if (!table_find(now, entry->key))
      table_enter(arena, &changed, entry->key);
  return changed;
}

Winnow__Launch *launch_update(const Winnow__Launch *launch, const Project *project,
                              const Winnow__Caller *caller, Arena *arena) {
  Table given_before = launch_digests(launch->caller_variables, launch->n_caller_variables, arena);
  Table given = caller ? caller_variables(project, caller, arena) : given_before;
  Table changed = differences(&given_before, &given, arena);
  Table variables = launch_digests(launch->jvm->variables, launch->jvm->n_variables, arena);
  TABLE_EACH (entry, changed)
    table_enter(arena, &variables, entry->key)->value = entry->value;

  Winnow__Launch *updated = arena_copy(arena, launch, sizeof *launch);
  updated->jvm = arena_copy(arena, launch->jvm, sizeof *launch->jvm);
  SET_SETTINGS(updated->jvm, variables, settings_of(&variables, project->config, NULL, arena));
  return updated;
}
