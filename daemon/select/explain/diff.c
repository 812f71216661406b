#include "select/explain/diff.h"

#include <git2.h>

#include "base/message.h"
#include "select/suite/project_git.h"

typedef struct Merger {
  TextList old, new;
  uint32_t old_done, new_done;
  Diff diff;
  Arena *arena;
} Merger;

static void add_line(Merger *merger, bool is_old, bool is_new) {
  Winnow__Report__DiffLine *line = MESSAGE_NEW(merger->arena, report__diff_line);
  line->text =
      (char *)(is_new ? merger->new.items[merger->new_done] : merger->old.items[merger->old_done]);
  line->old_line = is_old ? ++merger->old_done : 0;
  line->new_line = is_new ? ++merger->new_done : 0;
  LIST_PUSH(merger->arena, &merger->diff, line);
}

static void add_shared(Merger *merger, size_t old_end) {
  while (merger->old_done < old_end && merger->new_done < merger->new.count)
    add_line(merger, true, true);
}

static int add_hunk(const git_diff_delta *delta, const git_diff_hunk *hunk, void *context) {
  (void)delta;
  Merger *merger = context;
  // A hunk that takes no line starts at the one before it.
  add_shared(merger, (size_t)(hunk->old_start - (hunk->old_lines > 0)));
  for (int i = 0; i < hunk->old_lines; i++)
    add_line(merger, true, false);
  for (int i = 0; i < hunk->new_lines; i++)
    add_line(merger, false, true);
  return 0;
}

static Bytes join_lines(TextList lines, Arena *arena) {
  Buffer text = {.arena = arena};
  LIST_EACH (line, lines)
    buffer_format(&text, "%s\n", *line);
  return buffer_bytes(&text);
}

Diff diff_lines(TextList old, TextList new, Arena *arena) {
  Merger merger = {old, new, .arena = arena};
  Arena *scratch = arena_new();
  Bytes before = join_lines(old, scratch), after = join_lines(new, scratch);
  git_diff_options options = {.version = GIT_DIFF_OPTIONS_VERSION,
                              .flags = GIT_DIFF_FORCE_TEXT | GIT_DIFF_INDENT_HEURISTIC |
                                       GIT_DIFF_IGNORE_WHITESPACE_CHANGE};
  project_git_start();
  if (git_diff_buffers(before.data, before.size, NULL, after.data, after.size, NULL, &options, NULL,
                       NULL, add_hunk, NULL, &merger) == 0)
    add_shared(&merger, old.count);
  arena_free(scratch);
  return merger.diff;
}
