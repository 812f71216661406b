#include "support/javac.h"

#include "base/file.h"

// A short run ends sooner without the optimising compiler and the parallel collector.
#define QUICK_START "-J-XX:TieredStopAtLevel=1 -J-XX:+UseSerialGC"

const char *scratch_javac(Scratch *scratch, const char *sources, const char *classes,
                          const char *flags) {
  scratch_run(scratch,
              "mkdir -p '%s'; find '%s' -name '*.java' -print0 | sort -z | "
              "xargs -0 javac " QUICK_START " -encoding UTF-8 -nowarn -d '%s' %s",
              classes, sources, classes, flags);
  return path_join(scratch->arena, scratch->folder, classes);
}
