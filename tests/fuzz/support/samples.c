#include "support/samples.h"

#include "base/file.h"

static Sample read_step(const char *project, const char *folder, Arena *arena) {
  Sample sample = {.project = project};
  Error err;
  FUZZ_SUCCEED(folder_find(folder, ".class", arena, &sample.names, &err), &err);
  LIST_EACH (name, sample.names) {
    Bytes content;
    FUZZ_SUCCEED(file_read(path_join(arena, folder, *name), arena, &content, &err), &err);
    LIST_PUSH(arena, &sample.classes, content);
  }
  return sample;
}

SampleList samples_read(Arena *arena) {
  SampleList samples = {0};
  TextList projects = {0};
  Error err;
  FUZZ_SUCCEED(folder_list(SAMPLES_FOLDER, arena, &projects, &err), &err);
  LIST_EACH (project, projects) {
    const char *folder = path_join(arena, SAMPLES_FOLDER, *project);
    TextList steps = {0};
    FUZZ_SUCCEED(folder_list(folder, arena, &steps, &err), &err);
    LIST_EACH (step, steps)
      LIST_PUSH(arena, &samples, read_step(*project, path_join(arena, folder, *step), arena));
  }
  return samples;
}
