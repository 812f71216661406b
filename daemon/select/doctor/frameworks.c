// Test frameworks: as the test JVMs had them, or else as the build files name them.
#include "base/text.h"
#include "select/build/version.h"
#include "select/doctor/visit.h"

typedef struct Framework {
  const char *name;
  const char *jar;
  const char *declaration; // A regular expression.
  const char *remark;      // Or NULL.
} Framework;

static const Framework FRAMEWORKS[] = {
    {"JUnit Jupiter", "junit-jupiter-api", "junit-jupiter|spring-boot-starter-[a-z-]*test", NULL},
    {"JUnit", "junit", "<artifactId>junit</artifactId>|[\"']junit:junit|junit-vintage", NULL},
    {"JUnit's console launcher", "junit-platform-console-standalone", "console-standalone", NULL},
    {"TestNG", "testng", "<artifactId>testng</artifactId>|org\\.testng:", NULL},
    {"Cucumber", "cucumber-core", "cucumber-(junit|testng)", "its scenarios are no methods"},
    {"Spock", "spock-core", "spock-core", "its features are no annotated methods"},
    {"Kotest", "kotest-runner-junit5-jvm", "kotest-runner", "its tests are no methods"},
};

static void describe(Visit *visit, const Framework *framework, const char *evidence) {
  if (framework->remark)
    evidence = text_format(visit->arena, "%s; %s, so no filter of 'winnow select' leaves them out",
                           evidence, framework->remark);
  visit_note(visit, STATUS(OK), NULL, "%s%s", framework->name, evidence);
}

static bool describe_seen(Visit *visit, const Framework *framework) {
  Table versions = {0};
  LIST_EACH (launch, visit->launches) {
    const Winnow__Jvm *jvm = (*launch)->jvm;
    const char *version =
        jvm ? version_of_jar(jvm->class_path, jvm->n_class_path, framework->jar, visit->arena)
            : NULL;
    if (version && table_add(visit->arena, &versions, version))
      describe(visit, framework,
               text_format(visit->arena, " %s, in %s", version, (*launch)->suite_name));
  }
  return versions.entries.count;
}

static bool describe_declared(Visit *visit, const Framework *framework) {
  const BuildFile *file =
      build_search(visit->build, 1U << BUILD_POM | 1U << BUILD_SCRIPT, framework->declaration);
  if (file)
    describe(visit, framework,
             text_format(visit->arena, ", named in %s", build_show(visit->build, file->path)));
  return file;
}

void visit_frameworks(Visit *visit) {
  bool has_any = false;
  visit->topic = "framework";
  for (size_t i = 0; i < COUNT_OF(FRAMEWORKS); i++)
    has_any |= describe_seen(visit, &FRAMEWORKS[i]) || describe_declared(visit, &FRAMEWORKS[i]);
  if (!has_any && !visit->launches.count)
    visit_note(visit, STATUS(WARNING),
               "winnow needs JUnit 3 to 6, another engine of the JUnit Platform, or TestNG",
               "no build file names a test framework, and none has been seen to run");
}
