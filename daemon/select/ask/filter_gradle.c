// An init script, since Gradle's command line can only include tests. It names each task by its
// temporary folder, so a task that winnow has not seen is left alone.
#include <ctype.h>
#include <string.h>

#include "base/text.h"
#include "select/ask/draft.h"

enum { PIECE_SIZE = 8000 }; // A string constant of the JVM has at most 65,535 bytes.

static const char PROLOGUE[] = "// " FILTER_HEADING ", for gradle --init-script.\n"
                               "def filters = [:].withDefault { [:].withDefault { [] } }\n"
                               "def add = { String task, String kind, String lines ->\n"
                               "  filters[task][kind].addAll(lines.readLines())\n"
                               "}\n";

static const char EPILOGUE[] =
    "gradle.projectsEvaluated { build ->\n"
    "  build.rootProject.allprojects { project ->\n"
    "    project.tasks.withType(Test).configureEach { task ->\n"
    "      def folder = project.layout.buildDirectory.dir('tmp/' + task.name).get().asFile\n"
    "      def filter = filters[folder.canonicalPath]\n"
    "      if (filter.isEmpty()) {\n"
    "        return\n"
    "      }\n"
    "      if (filter.idle) {\n"
    "        task.enabled = false\n"
    "      }\n"
    "      filter.classes.each { task.exclude(it + '.class', it + '$*.class') }\n"
    "      filter.tests.each { task.filter.excludeTestsMatching(it) }\n"
    "      task.filter.failOnNoMatchingTests = false\n"
    "      if (task.hasProperty('failOnNoDiscoveredTests')) {\n"
    "        task.failOnNoDiscoveredTests.set(false)\n"
    "      }\n"
    "      // Part of the tests must never pass for all of them.\n"
    "      task.inputs.property('winnow.filter', true)\n"
    "      task.outputs.doNotCacheIf('winnow left out tests') { true }\n"
    "      task.outputs.upToDateWhen { false }\n"
    "    }\n"
    "  }\n"
    "}\n";

// Groovy reads a backslash before a `u` even in a string, so none is ever written.
static bool is_writable(const char *text) {
  for (; *text; text++)
    if (iscntrl((unsigned char)*text) || *text == '\\')
      return false;
  return true;
}

// Neither kind of pattern can escape a wildcard.
static bool is_literal(const char *name) {
  return is_writable(name) && !strpbrk(name, "*?[");
}

// A pattern that begins with a capital is taken for the simple name of a class in any package, and
// a nested class's test stays in for as long as its outer class does.
static bool has_pattern(const char *test) {
  return is_literal(test) && islower((unsigned char)*test) && test[strcspn(test, "$#")] == '#';
}

static void write_lines(Draft *draft, const char *task, const char *kind, TextList lines) {
  Arena *arena = draft->arena;
  for (size_t i = 0; i < lines.count;) {
    buffer_format(&draft->text, "add('%s', '%s', '''\\\n", text_replace(arena, task, "'", "\\'"),
                  kind);
    for (size_t end = draft->text.size + PIECE_SIZE; i < lines.count && draft->text.size < end; i++)
      buffer_format(&draft->text, "%s\n", text_replace(arena, lines.items[i], "'", "\\'"));
    buffer_format(&draft->text, "''')\n");
  }
}

typedef struct Patterns {
  FamilyList families; // What is left out.
  TextList tests;
  TextList class_lines, test_lines, idle_lines;
} Patterns;

static void add_family(Patterns *patterns, const Family *family, bool is_task_idle, Arena *arena) {
  if (is_task_idle || (family->is_idle && is_literal(family->name))) {
    LIST_PUSH(arena, &patterns->families, family);
    if (!is_task_idle && family->has_tests)
      LIST_PUSH(arena, &patterns->class_lines, family->name);
    return;
  }
  LIST_EACH (test, family->idle_tests) {
    if (!has_pattern(*test))
      continue;
    const char *line = text_replace(arena, *test, "#", ".");
    LIST_PUSH(arena, &patterns->tests, *test);
    LIST_PUSH(arena, &patterns->test_lines, line);
    if (family->has_runner)
      LIST_PUSH(arena, &patterns->test_lines, text_format(arena, "%s[*", line));
  }
}

static void write_suite(Draft *draft, const Census *census) {
  Arena *arena = draft->arena;
  Patterns patterns = {0};
  if (census->is_idle)
    LIST_PUSH(arena, &patterns.idle_lines, "no test need run");
  TABLE_EACH (entry, census->families)
    add_family(&patterns, entry->value, census->is_idle, arena);
  Table tasks = {0};
  LIST_EACH (start, census->ruling->starts) {
    const char *task = (*start)->task_folder;
    if (!*task || !is_writable(task) || !table_add(arena, &tasks, task))
      continue;
    write_lines(draft, task, "idle", patterns.idle_lines);
    write_lines(draft, task, "classes", patterns.class_lines);
    write_lines(draft, task, "tests", patterns.test_lines);
  }
  if (tasks.entries.count)
    draft_leave_out(draft, census, patterns.families, patterns.tests);
  else if (!census->ruling->doubt)
    draft_note(draft, "%s: no Gradle task has been seen to run it", census->ruling->suite->name);
}

void filter_for_gradle(Draft *draft) {
  buffer_format(&draft->text, "%s", PROLOGUE);
  LIST_EACH (census, draft->censuses)
    write_suite(draft, census);
  buffer_format(&draft->text, "%s", EPILOGUE);
}
