#include "replay/history.h"

#include "base/text.h"

bool history_find(const char *range, TextList paths, Arena *arena, Commits *out, Error *err) {
  Revision ends[2];
  Commits found = {0};
  if (!git_find_revisions((char *[]){text_copy(arena, range), NULL}, arena, ends, err) ||
      !git_list_first_parents(ends, paths, arena, &found, err))
    return false;
  // A commit with no parent, as at the end of a shallow clone, is the starting point itself.
  if (found.count && found.items[found.count - 1].has_parent) {
    const char *parent = text_format(arena, "%s^", found.items[found.count - 1].id);
    Commit start;
    if (!git_read_commit(parent, arena, &start, err))
      return false;
    LIST_PUSH(arena, &found, start);
  }
  if (found.count < 2)
    return error_set(err, ERROR_BAD_INPUT, "'%s' has no commit %s", range,
                     paths.count ? "that changes what --path names" : "to replay");
  for (size_t i = found.count; i--;)
    LIST_PUSH(arena, out, found.items[i]);
  return true;
}
