#include "select/build/build.h"

#include <regex.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "select/build/finder.h"

static const char READS_ANY_VARIABLE[] =
    "(getenv|environmentVariable) *\\( *[^\"' ]|(getenv|environmentVariable) *\\( *\"[^\"]*\\$|"
    "environmentVariablesPrefixedBy|System\\.env([^.[]|\\[[^\"'])";
static const char OPEN_VERSION[] =
    "[0-9]\\.\\+[\"']|:\\+[\"']|[:\"']latest\\.(release|integration)|[:\"'][[(][0-9][^\"' ]*,"
    "[^\"']*[])[][\"']";

bool build_file_matches(const BuildFile *file, const char *expression) {
  regex_t compiled;
  if (regcomp(&compiled, expression, REG_EXTENDED | REG_NOSUB) != 0)
    abort();
  bool found = regexec(&compiled, (const char *)file->content.data, 0, NULL, 0) == 0;
  regfree(&compiled);
  return found;
}

const char *build_show(const Build *build, const char *path) {
  const char *inside = path_inside(path, build->root);
  return inside ? inside : path;
}

const BuildFile *build_search(const Build *build, unsigned kinds, const char *expression) {
  LIST_EACH (file, build->files)
    if (kinds & 1U << file->kind && build_file_matches(file, expression))
      return file;
  return NULL;
}

static bool is_open(const char *version) {
  return version &&
         (strchr(version, ',') || text_equal(version, "LATEST") || text_equal(version, "RELEASE"));
}

static const char *open_maven_version(const Build *build, Arena *arena) {
  LIST_EACH (pom, build->poms.modules)
    LIST_EACH (element, (*pom)->elements)
      if (text_equal((*element)->name, "dependency") &&
          is_open(pom_resolve(*pom, xml_text(*element, "version"), arena)))
        return (*pom)->path;
  return NULL;
}

static const char *open_gradle_version(const Build *build) {
  LIST_EACH (file, build->files)
    if (text_ends_with(file->path, ".lockfile"))
      return NULL;
  const BuildFile *file = build_search(build, 1U << BUILD_SCRIPT, OPEN_VERSION);
  return file ? file->path : NULL;
}

const Build *build_find(const char *root, const Winnow__Caller *caller, Arena *arena) {
  Build *build = arena_copy(arena, &(Build){.root = root, .caller = caller}, sizeof(Build));
  finder_fill(build, arena);
  build->reads_any_variable = build_search(build, 1U << BUILD_SCRIPT, READS_ANY_VARIABLE);
  build->open_version = open_maven_version(build, arena);
  if (!build->open_version)
    build->open_version = open_gradle_version(build);
  return build;
}
