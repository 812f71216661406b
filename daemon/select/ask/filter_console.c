// Arguments of JUnit's console launcher. Its patterns are regular expressions for whole names.
#include <string.h>

#include "base/text.h"
#include "select/ask/draft.h"
#include "select/build/version.h"

static const char *const JARS[] = {"junit-platform-console-standalone", "junit-platform-console",
                                   "junit-platform-launcher"};

static bool excludes_methods(const char *version) {
  return version_is_at_least(version, 1, 12);
}

void filter_for_console(Draft *draft) {
  Arena *arena = draft->arena;
  Common common = draft_find_common(draft);
  Table written = {0};
  LIST_EACH (family, common.families)
    if ((*family)->has_tests && table_add(arena, &written, (*family)->name))
      buffer_format(&draft->text, "--exclude-classname=%s(\\$.*)?\n",
                    draft_quote(text_replace(arena, (*family)->name, "/", "."), arena));
  if (common.tests.count && !draft_all_have(draft, JARS, COUNT_OF(JARS), excludes_methods)) {
    draft_note(draft, "only whole classes are left out, since methods need JUnit Platform 1.12");
    common.tests.count = 0;
  }
  LIST_EACH (test, common.tests)
    buffer_format(&draft->text, "--exclude-methodname=%s\n", draft_quote(*test, arena));
  draft_leave_out(draft, NULL, common.families, common.tests);
}
