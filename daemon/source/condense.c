#include "source/condense.h"

#include <string.h>

typedef struct Writer {
  const SourceText *text;
  Condensed out;
  uint32_t end;             // In the true text, of what was written last.
  uint32_t counted, breaks; // So many line ends come before that offset.
} Writer;

static bool passes_line_end(Writer *writer, uint32_t origin) {
  const char *at = writer->text->data + writer->counted, *end = writer->text->data + origin;
  uint32_t before = writer->breaks;
  for (; (at = memchr(at, '\n', (size_t)(end - at))); at++)
    writer->breaks++;
  writer->counted = origin;
  return writer->breaks != before;
}

static void start_stretch(Writer *writer, uint32_t origin) {
  LIST_PUSH(writer->out.text.arena, &writer->out.stretches,
            (Stretch){(uint32_t)writer->out.text.size, origin,
                      source_true_line(writer->text, origin, writer->breaks)});
}

static void go_to(Writer *writer, uint32_t origin) {
  bool is_new_line = passes_line_end(writer, origin);
  if (is_new_line || origin != writer->end)
    buffer_add(&writer->out.text, is_new_line ? "\n" : " ", 1);
  if (is_new_line || origin > writer->end + 1)
    start_stretch(writer, origin);
}

static void write_gap(Writer *writer, Extent gap) {
  go_to(writer, gap.start);
  buffer_add(&writer->out.text, ";", 1);
  passes_line_end(writer, gap.end);
  start_stretch(writer, gap.end);
  writer->end = gap.end;
}

Condensed condense_tokens(const SourceText *text, const Token *tokens, const char *spelling,
                          ExtentList gaps, Arena *arena) {
  Writer writer = {.text = text, .out.text.arena = arena};
  start_stretch(&writer, 0);
  size_t next_gap = 0;
  for (const Token *token = tokens; token->kind != TOKEN_END; token++) {
    uint32_t origin = (uint32_t)(token->start - text->data);
    if (origin < writer.end)
      continue;
    if (next_gap < gaps.count && gaps.items[next_gap].start == origin) {
      write_gap(&writer, gaps.items[next_gap++]);
      continue;
    }
    go_to(&writer, origin);
    buffer_add(&writer.out.text, spelling + origin, token->size);
    writer.end = origin + token->size;
  }
  return writer.out;
}

uint32_t condense_origin(const Condensed *condensed, uint32_t offset, const Stretch **at) {
  const Stretch *stretch = *at, *last = &condensed->stretches.items[condensed->stretches.count - 1];
  while (stretch != last && stretch[1].offset <= offset)
    stretch++;
  while (stretch->offset > offset)
    stretch--;
  *at = stretch;
  return stretch->origin + (offset - stretch->offset);
}
