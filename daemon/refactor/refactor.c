#include "refactor/refactor.h"

Detection refactor_detect(const SourceFileList files[SIDE_COUNT], Arena *arena) {
  return (Detection){.successors = refactor_successors(files, arena)};
}

SuccessorList refactor_successors(const SourceFileList files[SIDE_COUNT], Arena *arena) {
  (void)files;
  (void)arena;
  return (SuccessorList){0};
}
