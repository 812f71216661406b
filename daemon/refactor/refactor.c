#include "refactor/refactor.h"

#include "refactor/rules/rules.h"
#include "refactor/successors.h"

Detection refactor_detect(const SourceFileList files[SIDE_COUNT], Arena *arena) {
  Findings findings = {.matching = matching_find(files, arena), .arena = arena};
  rules_apply(&findings);
  return (Detection){successors_list(findings.matching), findings_finish(&findings)};
}

SuccessorList refactor_successors(const SourceFileList files[SIDE_COUNT], Arena *arena) {
  return successors_list(matching_find(files, arena));
}
