#include "select/compare/compare.h"

#include "select/compare/comparison.h"

// Reads none where it is plain that the sources will be compared.
static bool load_classes(Comparison *comparison) {
  bool has_choice = comparison_has_sources(comparison);
  VersionFileList binaries[2] = {0};
  if (has_choice && (comparison->versions[0].tree || comparison->versions[1].tree))
    return true;
  if (!comparison_list_binaries(comparison, binaries))
    return false;
  if (!has_choice || (binaries[0].count && binaries[1].count))
    return comparison_load_classes(comparison, binaries);
  for (int side = 0; side < 2; side++)
    comparison->builds[side].exists = binaries[side].count;
  return true;
}

bool compare_versions(FileCache *files, const Winnow__ChangesRequest *request, Arena *arena,
                      Winnow__ChangeList **out, Error *err) {
  Arena *scratch = arena_new();
  Comparison *comparison = comparison_new(scratch, arena, err);
  comparison->files = files;
  Origin origin;
  bool ok = comparison_open(comparison, request) && load_classes(comparison) &&
            comparison_choose_origin(comparison, &origin) && comparison_run(comparison, origin);
  *out = comparison->answer;
  arena_free(scratch);
  return ok;
}
