// The JDK that a build would use, and any others in which tests have run.
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "select/build/caller.h"
#include "select/doctor/visit.h"

enum { OLDEST_JAVA = 8, NEWEST_JAVA = 25 };

// Java 8 has its program, and its java.home, in the folder jre.
static const char *without_jre(const char *home, Arena *arena) {
  home = path_real(arena, home);
  return text_ends_with(home, "/jre") ? path_parent(arena, home) : home;
}

static const char *read_version(const char *home, Arena *arena) {
  static const char key[] = "JAVA_VERSION=\"";
  Bytes release;
  Error absent;
  if (!file_read(path_join(arena, home, "release"), arena, &release, &absent))
    return NULL;
  const char *found = strstr((const char *)release.data, key);
  return found ? text_slice(arena, found + strlen(key), strcspn(found + strlen(key), "\"\n"))
               : NULL;
}

static void describe(Visit *visit, const char *home, const char *origin) {
  const char *version = read_version(home, visit->arena);
  if (!version) {
    visit_note(visit, STATUS(WARNING), "see that it is Java 8 to 25, with 'java -version'",
               "%s (%s) has no file 'release' to tell its version", home, origin);
    return;
  }
  long major = strtol(version + (text_starts_with(version, "1.") ? 2 : 0), NULL, 10);
  if (major < OLDEST_JAVA)
    visit_note(visit, STATUS(PROBLEM), "build with Java 8 or later",
               "Java %s at %s (%s) cannot load the recorder", version, home, origin);
  else if (major > NEWEST_JAVA)
    visit_note(visit, STATUS(WARNING), "if runs end in a warning, test with Java 25 or earlier",
               "Java %s at %s (%s) is newer than winnow knows", version, home, origin);
  else
    visit_note(visit, STATUS(OK), NULL, "Java %s at %s (%s)", version, home, origin);
}

static void describe_once(Visit *visit, Table *seen, const char *home, const char *origin) {
  home = without_jre(home, visit->arena);
  if (table_add(visit->arena, seen, home))
    describe(visit, home, origin);
}

void visit_jdk(Visit *visit) {
  Arena *arena = visit->arena;
  const char *home = caller_variable(visit->build->caller, "JAVA_HOME", arena);
  const char *java = caller_program(visit->build->caller, "java", arena);
  Table seen = {0};
  visit->topic = "jdk";
  if (home && !file_exists(path_join(arena, home, "bin/java")))
    visit_note(visit, STATUS(PROBLEM), "set JAVA_HOME to a JDK's folder, or unset it",
               "JAVA_HOME is '%s', which has no bin/java", home);
  else if (home)
    describe_once(visit, &seen, home, "JAVA_HOME");
  else if (java)
    describe_once(visit, &seen, path_parent(arena, path_parent(arena, java)), "java on the PATH");
  else
    visit_note(visit, STATUS(PROBLEM), "install a JDK, and put it on the PATH or set JAVA_HOME",
               "no java is on the PATH, and JAVA_HOME is not set");
  LIST_EACH (launch, visit->launches)
    if ((*launch)->jvm && folder_exists((*launch)->jvm->java_home))
      describe_once(visit, &seen, (*launch)->jvm->java_home, "tests have run in it");
}
