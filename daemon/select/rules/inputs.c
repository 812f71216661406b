#include "select/rules/inputs.h"

#include <string.h>

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "select/suite/packaging.h"

// One of the two families of settings.
typedef struct Settings {
  const char *noun;
  const Table *values;
  bool (*is_ignored)(const Config *, const char *);
} Settings;

static Settings settings_of(const Suite *suite, Winnow__Fact__Kind kind) {
  if (kind == FACT(VARIABLE) || kind == FACT(ALL_VARIABLES))
    return (Settings){"environment variable", &suite->variables, config_ignores_variable};
  return (Settings){"system property", &suite->properties, config_ignores_property};
}

// Empty if it is not set.
static Bytes value_of(Settings settings, const char *key) {
  const Digest *value = table_get(settings.values, key);
  return value ? digest_bytes(value) : (Bytes){0};
}

static bool is_about_file(const Winnow__Fact *fact) {
  return fact->kind >= FACT(FILE_KIND) && fact->kind <= FACT(FILE_CONTENT);
}

// The recorder gives what it knows of the machine as properties with such keys: <the number of
// processors>.
static bool is_circumstance(const char *key) {
  return *key == '<' && text_ends_with(key, ">");
}

// A test may have made the path from its checkout's, and then means another file in another one.
static void note_place_beside(const Project *project, Winnow__Fact *fact, Arena *arena) {
  const char *parent = path_parent(arena, project->root);
  const char *beside = text_equal(parent, "/") ? NULL : path_inside(fact->name, parent);
  if (beside && *beside)
    MESSAGE_PUSH(arena, fact, aliases, text_format(arena, "../%s", beside));
}

void inputs_complete(void *context, Winnow__Fact *fact, Arena *arena) {
  const Suite *suite = context;
  Settings settings = settings_of(suite, fact->kind);
  if (is_about_file(fact)) {
    fact->name = (char *)project_relative(suite->project, fact->name, arena);
    packaging_complete(suite, fact, arena);
    if (!*fact->member)
      note_place_beside(suite->project, fact, arena);
  }
  if (!*fact->name && fact->member[0] == '/')
    fact->member = (char *)project_relative(suite->project, fact->member, arena);
  if (fact->kind == FACT(VARIABLE) || fact->kind == FACT(PROPERTY))
    fact->value = field_of_bytes(arena, value_of(settings, fact->name));
  if (fact->kind != FACT(ALL_VARIABLES) && fact->kind != FACT(ALL_PROPERTIES))
    return;
  fact->n_settings = 0;
  TABLE_EACH (entry, *settings.values) {
    if (is_circumstance((const char *)entry->key.data))
      continue;
    Winnow__Setting *setting = MESSAGE_NEW(arena, setting);
    setting->key = (char *)entry->key.data;
    setting->value = field_of_bytes(arena, digest_bytes(entry->value));
    MESSAGE_PUSH(arena, fact, settings, setting);
  }
}

static const Cause *check_file(Inputs *inputs, const Winnow__Fact *fact) {
  const Suite *suite = inputs->suite;
  Arena *arena = inputs->arena;
  const char *moved = packaging_difference(suite, fact, arena);
  if (moved)
    return cause_new(arena, CAUSE(INPUT), "%s", moved);
  const char *key = text_format(arena, "%d%s", fact->kind, fact->name);
  const Bytes *now = table_get(&inputs->file_values, key);
  if (!now) {
    const char *path = path_join(arena, suite->project->root, fact->name);
    Bytes value = packaging_value(suite, fact, arena);
    if (!value.data)
      value = file_cache_value(suite->files, fact->kind, path, arena);
    now = arena_copy(arena, &value, sizeof value);
    table_put(arena, &inputs->file_values, key, now);
  }
  if (bytes_equal(*now, bytes_of_field(fact->value)))
    return NULL;
  if (fact->value.len && fact->value.data[0] == '-')
    return cause_new(arena, CAUSE(INPUT), "%s, which the test looked for, has appeared",
                     fact->name);
  if (now->data[0] == '-')
    return cause_new(arena, CAUSE(INPUT), "%s, which the test used, is gone", fact->name);
  return cause_new(arena, CAUSE(INPUT), "the %s %s changed",
                   now->data[0] == 'd' ? "listing of" : "file", fact->name);
}

static const Cause *check_places(Inputs *inputs, const Winnow__Fact *fact) {
  if (text_equal(fact->name, WITHHELD_NAME))
    return cause_new(inputs->arena, CAUSE(INPUT), "it used a name that was not shared");
  if (config_ignores_file(inputs->suite->project->config, fact->name))
    return NULL;
  const Cause *cause = check_file(inputs, fact);
  for (size_t i = 0; i < fact->n_aliases && !cause; i++) {
    Winnow__Fact beside = *fact;
    beside.name = fact->aliases[i];
    cause = check_file(inputs, &beside);
  }
  return cause;
}

static const Cause *check_setting(Inputs *inputs, Settings settings, const char *key, Bytes then) {
  if (bytes_equal(then, value_of(settings, key)) ||
      settings.is_ignored(inputs->suite->project->config, key))
    return NULL;
  if (is_circumstance(key))
    return cause_new(inputs->arena, CAUSE(INPUT), "%.*s changed", (int)strlen(key) - 2, key + 1);
  return cause_new(inputs->arena, CAUSE(INPUT), "the %s %s changed", settings.noun, key);
}

static const Cause *check_walk(Inputs *inputs, Settings settings, const Winnow__Fact *fact) {
  Table keys = {0};
  const Cause *cause = NULL;
  for (size_t i = 0; i < fact->n_settings && !cause; i++) {
    const Winnow__Setting *then = fact->settings[i];
    table_add(inputs->arena, &keys, then->key);
    cause = check_setting(inputs, settings, then->key, bytes_of_field(then->value));
  }
  for (size_t i = 0; i < settings.values->entries.count && !cause; i++)
    if (!table_has(&keys, table_key(settings.values, i)) &&
        !is_circumstance(table_key(settings.values, i)))
      cause = check_setting(inputs, settings, table_key(settings.values, i), (Bytes){0});
  return cause;
}

const Cause *inputs_check(Inputs *inputs, const Winnow__Fact *fact) {
  const Config *config = inputs->suite->project->config;
  Settings settings = settings_of(inputs->suite, fact->kind);
  if (is_about_file(fact))
    return check_places(inputs, fact);
  if (fact->kind == FACT(VARIABLE) || fact->kind == FACT(PROPERTY))
    return check_setting(inputs, settings, fact->name, bytes_of_field(fact->value));
  if (fact->kind == FACT(ALL_VARIABLES) || fact->kind == FACT(ALL_PROPERTIES))
    return check_walk(inputs, settings, fact);
  if (fact->kind == FACT(PROCESS) && !config_is_external_program(config, fact->name))
    return cause_new(inputs->arena, CAUSE(OTHER_PROCESS), "it starts the program %s", fact->name);
  if (fact->kind == FACT(CONNECTION) && !config_is_external_address(config, fact->name))
    return cause_new(inputs->arena, CAUSE(OTHER_PROCESS), "it connects to %s", fact->name);
  return NULL;
}

const Cause *inputs_check_packed(Inputs *inputs, Bytes fact) {
  const TableEntry *known = table_find(&inputs->causes, fact);
  if (known)
    return known->value;
  const Winnow__Fact *unpacked = message_unpack(inputs->arena, &winnow__fact__descriptor, fact);
  const Cause *cause = unpacked ? inputs_check(inputs, unpacked)
                                : cause_new(inputs->arena, CAUSE(DOUBT), "its record is damaged");
  return table_enter(inputs->arena, &inputs->causes, fact)->value = (void *)cause;
}
