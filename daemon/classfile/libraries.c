#include "classfile/libraries.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "classfile/archive.h"
#include "classfile/classfile.h"

// A class path can have more jars than a process may hold open, and few are ever read. So a jar's
// packages are noted once, and it stays open only if one of them is asked for.
typedef struct Library {
  const char *path;
  enum { LIBRARY_NEW, LIBRARY_INDEXED, LIBRARY_OPEN, LIBRARY_BROKEN } state;
  bool is_jar;
  Table packages; // A set; of a jar only.
  Archive *archive;
} Library;

typedef struct Libraries {
  Arena *arena;
  LIST(Library) path; // In the order of search.
  Table classes;      // Name to Class, or to NULL for one that was not found.
} Libraries;

static Bytes package_of(const char *name) {
  return (Bytes){(const uint8_t *)name, (size_t)(path_name(name) - name)};
}

static bool index_packages(Library *jar, Arena *arena) {
  Arena *scratch = arena_new();
  Archive *archive;
  TextList names = {0};
  Error ignored;
  bool ok = archive_open(jar->path, scratch, &archive, &ignored) &&
            archive_list(archive, ".class", scratch, &names, &ignored);
  LIST_EACH (name, names)
    table_enter(arena, &jar->packages, package_of(*name));
  arena_free(scratch);
  return ok;
}

// Returns NULL if the library cannot have the class. As in the JVM, a broken one has none.
static Archive *open_for(Library *library, const char *name, Arena *arena) {
  if (library->state == LIBRARY_NEW)
    library->state =
        !library->is_jar || index_packages(library, arena) ? LIBRARY_INDEXED : LIBRARY_BROKEN;
  if (library->is_jar && !table_find(&library->packages, package_of(name)))
    return NULL;
  Error ignored;
  if (library->state == LIBRARY_INDEXED)
    library->state = archive_open(library->path, arena, &library->archive, &ignored)
                         ? LIBRARY_OPEN
                         : LIBRARY_BROKEN;
  return library->archive;
}

// The first file of the name decides: if it is damaged, a later one is not what the JVM loads.
static const Class *load(Libraries *libraries, const char *name) {
  Arena *arena = libraries->arena;
  const char *file = text_format(arena, "%s.class", name);
  LIST_EACH (library, libraries->path) {
    Archive *archive = open_for(library, name, arena);
    Bytes bytes = {0};
    Error ignored;
    if (archive && !archive_read(archive, file, arena, &bytes, &ignored))
      return NULL;
    if (!bytes.data)
      continue;
    const Class *class;
    bool ok = classfile_read(bytes, arena, &class, &ignored) && text_equal(class->name, name);
    return ok ? class : NULL;
  }
  return NULL;
}

static const Class *find(void *context, const char *name) {
  Libraries *libraries = context;
  if (!table_has(&libraries->classes, name))
    table_put(libraries->arena, &libraries->classes, name, load(libraries, name));
  return table_get(&libraries->classes, name);
}

static void add(Libraries *libraries, const char *path, bool is_jar) {
  LIST_PUSH(libraries->arena, &libraries->path, (Library){.path = path, .is_jar = is_jar});
}

static void add_jdk(Libraries *libraries, const char *java_home) {
  static const char *const java_8_jars[] = {"rt.jar", "jsse.jar", "jce.jar", "charsets.jar"};
  Arena *arena = libraries->arena;
  const char *image = path_join(arena, java_home, "lib/modules");
  if (file_exists(image)) {
    add(libraries, image, false);
    return;
  }
  const char *folder = path_join(arena, java_home, "jre/lib");
  if (!file_exists(path_join(arena, folder, "rt.jar")))
    folder = path_join(arena, java_home, "lib");
  for (size_t i = 0; i < COUNT_OF(java_8_jars); i++)
    add(libraries, path_join(arena, folder, java_8_jars[i]), true);
}

void libraries_attach(Program *program, const char *java_home, TextList jars) {
  Libraries *libraries = ARENA_NEW(program->arena, Libraries);
  libraries->arena = program->arena;
  if (java_home && *java_home)
    add_jdk(libraries, java_home);
  LIST_EACH (jar, jars)
    add(libraries, text_copy(program->arena, *jar), !folder_exists(*jar));
  program->libraries = libraries;
  program->find_in_libraries = find;
}

const char *libraries_default_java_home(Arena *arena) {
  const char *home = getenv("JAVA_HOME");
  if (home && *home)
    return text_copy(arena, home);
  const char *path = getenv("PATH");
  for (char *rest = path ? text_copy(arena, path) : NULL; rest;) {
    const char *java = path_join(arena, strsep(&rest, ":"), "java");
    if (file_exists(java) && access(java, X_OK) == 0)
      return path_parent(arena, path_parent(arena, path_real(arena, java)));
  }
  return NULL;
}
