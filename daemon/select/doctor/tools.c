// Maven and Gradle, their wrappers, and what in a build keeps tests from winnow.
#include <ctype.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "select/build/caller.h"
#include "select/build/version.h"
#include "select/doctor/visit.h"

typedef struct Tool {
  const char *name, *program, *wrapper;
  const char *properties;   // The wrapper's.
  const char *distribution; // What precedes the version in them.
  const char *jar;          // In an installation's lib, with the version in its name.
  long oldest;              // Major version.
} Tool;

static const Tool MAVEN = {
    "Maven",          "mvn",        "mvnw", ".mvn/wrapper/maven-wrapper.properties",
    "/apache-maven-", "maven-core", 3};
static const Tool GRADLE = {
    "Gradle",   "gradle",          "gradlew", "gradle/wrapper/gradle-wrapper.properties",
    "/gradle-", "gradle-core-api", 8};

static const char *wrapper_version(const Visit *visit, const Tool *tool, const char *folder) {
  Arena *arena = visit->arena;
  Bytes content;
  Error absent;
  if (!file_read(path_join(arena, folder, tool->properties), arena, &content, &absent))
    return NULL;
  for (const char *found = (const char *)content.data;
       (found = strstr(found, tool->distribution));) {
    found += strlen(tool->distribution);
    if (isdigit((unsigned char)*found))
      return text_slice(arena, found, strspn(found, "0123456789."));
  }
  return NULL;
}

static const char *installed_version(const Tool *tool, const char *program, Arena *arena) {
  TextList jars = {0};
  Error absent;
  const char *lib = path_join(arena, path_parent(arena, path_parent(arena, program)), "lib");
  folder_list(lib, arena, &jars, &absent);
  return version_of_jar((char *const *)jars.items, jars.count, tool->jar, arena);
}

static void describe(Visit *visit, const Tool *tool, const char *version, const char *place) {
  if (version && !version_is_at_least(version, tool->oldest, 0))
    visit_note(visit, STATUS(WARNING),
               text_format(visit->arena, "if no test JVM is seen, use %s %ld or later", tool->name,
                           tool->oldest),
               "%s %s, by %s, is older than winnow is tested with", tool->name, version, place);
  else
    visit_note(visit, STATUS(OK), NULL, "%s%s%s, by %s", tool->name, version ? " " : "",
               version ? version : "", place);
}

// The nearest, from where the command was typed up to the root.
static const char *find_wrapper(const Visit *visit, const Tool *tool) {
  const char *folder = path_real(visit->arena, visit->build->caller->folder);
  for (; path_inside(folder, visit->project.root); folder = path_parent(visit->arena, folder)) {
    if (file_exists(path_join(visit->arena, folder, tool->wrapper)))
      return path_join(visit->arena, folder, tool->wrapper);
    if (!folder[1])
      break;
  }
  return NULL;
}

static bool is_at_hand(const Visit *visit, const Tool *tool) {
  return find_wrapper(visit, tool) ||
         caller_program(visit->build->caller, tool->program, visit->arena);
}

static void visit_tool(Visit *visit, const Tool *tool, bool has_other) {
  Arena *arena = visit->arena;
  const char *wrapper = find_wrapper(visit, tool);
  const char *program = caller_program(visit->build->caller, tool->program, arena);
  const char *shown = wrapper ? build_show(visit->build, wrapper) : NULL;
  if (wrapper && access(wrapper, X_OK) != 0)
    visit_note(visit, program || has_other ? STATUS(WARNING) : STATUS(PROBLEM),
               text_format(arena, "chmod +x %s", shown), "%s's wrapper %s is not executable",
               tool->name, shown);
  else if (wrapper)
    describe(visit, tool, wrapper_version(visit, tool, path_parent(arena, wrapper)),
             text_format(arena, "the wrapper %s", shown));
  else if (program)
    describe(visit, tool, installed_version(tool, program, arena), program);
  else
    visit_note(visit, has_other ? STATUS(WARNING) : STATUS(PROBLEM),
               text_format(arena, "install %s, or add its wrapper", tool->name),
               "the project has a %s build, but no %s, and no %s is on the PATH", tool->name,
               tool->wrapper, tool->program);
}

static bool is_true(Visit *visit, const Pom *pom, const char *parameter, const char *property) {
  const char *value = pom_parameter(pom, SUREFIRE, parameter, property, visit->arena);
  return text_equal(pom_resolve(pom, value, visit->arena), "true");
}

// Each finding is told of the first module that has it.
static void visit_pom(Visit *visit, const Pom *pom, Table *told) {
  Arena *arena = visit->arena;
  const char *shown = build_show(visit->build, pom->path);
  const char *version = pom_plugin_version(pom, SUREFIRE, arena);
  if (pom->error)
    visit_note(visit, STATUS(PROBLEM), "mend the file", "%s", pom->error);
  if (text_equal(xml_text(pom->project, "packaging"), "pom"))
    return;
  if (version && table_add(arena, told, version)) {
    if (version_is_at_least(version, 2, 22))
      visit_note(visit, STATUS(OK), NULL, "Surefire %s, in %s", version, shown);
    else
      visit_note(visit, STATUS(WARNING), "use Surefire 2.22 or later",
                 "Surefire %s, in %s, runs no JUnit 5 and is older than winnow is tested with",
                 version, shown);
  }
  if ((is_true(visit, pom, "skipTests", "skipTests") ||
       is_true(visit, pom, "skip", "maven.test.skip")) &&
      table_add(arena, told, "skips"))
    visit_note(visit, STATUS(WARNING), "if no test JVM is seen, turn that off",
               "%s may skip its tests, by skipTests or skip", shown);
  if (pom_parameter(pom, SUREFIRE, "excludesFile", "surefire.excludesFile", arena) &&
      table_add(arena, told, "excludes"))
    visit_note(visit, STATUS(WARNING),
               "to use 'winnow select --format surefire', add its lines to a copy of that file",
               "%s has an excludes file of its own", shown);
}

void visit_build_tools(Visit *visit) {
  const Build *build = visit->build;
  bool has_maven = build->poms.modules.count > 0;
  Table told = {0};
  visit->topic = "build";
  if (has_maven)
    visit_tool(visit, &MAVEN, build->has_gradle && is_at_hand(visit, &GRADLE));
  LIST_EACH (pom, build->poms.modules)
    visit_pom(visit, *pom, &told);
  if (build->has_gradle)
    visit_tool(visit, &GRADLE, has_maven && is_at_hand(visit, &MAVEN));
  if (!has_maven && !build->has_gradle)
    visit_note(
        visit, visit->launches.count ? STATUS(OK) : STATUS(WARNING),
        visit->launches.count
            ? NULL
            : "change to the project's folder; any command that starts JUnit or TestNG will do",
        "no Maven or Gradle build is here");
  const BuildFile *file = build_search(build, 1U << BUILD_POM, "JAVA_TOOL_OPTIONS");
  if (file)
    visit_note(visit, STATUS(WARNING),
               "if no test JVM is seen, pass the variable on, and put other flags in argLine",
               "%s names JAVA_TOOL_OPTIONS, by which the recorder reaches test JVMs",
               build_show(build, file->path));
}
