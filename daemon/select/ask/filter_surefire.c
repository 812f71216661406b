// An excludes file. Its patterns are regular expressions, since Surefire puts **/ before any other
// and so takes shop/CartTest for old/shop/CartTest too.
//
// Surefire keeps nested classes out of its scan by the default exclude **/*$*, which any line of
// the file displaces. Yet once the file names a method, all its lines filter tests as well as the
// scan, and that line would drop every @Nested test. So the file has one or the other.
#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "select/ask/draft.h"
#include "select/ask/inspect.h"
#include "select/build/version.h"

#define FAILSAFE_INCLUDES "@(IT*|*IT|*ITCase)"

static const char DEFAULT_INCLUDES[] = "@(Test*|*Test|*Tests|*TestCase|" FAILSAFE_INCLUDES ")";
static const char *const JARS[] = {"surefire-booter", "surefire-api"};
static const struct {
  const char *artifact, *prefix;
} PLUGINS[] = {{SUREFIRE, "surefire"}, {FAILSAFE, "failsafe"}};

// Whether any module, in either plugin, sets it.
static bool is_set(const Draft *draft, const char *parameter) {
  for (size_t i = 0; draft->build && i < COUNT_OF(PLUGINS); i++) {
    const char *property = text_format(draft->arena, "%s.%s", PLUGINS[i].prefix, parameter);
    LIST_EACH (pom, draft->build->poms.modules)
      if (pom_parameter(*pom, PLUGINS[i].artifact, parameter, property, draft->arena))
        return true;
    LIST_EACH (census, draft->censuses)
      if (table_has(&census->ruling->suite->properties, property))
        return true;
  }
  return false;
}

static bool has_default_excludes(const Draft *draft) {
  if (!draft->build || !draft->build->poms.modules.count)
    return false;
  LIST_EACH (pom, draft->build->poms.modules)
    if (!pom_is_complete(*pom))
      return false;
  return !is_set(draft, "excludes");
}

static bool excludes_methods(const char *version) {
  static const char milestone[] = "3.0.0-M";
  if (text_starts_with(version, milestone))
    return strtol(version + strlen(milestone), NULL, 10) >= 6;
  return version_is_at_least(version, 3, 0);
}

// An older Surefire fails on a method, even in a module that has no tests.
static bool has_old_plugin(const Draft *draft) {
  for (size_t i = 0; i < COUNT_OF(PLUGINS); i++)
    LIST_EACH (pom, draft->build->poms.modules) {
      const char *version = pom_plugin_version(*pom, PLUGINS[i].artifact, draft->arena);
      if (version && !excludes_methods(version) &&
          !text_equal(xml_text((*pom)->project, "packaging"), "pom"))
        return true;
    }
  return !draft_all_have(draft, JARS, COUNT_OF(JARS), excludes_methods);
}

static bool may_be_scanned(const char *class, bool has_includes) {
  return has_includes || fnmatch(DEFAULT_INCLUDES, path_name(class), FNM_EXTMATCH) == 0;
}

// Anonymous and local classes, whose names have a number, are no tests.
static const char *first_nested(TextList classes, bool has_includes) {
  LIST_EACH (class, classes) {
    const char *dollar = strrchr(path_name(*class), '$');
    if (dollar && !isdigit((unsigned char)dollar[1]) && may_be_scanned(*class, has_includes))
      return *class;
  }
  return NULL;
}

// One that the build would take for a test class of its own, were it not for the default exclude.
static const char *find_nested(const Draft *draft, const Table *excluded, bool has_includes) {
  const char *nested = first_nested(draft->unseen.classes, has_includes);
  LIST_EACH (census, draft->censuses)
    TABLE_EACH (entry, census->families)
      if (!nested && !table_find(excluded, entry->key))
        nested = first_nested(((const Family *)entry->value)->classes, has_includes);
  return nested;
}

// NULL if methods can be named.
static const char *why_no_methods(const Draft *draft, const Table *excluded, bool has_includes) {
  if (has_old_plugin(draft))
    return "methods need a forked Surefire 3 in every module";
  if (is_set(draft, "includesFile"))
    return "with methods the build's includesFile would drop nested tests";
  const char *nested =
      has_default_excludes(draft) ? find_nested(draft, excluded, has_includes) : NULL;
  return nested ? text_format(draft->arena, "with methods Surefire would scan %s",
                              text_replace(draft->arena, nested, "/", "."))
                : NULL;
}

// A class without tests, such as TestData, is enough to have Surefire start a JVM.
static Table write_families(Draft *draft, FamilyList families, bool has_includes) {
  Table written = {0};
  LIST_EACH (each, families) {
    const Family *family = *each;
    if ((family->has_tests || may_be_scanned(family->name, has_includes) ||
         first_nested(family->classes, has_includes)) &&
        table_add(draft->arena, &written, family->name))
      buffer_format(&draft->text, "%%regex[%s(\\$.*)?\\.class]\n",
                    draft_quote(family->name, draft->arena));
  }
  return written;
}

static bool fails_without_tests(const Draft *draft) {
  for (size_t i = 0; draft->build && i < draft->build->poms.modules.count; i++) {
    const Pom *pom = draft->build->poms.modules.items[i];
    const char *value =
        pom_parameter(pom, SUREFIRE, "failIfNoTests", "failIfNoTests", draft->arena);
    if (text_equal(pom_resolve(pom, value, draft->arena), "true"))
      return true;
  }
  return false;
}

// The family of the quickest test that Surefire's JVM has found, unless such a test must run.
static const char *choose_token(const Ruling *ruling, Arena *arena) {
  const Winnow__Decision *quickest = NULL;
  LIST_EACH (each, ruling->decisions) {
    const Winnow__Decision *decision = *each;
    const char *name = path_name(census_family_of(decision->test, arena));
    if (!decision->duration_micros || fnmatch(FAILSAFE_INCLUDES, name, FNM_EXTMATCH) == 0)
      continue;
    if (decision->run)
      return NULL;
    if (!quickest || decision->duration_micros < quickest->duration_micros)
      quickest = decision;
  }
  return quickest ? census_family_of(quickest->test, arena) : NULL;
}

static void keep_tokens(Draft *draft, Common *common) {
  Arena *arena = draft->arena;
  Table tokens = {0};
  LIST_EACH (census, draft->censuses) {
    const char *token = choose_token(census->ruling, arena);
    if (token)
      table_add(arena, &tokens, token);
    if (token && census->is_whole)
      TABLE_EACH (entry, census->families)
        table_enter(arena, &tokens, entry->key);
  }
  Common rest = {0};
  LIST_EACH (family, common->families)
    if (!table_has(&tokens, (*family)->name))
      LIST_PUSH(arena, &rest.families, *family);
  LIST_EACH (test, common->tests)
    if (!table_has(&tokens, census_family_of(*test, arena)))
      LIST_PUSH(arena, &rest.tests, *test);
  *common = rest;
  if (tokens.entries.count)
    draft_note(draft, "some tests stay in each module, since the build sets failIfNoTests");
}

void filter_for_surefire(Draft *draft) {
  Arena *arena = draft->arena;
  buffer_format(&draft->text, "# " FILTER_HEADING ", for -Dsurefire.excludesFile.\n");
  Common common = draft_find_common(draft);
  if (fails_without_tests(draft))
    keep_tokens(draft, &common);
  bool has_includes = is_set(draft, "includes") || is_set(draft, "includesFile");
  Table excluded = write_families(draft, common.families, has_includes);
  const char *obstacle = common.tests.count ? why_no_methods(draft, &excluded, has_includes) : NULL;
  if (obstacle) {
    draft_note(draft, "only whole classes are left out, since %s", obstacle);
    common.tests.count = 0;
  }
  // JUnit 4 adds an index to the name of a parameterised test.
  LIST_EACH (test, common.tests)
    buffer_format(&draft->text, "%%regex[%s\\.class#%s(\\[.*)?]\n",
                  draft_quote(inspect_class_of(*test, arena), arena),
                  draft_quote(strchr(*test, '#') + 1, arena));
  if (excluded.entries.count && !common.tests.count && has_default_excludes(draft))
    buffer_format(&draft->text, "**/*$*\n");
  draft_leave_out(draft, NULL, common.families, common.tests);
}
