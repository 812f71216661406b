#include "select/ask/unseen.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "select/suite/layout.h"

typedef struct Search {
  const Build *build;
  Unseen *unseen;
  TextList seen;
  Arena *arena;
} Search;

static TextList names_in(const char *folder, Arena *arena) {
  TextList names = {0};
  Error absent;
  folder_list(folder, arena, &names, &absent);
  return names;
}

static bool belongs_to(const Search *search, const char *folder, const char *module) {
  LIST_EACH (other, search->build->modules)
    if (path_inside(folder, *other) && strlen(*other) > strlen(module))
      return false;
  return path_inside(folder, module);
}

// Gradle has a folder for each source set. Maven compiles all of a module's tests into one.
static bool is_seen(const Search *search, const char *module, const char *set) {
  LIST_EACH (folder, search->seen) {
    const char *inside = path_inside(*folder, module);
    if (inside && belongs_to(search, *folder, module) &&
        (text_equal(inside, "target/test-classes") ||
         text_equal(set, strstr(inside, "/classes/") ? path_name(inside) : "test")))
      return true;
  }
  return false;
}

static void add_files(const Search *search, const char *module, const char *folder) {
  Unseen *unseen = search->unseen;
  Arena *arena = search->arena;
  TextList files = {0};
  Error absent;
  folder_find(folder, "", arena, &files, &absent);
  LIST_EACH (file, files) {
    bool is_class = text_ends_with(*file, ".class");
    if (!is_class && !layout_is_source(*file))
      continue;
    if (!text_list_has(&unseen->modules, module))
      LIST_PUSH(arena, &unseen->modules, module);
    const char *name = path_name(*file);
    table_add(arena, &unseen->simple_names, text_slice(arena, name, 1 + strcspn(name + 1, "$.")));
    if (is_class)
      LIST_PUSH(arena, &unseen->classes,
                text_slice(arena, *file, strlen(*file) - strlen(".class")));
  }
}

static bool is_test_set(const char *set) {
  return strcasestr(set, "test") && !text_equal(set, "testFixtures");
}

static void search_module(const Search *search, const char *module) {
  Arena *arena = search->arena;
  if (!is_seen(search, module, "test"))
    add_files(search, module, path_join(arena, module, "target/test-classes"));
  TextList parents = {0}, languages = names_in(path_join(arena, module, "build/classes"), arena);
  LIST_PUSH(arena, &parents, path_join(arena, module, "src"));
  LIST_EACH (language, languages)
    LIST_PUSH(arena, &parents, text_format(arena, "%s/build/classes/%s", module, *language));
  LIST_EACH (parent, parents) {
    TextList sets = names_in(*parent, arena);
    LIST_EACH (set, sets)
      if (is_test_set(*set) && !is_seen(search, module, *set))
        add_files(search, module, path_join(arena, *parent, *set));
  }
}

static bool scans_dependencies(const Pom *pom, Arena *arena) {
  return !text_equal(xml_text(pom->project, "packaging"), "pom") &&
         (pom_parameter(pom, SUREFIRE, "dependenciesToScan", "dependenciesToScan", arena) ||
          pom_parameter(pom, FAILSAFE, "dependenciesToScan", NULL, arena));
}

Unseen unseen_find(const Build *build, TextList seen, Arena *arena) {
  Unseen unseen = {0};
  Search search = {build, &unseen, seen, arena};
  LIST_EACH (module, build->modules)
    if (!strstr(*module, "/buildSrc"))
      search_module(&search, *module);
  LIST_EACH (pom, build->poms.modules) {
    const char *module = path_parent(arena, (*pom)->path);
    if (!scans_dependencies(*pom, arena) || is_seen(&search, module, "test"))
      continue;
    unseen.may_run_any = true;
    if (!text_list_has(&unseen.modules, module))
      LIST_PUSH(arena, &unseen.modules, module);
  }
  return unseen;
}
