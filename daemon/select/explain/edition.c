#include "select/explain/edition.h"

#include <string.h>

#include "base/message.h"
#include "base/text.h"
#include "source/decode.h"

Edition *edition_new(Store *store, const Winnow__Snapshot *snapshot, Program *program,
                     Arena *arena) {
  Edition *edition = ARENA_NEW(arena, Edition);
  *edition = (Edition){store, snapshot, program, .arena = arena};
  for (size_t i = 0; i < snapshot->n_classes; i++)
    table_put(arena, &edition->classes, snapshot->classes[i]->source_path, snapshot->classes[i]);
  return edition;
}

static TextList split_lines(const char *text, Arena *arena) {
  TextList lines = {0};
  while (*text) {
    size_t length = strcspn(text, "\r\n");
    LIST_PUSH(arena, &lines, text_slice(arena, text, length));
    text += length;
    text += text_starts_with(text, "\r\n") ? 2 : *text != '\0';
  }
  return lines;
}

static TextList read_lines(const Edition *edition, const char *path) {
  const Winnow__SnapshotClass *class = table_get(&edition->classes, path);
  Digest digest;
  Bytes raw;
  Error lacking;
  if (!class || !digest_from_bytes(bytes_of_field(class->source_digest), &digest) ||
      !store_get_blob(edition->store, digest, edition->arena, &raw, &lacking) || !raw.data)
    return (TextList){0};
  return split_lines(source_as_written(raw, edition->arena), edition->arena);
}

TextList edition_lines(Edition *edition, const char *path) {
  TextList *lines = table_get(&edition->texts, path);
  if (!lines) {
    lines = ARENA_NEW(edition->arena, TextList);
    *lines = read_lines(edition, path);
    table_put(edition->arena, &edition->texts, path, lines);
  }
  return *lines;
}

const Member *edition_method(const Edition *edition, const Winnow__Method *method) {
  const Class *class = method ? program_class(edition->program, method->owner) : NULL;
  return class ? class_method(class, method->name, method->descriptor) : NULL;
}

Winnow__SourceLine *edition_line(Edition *edition, const Class *class, uint32_t line) {
  Winnow__SourceLine *shown = MESSAGE_NEW(edition->arena, source_line);
  shown->file = (char *)program_source_path(edition->program, class);
  shown->line = line;
  TextList lines = edition_lines(edition, shown->file);
  if (line && line <= lines.count)
    shown->text = (char *)lines.items[line - 1] + strspn(lines.items[line - 1], " \t");
  return shown;
}
