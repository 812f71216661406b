#include "case_file.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"

typedef struct Reader {
  Arena *arena;
  Case *current;
  CaseFile *open[SIDE_COUNT];
} Reader;

static const char *after(const char *line, const char *prefix) {
  return text_starts_with(line, prefix) ? line + strlen(prefix) : NULL;
}

static void open_files(Reader *reader, char *header) {
  const char *paths[SIDE_COUNT] = {after(header, "old "), after(header, "new ")};
  char *arrow = strstr(header, " -> ");
  if (!paths[SIDE_OLD] && !paths[SIDE_NEW]) {
    paths[SIDE_OLD] = header;
    paths[SIDE_NEW] = arrow ? arrow + strlen(" -> ") : header;
  }
  if (arrow)
    *arrow = '\0';
  for (Side side = 0; side < SIDE_COUNT; side++) {
    reader->open[side] = NULL;
    if (!paths[side])
      continue;
    reader->open[side] = ARENA_NEW(reader->arena, CaseFile);
    *reader->open[side] = (CaseFile){paths[side], {.arena = reader->arena}};
    LIST_PUSH(reader->arena, &reader->current->files[side], reader->open[side]);
  }
}

static void add_source(Reader *reader, const char *line) {
  static const char marks[SIDE_COUNT] = {'-', '+'};
  for (Side side = 0; side < SIDE_COUNT; side++) {
    if (!reader->open[side] || *line == marks[!side])
      continue;
    bool marked = *line == marks[side];
    buffer_format(&reader->open[side]->text, "%s%s\n", marked ? " " : "", line + marked);
  }
}

static void add_items(Reader *reader, const char *items, TextList *out) {
  while (*items && !text_equal(items, "none")) {
    size_t size = strcspn(items, ",");
    LIST_PUSH(reader->arena, out, text_slice(reader->arena, items, size));
    items += size + strspn(items + size, ", ");
  }
}

static bool add_expectation(Reader *reader, const char *line) {
  Case *current = reader->current;
  if (after(line, "types: ")) {
    current->has_types = true;
    add_items(reader, after(line, "types: "), &current->types);
  } else if (after(line, "may: ")) {
    add_items(reader, after(line, "may: "), &current->optional_types);
  } else if (after(line, "successor: ")) {
    current->has_successors = true;
    add_items(reader, after(line, "successor: "), &current->successors);
  } else if (after(line, "says: ") || after(line, "old: ") || after(line, "new: ") ||
             after(line, "at: ")) {
    LIST_PUSH(reader->arena, &current->facts, line);
  } else {
    return !*line;
  }
  return true;
}

static bool add_line(Reader *reader, const char *line) {
  if (after(line, "-- ") && text_ends_with(line + 3, " --")) {
    open_files(reader, text_slice(reader->arena, line + 3, strlen(line) - 6));
    return reader->current->has_types;
  }
  if (!reader->open[SIDE_OLD] && !reader->open[SIDE_NEW])
    return add_expectation(reader, line);
  add_source(reader, line);
  return true;
}

static bool read_file(const char *path, Arena *arena, CaseList *out, Error *err) {
  Bytes content;
  if (!file_read(path, arena, &content, err))
    return false;
  Reader reader = {0};
  char *rest = text_copy(arena, (const char *)content.data);
  for (unsigned number = 1; rest && *rest; number++) {
    const char *line = strsep(&rest, "\n");
    if (after(line, "=== ")) {
      reader = (Reader){.arena = arena, .current = ARENA_NEW(arena, Case)};
      reader.current->name = text_format(arena, "%s:%u: %s", path_name(path), number, line + 4);
      LIST_PUSH(arena, out, reader.current);
    } else if (reader.current && !add_line(&reader, line)) {
      return error_set(err, ERROR_BAD_INPUT, "%s:%u: expected `types:` or another key, not '%s'",
                       path, number, line);
    }
  }
  return true;
}

bool cases_read(const char *folder, Arena *arena, CaseList *out, Error *err) {
  TextList names = {0};
  if (!folder_find(folder, ".txt", arena, &names, err))
    return false;
  LIST_EACH (name, names)
    if (!read_file(path_join(arena, folder, *name), arena, out, err))
      return false;
  return true;
}
