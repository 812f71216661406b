#include "select/build/finder.h"

#include <dirent.h>
#include <fnmatch.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/text.h"
#include "select/build/caller.h"

enum { FOLDER_LIMIT = 20000, HEADING_REACH = 64 };

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-/"

static const struct {
  BuildFileKind kind;
  const char *pattern;
} NAMES[] = {
    {BUILD_POM, "pom.xml"},
    {BUILD_SCRIPT, "@(*.gradle|*.gradle.kts|*.versions.toml)"},
    {BUILD_SETTINGS, "@(gradle*.properties|maven-wrapper.properties|*.lockfile)"},
    {BUILD_SETTINGS, "@(.java-version|.sdkmanrc|.tool-versions|?(.)mise.toml)"},
    {BUILD_WRAPPER, "@(mvnw|gradlew)"},
};

// The files that a build file is taken to read if it names them.
static const char *const NAMED_ENDINGS[] = {
    ".properties", ".xml", ".toml", ".gradle",  ".kts",    ".groovy", ".json", ".yml",
    ".yaml",       ".txt", ".args", ".options", ".config", ".conf",   ".env",  "VERSION"};
static const char NO_BUILD_BELOW[] = "@(.*|node_modules|target|build)";
static const char SOURCE_SETS[] = "@(main|it|site|*[tT]est*)";
static const char GRADLE_PLUGINS[] = "(java|groovy)-gradle-plugin|kotlin-dsl|gradleApi";

typedef struct Finder {
  Build *build;
  Arena *arena;
  Table files, folders; // Sets of paths. The second is also the queue of the walk.
  TextList poms;
} Finder;

static bool matches(const char *pattern, const char *name) {
  return fnmatch(pattern, name, FNM_EXTMATCH) == 0;
}

// A shell has emptied a filter's file by the time that the next is asked for.
static bool is_filter(Bytes content) {
  size_t reach = content.size < HEADING_REACH ? content.size : HEADING_REACH;
  return !content.size || memmem(content.data, reach, FILTER_HEADING, strlen(FILTER_HEADING));
}

static void add_file(Finder *finder, const char *path, BuildFileKind kind) {
  if (!file_exists(path) || !table_add(finder->arena, &finder->files, path))
    return;
  BuildFile file = {.path = path, .kind = kind};
  Error err;
  if (!file_read(path, finder->arena, &file.content, &err))
    finder->build->doubt = text_copy(finder->arena, err.message);
  else if (!is_filter(file.content))
    LIST_PUSH(finder->arena, &finder->build->files, file);
}

// Adds the files in a folder, and with `deeply` those below it too.
static void add_all(Finder *finder, const char *folder, bool deeply, BuildFileKind kind) {
  TextList names = {0};
  Error err;
  if (!deeply)
    folder_list(folder, finder->arena, &names, &err);
  else if (folder_exists(folder) && !folder_find(folder, "", finder->arena, &names, &err))
    finder->build->doubt = text_copy(finder->arena, err.message);
  LIST_EACH (name, names)
    add_file(finder, path_join(finder->arena, folder, *name), kind);
}

static void add_if_known(Finder *finder, const char *folder, const char *name) {
  Arena *arena = finder->arena;
  if (text_equal(name, ".mvn")) {
    add_all(finder, path_join(arena, folder, name), false, BUILD_SETTINGS);
    add_file(finder, path_join(arena, folder, ".mvn/wrapper/maven-wrapper.properties"),
             BUILD_SETTINGS);
  }
  for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
    if (!matches(NAMES[i].pattern, name))
      continue;
    if (NAMES[i].kind == BUILD_POM)
      LIST_PUSH(arena, &finder->poms, path_join(arena, folder, name));
    else
      add_file(finder, path_join(arena, folder, name), NAMES[i].kind);
  }
}

static bool has_build_file(const char *folder, Arena *arena) {
  return file_exists(path_join(arena, folder, "pom.xml")) ||
         file_exists(path_join(arena, folder, "build.gradle")) ||
         file_exists(path_join(arena, folder, "build.gradle.kts"));
}

static void meet_folder(Finder *finder, const char *parent, const char *name) {
  Arena *arena = finder->arena;
  const char *path = path_join(arena, parent, name);
  TextList *modules = &finder->build->modules;
  if (matches("@(src|target|build)", name) &&
      !(modules->count && text_equal(modules->items[modules->count - 1], parent)))
    LIST_PUSH(arena, modules, parent);
  bool is_unlikely = matches(NO_BUILD_BELOW, name) ||
                     (text_equal(path_name(parent), "src") && matches(SOURCE_SETS, name));
  if (!is_unlikely || (*name != '.' && has_build_file(path, arena)))
    table_add(arena, &finder->folders, path);
}

// A link to a folder is followed only if a build begins there, and under its real name.
static void list_folder(Finder *finder, const char *folder, bool goes_down) {
  DIR *listing = opendir(folder);
  if (!listing)
    return;
  for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
    add_if_known(finder, folder, entry->d_name);
    if (!goes_down || entry->d_type == DT_REG)
      continue;
    const char *path = path_join(finder->arena, folder, entry->d_name);
    struct stat info;
    if (lstat(path, &info) == 0 && S_ISDIR(info.st_mode))
      meet_folder(finder, folder, entry->d_name);
    else if (has_build_file(path, finder->arena))
      table_add(finder->arena, &finder->folders, path_real(finder->arena, path));
  }
  closedir(listing);
}

static const char *without_dots(const char *path, Arena *arena) {
  return strstr(path, "./") ? path_real(arena, path) : path;
}

static bool is_setting(const char *name) {
  for (size_t i = 0; i < COUNT_OF(NAMED_ENDINGS); i++)
    if (text_ends_with(name, NAMED_ENDINGS[i]))
      return !text_equal(path_name(name), "pom.xml") && !matches("?(*/)@(target|build)/*", name);
  return false;
}

static void add_named(Finder *finder, const BuildFile *file, const char *name) {
  Arena *arena = finder->arena;
  bool leads_out = file->kind == BUILD_SCRIPT && text_starts_with(name, "../");
  if (!leads_out && !is_setting(name))
    return;
  const char *bases[] = {path_parent(arena, file->path), finder->build->root};
  for (size_t i = 0; i < COUNT_OF(bases); i++) {
    const char *path = without_dots(path_join(arena, bases[i], name), arena);
    if (leads_out && i == 0 && has_build_file(path, arena))
      table_add(arena, &finder->folders, path);
    if (is_setting(name))
      add_file(finder, path, matches("*.@(gradle|kts|toml)", name) ? BUILD_SCRIPT : BUILD_SETTINGS);
  }
}

// A name may follow a variable, as in "$rootDir/versions.properties" or "${basedir}/flags.txt".
static void add_named_in(Finder *finder, BuildFile file) {
  for (const char *text = (const char *)file.content.data; *text;) {
    size_t size = strspn(text, NAME_CHARACTERS);
    const char *name = size ? text_slice(finder->arena, text, size) : "";
    if (size)
      add_named(finder, &file, name);
    if (strchr(name, '/'))
      add_named(finder, &file, strchr(name, '/') + 1);
    text += size + strcspn(text + size, NAME_CHARACTERS);
  }
}

static void follow_script(Finder *finder, BuildFile script) {
  const char *folder = path_parent(finder->arena, script.path);
  finder->build->has_gradle = true;
  if (build_file_matches(&script, GRADLE_PLUGINS))
    add_all(finder, path_join(finder->arena, folder, "src/main"), true, BUILD_SCRIPT);
}

// Files name other files and folders, so the two queues feed each other.
static void walk(Finder *finder, size_t *next_folder, size_t *next_file) {
  Build *build = finder->build;
  while (*next_folder < finder->folders.entries.count || *next_file < build->files.count) {
    if (*next_folder == FOLDER_LIMIT) {
      build->doubt = text_format(
          finder->arena,
          "the checkout has too many folders to search for build files: the limit is %d",
          FOLDER_LIMIT);
      return;
    }
    if (*next_folder < finder->folders.entries.count) {
      const char *folder = table_key(&finder->folders, (*next_folder)++);
      list_folder(finder, folder, true);
      if (strstr(folder, "/buildSrc") && text_ends_with(folder, "/src"))
        add_all(finder, path_join(finder->arena, folder, "main"), true, BUILD_SCRIPT);
      continue;
    }
    BuildFile file = build->files.items[(*next_file)++];
    if (file.kind == BUILD_SCRIPT && matches("*.@(gradle|kts)", file.path))
      follow_script(finder, file);
    if (file.kind == BUILD_SCRIPT || file.kind == BUILD_POM || strstr(file.path, "/.mvn/"))
      add_named_in(finder, file);
  }
}

static const char *repository_in(const char *options, Arena *arena) {
  static const char flag[] = "-Dmaven.repo.local=";
  const char *found = options ? strstr(options, flag) : NULL;
  if (!found)
    return NULL;
  found += strlen(flag);
  return text_slice(arena, found, strcspn(found, " \t\r\n"));
}

static const char *find_repository(const Finder *finder, TextList homes) {
  Arena *arena = finder->arena;
  const Build *build = finder->build;
  const char *path = repository_in(caller_variable(build->caller, "MAVEN_ARGS", arena), arena);
  LIST_EACH (file, build->files)
    if (!path && strstr(file->path, "/.mvn/"))
      path = repository_in((const char *)file->content.data, arena);
  if (!path)
    path = repository_in(caller_variable(build->caller, "MAVEN_OPTS", arena), arena);
  if (path || !homes.count)
    return path ? path_join(arena, build->root, path) : NULL;
  ElementList settings = {0};
  Error absent;
  if (xml_read(path_join(arena, homes.items[0], ".m2/settings.xml"), arena, &settings, &absent))
    path = xml_text(settings.items[0], "localRepository");
  return text_replace(arena, path ? path : "${user.home}/.m2/repository", "${user.home}",
                      homes.items[0]);
}

static void add_maven(Finder *finder, TextList homes) {
  Arena *arena = finder->arena;
  finder->build->poms = poms_read(finder->poms, find_repository(finder, homes), arena);
  LIST_EACH (pom, finder->build->poms.all)
    add_file(finder, (*pom)->path, (*pom)->is_released ? BUILD_RELEASED_POM : BUILD_POM);
  LIST_EACH (pom, finder->build->poms.modules)
    table_add(arena, &finder->folders, path_parent(arena, (*pom)->path));
  add_file(finder, "/etc/mavenrc", BUILD_SETTINGS);
  LIST_EACH (home, homes) {
    add_file(finder, path_join(arena, *home, ".mavenrc"), BUILD_SETTINGS);
    add_all(finder, path_join(arena, *home, ".m2"), false, BUILD_SETTINGS);
  }
}

static void add_gradle_home(Finder *finder, TextList homes) {
  Arena *arena = finder->arena;
  const char *folder = caller_variable(finder->build->caller, "GRADLE_USER_HOME", arena);
  if (!folder && !homes.count)
    return;
  folder = folder ? path_join(arena, finder->build->caller->folder, folder)
                  : path_join(arena, homes.items[0], ".gradle");
  list_folder(finder, folder, false);
  add_all(finder, path_join(arena, folder, "init.d"), false, BUILD_SCRIPT);
}

// Both tools look upwards, past the root of a checkout that has no repository.
static void add_above(Finder *finder) {
  static const char *const SOUGHT[] = {".mvn", "settings.gradle", "settings.gradle.kts"};
  Arena *arena = finder->arena;
  const char *folder = finder->build->root;
  for (size_t i = 0; i < COUNT_OF(SOUGHT); i++)
    if (table_has(&finder->files, path_join(arena, folder, SOUGHT[i])))
      return;
  while (strlen(folder) > 1) {
    folder = path_parent(arena, folder);
    add_if_known(finder, folder, SOUGHT[0]);
    for (size_t i = 1; i < COUNT_OF(SOUGHT); i++)
      if (file_exists(path_join(arena, folder, SOUGHT[i])))
        table_add(arena, &finder->folders, folder);
  }
}

void finder_fill(Build *build, Arena *arena) {
  Finder finder = {.build = build, .arena = arena};
  TextList homes = caller_homes(build->caller, arena);
  size_t next_folder = 0, next_file = 0;
  table_add(arena, &finder.folders, build->root);
  walk(&finder, &next_folder, &next_file);
  add_above(&finder);
  walk(&finder, &next_folder, &next_file);
  if (finder.poms.count)
    add_maven(&finder, homes);
  if (build->has_gradle)
    add_gradle_home(&finder, homes);
  walk(&finder, &next_folder, &next_file);
}
