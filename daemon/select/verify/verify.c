#include "select/verify/verify.h"

#include "base/message.h"
#include "base/text.h"
#include "select/config/pattern.h"
#include "select/verify/by_name.h"
#include "select/verify/differences.h"

static bool check_patterns(const Winnow__VerifyRequest *request, Arena *arena, TextList *out,
                           Error *err) {
  for (size_t i = 0; i < request->n_ignored; i++) {
    const char *pattern;
    if (!pattern_check(RULE_INPUT, request->ignored[i], arena, &pattern, err))
      return false;
    LIST_PUSH(arena, out, pattern);
  }
  return true;
}

static bool open_versions(Comparison *comparison, const Winnow__VerifyRequest *request) {
  Winnow__ChangesRequest sides = WINNOW__CHANGES_REQUEST__INIT;
  sides.caller = request->caller;
  sides.before = request->before;
  sides.after = request->after;
  if (!comparison_open(comparison, &sides))
    return false;
  const char *names[] = {request->before_name, request->after_name};
  for (Side side = 0; side < SIDE_COUNT; side++) {
    Version *version = &comparison->versions[side];
    if (version->tree)
      return error_set(comparison->err, ERROR_BAD_INPUT,
                       "'%s' is a revision, which must be built; add the command, as in 'winnow "
                       "verify OLD NEW -- mvn test-compile'",
                       version->name);
    if (*names[side])
      version->name = names[side];
  }
  return true;
}

static bool require_fresh_classes(const Comparison *comparison) {
  for (Side side = 0; side < SIDE_COUNT; side++) {
    const Build *build = &comparison->builds[side];
    const char *name = comparison->versions[side].name;
    if (!build->exists)
      return error_set(comparison->err, ERROR_BAD_INPUT,
                       "'%s' has no class files%s, and proofs rest on those", name,
                       build->classes.count ? " of its own" : "");
    if (build->stale)
      return error_set(comparison->err, ERROR_STALE,
                       "the classes in '%s' are older than '%s'; build again", name, build->stale);
  }
  return true;
}

static void conclude(Winnow__Verification *verification, Arena *arena) {
  const Winnow__ChangeList *list = verification->changes;
  for (uint32_t i = 0; i < list->n_changes; i++)
    if (!text_equal(list->changes[i]->verdict, verdict_name(VERDICT_PRESERVING)))
      MESSAGE_PUSH(arena, verification, not_proved, i);
  verification->proved = !verification->n_not_proved;
  for (size_t i = 0; i < verification->n_files; i++)
    verification->proved &= verification->files[i]->passes;
}

static bool verify(Comparison *comparison, const Winnow__VerifyRequest *request,
                   Winnow__Verification *out) {
  TextList ignored = {0};
  VersionFileList binaries[SIDE_COUNT] = {0};
  ByName by_name = {.comparison = comparison};
  comparison->visit = by_name_doubt_changes;
  comparison->visitor = &by_name;
  if (!check_patterns(request, comparison->arena, &ignored, comparison->err) ||
      !open_versions(comparison, request) || !comparison_list_binaries(comparison, binaries) ||
      !comparison_load_classes(comparison, binaries) || !require_fresh_classes(comparison) ||
      !comparison_run(comparison, ORIGIN_CLASS_FILE) ||
      !differences_find(comparison, &by_name, ignored, out))
    return false;
  out->changes = comparison->answer;
  conclude(out, comparison->answer_arena);
  return true;
}

bool verify_versions(const Winnow__VerifyRequest *request, Arena *arena, Winnow__Verification *out,
                     Error *err) {
  Arena *scratch = arena_new();
  bool ok = verify(comparison_new(scratch, arena, err), request, out);
  arena_free(scratch);
  return ok;
}
