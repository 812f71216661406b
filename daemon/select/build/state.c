#include "select/build/state.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "select/build/caller.h"
#include "select/suite/launch.h"

// These show in any JVM's flags, class path or platform.
static const char JVM_VARIABLES[] =
    "@(CLASSPATH|JAVA_HOME|JAVA_TOOL_OPTIONS|JDK_JAVA_OPTIONS|_JAVA_OPTIONS|LANG|LC_*|TZ|LD_AUDIT|"
    "LD_LIBRARY_PATH|LD_PRELOAD|GRADLE_OPTS|MAVEN_ARGS|MAVEN_OPTS)";
// Build tools and their plugins read these, though no build file names them.
static const char TOOL_VARIABLES[] =
    "@(CI|JAVA_OPTS|JAVACMD|M2_HOME|MAVEN_CONFIG|GRADLE_USER_HOME|ORG_GRADLE_PROJECT_*)";

static Winnow__Setting *digest_setting(const char *key, Bytes content, Arena *arena) {
  Digest digest = digest_of(content);
  return launch_setting(arena, key, digest_bytes(&digest));
}

// A link such as `current` may be led elsewhere, and a tool may be upgraded in place.
static void add_program(Winnow__BuildState *state, const char *name, const char *path,
                        Arena *arena) {
  Bytes content = {0};
  Error absent;
  if (!path)
    return;
  path = path_real(arena, path);
  Buffer identity = {.arena = arena};
  buffer_format(&identity, "%s\n", path);
  if (file_read(path, arena, &content, &absent))
    buffer_add(&identity, content.data, content.size);
  MESSAGE_PUSH(arena, state, programs, digest_setting(name, buffer_bytes(&identity), arena));
}

static void add_programs(Winnow__BuildState *state, const Build *build, Arena *arena) {
  const Winnow__Caller *caller = build->caller;
  add_program(state, "java on the PATH", caller_program(caller, "java", arena), arena);
  add_program(state, "the JDK at JAVA_HOME", caller_variable(caller, "JAVA_HOME", arena), arena);
  add_program(state, "the system's time zone", "/etc/localtime", arena);
  if (build->poms.all.count)
    add_program(state, "mvn on the PATH", caller_program(caller, "mvn", arena), arena);
  if (build->has_gradle)
    add_program(state, "gradle on the PATH", caller_program(caller, "gradle", arena), arena);
}

// A profile may be active by whether a file exists, from the folder of each module that inherits
// it.
static void add_signs(Winnow__BuildState *state, const Build *build, const Pom *module,
                      Arena *arena) {
  const char *folder = path_parent(arena, module->path);
  for (const Pom *pom = module; pom && !pom->is_released; pom = pom->parent)
    LIST_EACH (element, pom->elements) {
      if (!text_equal((*element)->name, "exists") && !text_equal((*element)->name, "missing"))
        continue;
      const char *name = text_replace(arena, (*element)->text, "${project.basedir}", folder);
      const char *path = path_join(arena, folder, text_replace(arena, name, "${basedir}", folder));
      if (access(path, F_OK) == 0)
        MESSAGE_PUSH(arena, state, files,
                     digest_setting(text_format(arena, "%s, which a profile looks for,",
                                                build_show(build, path)),
                                    bytes_of_text(""), arena));
    }
}

Winnow__BuildState *build_state(const Build *build, const Project *project, Arena *arena) {
  Winnow__BuildState *state = MESSAGE_NEW(arena, build_state);
  state->time_micros = clock_micros();
  LIST_EACH (file, build->files)
    if (file->kind != BUILD_RELEASED_POM)
      MESSAGE_PUSH(arena, state, files,
                   digest_setting(build_show(build, file->path), file->content, arena));
  LIST_EACH (module, build->poms.modules)
    add_signs(state, build, *module, arena);
  add_programs(state, build, arena);
  for (size_t i = 0; i < build->caller->n_variables; i++) {
    const Winnow__Setting *variable = build->caller->variables[i];
    Digest digest = project_digest_value(project, bytes_of_field(variable->value));
    MESSAGE_PUSH(arena, state, variables,
                 launch_setting(arena, variable->key, digest_bytes(&digest)));
  }
  return state;
}

// Goes from each key that differs to how it does.
#define DIFFERENCES(then, now, field, arena)                                                       \
  differences(launch_digests((then)->field, (then)->n_##field, arena),                             \
              launch_digests((now)->field, (now)->n_##field, arena), arena)

static Table differences(Table then, Table now, Arena *arena) {
  Table changed = {0};
  TABLE_EACH (entry, now) {
    const char *key = (const char *)entry->key.data;
    const Digest *old = table_get(&then, key);
    if (!old || !digest_equal(*old, *(const Digest *)entry->value))
      table_put(arena, &changed, key, old ? "changed" : "is new");
  }
  TABLE_EACH (entry, then)
    if (!table_find(&now, entry->key))
      table_put(arena, &changed, (const char *)entry->key.data, "is gone");
  return changed;
}

static const char *describe(const char *prefix, const TableEntry *difference, Arena *arena) {
  return text_format(arena, "%s%s %s, so the test JVM may start otherwise", prefix,
                     (const char *)difference->key.data, (const char *)difference->value);
}

const char *build_file_difference(const Winnow__BuildState *then, const Winnow__BuildState *now,
                                  Arena *arena) {
  Table files = DIFFERENCES(then, now, files, arena);
  return files.entries.count ? describe("", files.entries.items, arena) : NULL;
}

static bool is_word_character(char character) {
  return isalnum((unsigned char)character) || character == '_';
}

static bool has_word(const char *text, const char *word) {
  for (const char *found = text; *word && (found = strstr(found, word)); found++)
    if ((found == text || !is_word_character(found[-1])) && !is_word_character(found[strlen(word)]))
      return true;
  return false;
}

static bool is_named_by_build(const Build *build, const char *variable, Arena *arena) {
  const char *property = text_format(arena, "env.%s", variable);
  LIST_EACH (file, build->files) {
    bool is_pom = file->kind == BUILD_POM || file->kind == BUILD_RELEASED_POM;
    if (file->kind != BUILD_WRAPPER &&
        has_word((const char *)file->content.data, is_pom ? property : variable))
      return true;
  }
  return false;
}

const char *build_difference(const Winnow__BuildState *then, const Winnow__BuildState *now,
                             const Build *build, const Project *project, Arena *arena) {
  const char *difference = build->doubt ? build->doubt : build_file_difference(then, now, arena);
  if (difference)
    return difference;
  Table variables = DIFFERENCES(then, now, variables, arena);
  bool has_tool = build->has_gradle || build->poms.all.count;
  TABLE_EACH (entry, variables) {
    const char *key = (const char *)entry->key.data;
    if (fnmatch(JVM_VARIABLES, key, FNM_EXTMATCH) == 0 ||
        (has_tool && !config_ignores_variable(project->config, key) &&
         (build->reads_any_variable || fnmatch(TOOL_VARIABLES, key, FNM_EXTMATCH) == 0 ||
          is_named_by_build(build, key, arena))))
      return describe("the variable ", entry, arena);
  }
  Table programs = DIFFERENCES(then, now, programs, arena);
  return programs.entries.count ? describe("", programs.entries.items, arena) : NULL;
}

const char *build_unsteadiness(const Build *build, const Winnow__Launch *launch, Arena *arena) {
  // Gradle puts each build of a snapshot in a new folder, and leaves the old one.
  for (size_t i = 0; launch && i < launch->jvm->n_class_path; i++) {
    const char *path = launch->jvm->class_path[i];
    if (strstr(path, "/files-2.1/") && strstr(path, "-SNAPSHOT/"))
      return text_format(arena, "%s may have been replaced by a newer snapshot", path_name(path));
  }
  const char *file = build->open_version;
  return file ? text_format(arena, "%s leaves the version of a dependency open",
                            build_show(build, file))
              : NULL;
}
