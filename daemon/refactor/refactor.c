#include "refactor/refactor.h"

#include "refactor/rules/rules.h"
#include "refactor/successors.h"

Detection refactor_detect(const SourceFileList files[SIDE_COUNT], Arena *arena) {
  Findings findings = {.matching = matching_find(files, arena), .arena = arena};
  if (!findings.matching)
    return (Detection){0};
  rules_apply(&findings);
  return (Detection){successors_list(findings.matching), findings_finish(&findings)};
}

SuccessorList refactor_successors(const SourceFileList files[SIDE_COUNT], Arena *arena) {
  const Matching *matching = matching_find(files, arena);
  return matching ? successors_list(matching) : (SuccessorList){0};
}
