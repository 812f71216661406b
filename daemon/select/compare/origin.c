// Whether classes or sources are compared.
#include "base/text.h"
#include "select/compare/comparison.h"

// Returns NULL if the classes tell all that happened.
static char *why_sources(const Comparison *comparison) {
  Arena *arena = comparison->answer_arena;
  const Build *builds = comparison->builds;
  const Version *versions = comparison->versions;
  for (int side = 0; side < 2; side++)
    if (versions[side].tree && !builds[side].is_recorded)
      return text_format(arena, "'%s' is a revision", versions[side].name);
  for (int side = 0; side < 2; side++) {
    const char *name = versions[side].name;
    if (!builds[side].exists)
      return text_format(arena, "'%s' is not built", name);
    if (builds[side].stale)
      return text_format(arena, "the classes in '%s' are older than '%s'", name,
                         builds[side].stale);
  }
  for (int side = 0; side < 2; side++) {
    TextList hidden =
        compare_build_hidden_sources(&builds[side], &builds[!side], comparison->arena);
    if (hidden.count)
      return text_format(arena, "the classes do not show what became of '%s'", hidden.items[0]);
  }
  return NULL;
}

// For when a side has no sources to fall back on.
static bool require_classes(const Comparison *comparison) {
  const Build *builds = comparison->builds;
  const Version *versions = comparison->versions;
  for (int side = 0; side < 2; side++)
    if (!builds[side].exists && !builds[side].sources.count)
      return error_set(comparison->err, ERROR_BAD_INPUT, "'%s' has no Java sources or class files",
                       versions[side].name);
  for (int side = 0; side < 2; side++) {
    if (!builds[side].exists)
      return error_set(comparison->err, ERROR_BAD_INPUT,
                       "cannot compare '%s', which has only sources, with '%s', which has only "
                       "class files; build the first",
                       versions[side].name, versions[!side].name);
    if (builds[side].stale)
      return error_set(comparison->err, ERROR_STALE,
                       "the classes in '%s' are older than '%s', and '%s' has no sources to "
                       "compare instead; build again",
                       versions[side].name, builds[side].stale, versions[!side].name);
  }
  return true;
}

bool comparison_choose_origin(const Comparison *comparison, Origin *out) {
  bool has_choice = comparison_has_sources(comparison);
  char *reason = has_choice ? why_sources(comparison) : NULL;
  if (reason)
    comparison->answer->why_sources = reason;
  *out = reason ? ORIGIN_SOURCE : ORIGIN_CLASS_FILE;
  return has_choice || require_classes(comparison);
}
