#include "select/build/xml.h"

#include <ctype.h>
#include <expat.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"

enum { SIZE_LIMIT = 8 << 20, DEPTH_LIMIT = 256, SMALLEST_ELEMENT = sizeof "<a/>" - 1 };

typedef struct Reader {
  XML_Parser parser;
  size_t depth, expanded_size;
  const char *excess; // Which limit stopped the parser, or NULL.
  Arena *arena;
  ElementList all;
  Element *open;
  Buffer text;
} Reader;

static void stop(Reader *reader, const char *excess) {
  reader->excess = excess;
  XML_StopParser(reader->parser, XML_FALSE);
}

static void count(Reader *reader, size_t size) {
  reader->expanded_size += size;
  if (reader->expanded_size > SIZE_LIMIT)
    stop(reader,
         text_format(reader->arena, "its entities expand to more than %d MiB", SIZE_LIMIT >> 20));
}

static void begin_element(void *context, const char *name, const char **attributes) {
  (void)attributes;
  Reader *reader = context;
  count(reader, SMALLEST_ELEMENT - 1 + strlen(name));
  if (++reader->depth > DEPTH_LIMIT)
    stop(reader, text_format(reader->arena, "elements are nested more than %d deep", DEPTH_LIMIT));
  Element *element = ARENA_NEW(reader->arena, Element);
  *element = (Element){.name = text_copy(reader->arena, name), .text = "", .parent = reader->open};
  if (reader->open)
    LIST_PUSH(reader->arena, &reader->open->children, element);
  LIST_PUSH(reader->arena, &reader->all, element);
  reader->open = element;
  reader->text.size = 0;
}

static void add_text(void *context, const char *text, int size) {
  Reader *reader = context;
  count(reader, (size_t)size);
  buffer_add(&reader->text, text, (size_t)size);
}

static void end_element(void *context, const char *name) {
  (void)name;
  Reader *reader = context;
  const char *start = buffer_text(&reader->text), *end = start + reader->text.size;
  while (start < end && isspace((unsigned char)*start))
    start++;
  while (start < end && isspace((unsigned char)end[-1]))
    end--;
  if (!reader->open->children.count)
    reader->open->text = text_slice(reader->arena, start, (size_t)(end - start));
  reader->open = (Element *)reader->open->parent;
  reader->depth--;
}

static enum XML_Error parse(Bytes content, const char *encoding, Reader *reader,
                            unsigned long *line) {
  XML_Parser parser = reader->parser = XML_ParserCreate(encoding);
  if (!parser)
    abort();
  XML_UseForeignDTD(parser, XML_TRUE); // Maven knows HTML's entities; this passes over them.
  XML_SetUserData(parser, reader);
  XML_SetElementHandler(parser, begin_element, end_element);
  XML_SetCharacterDataHandler(parser, add_text);
  XML_Parse(parser, (const char *)content.data, (int)content.size, XML_TRUE);
  enum XML_Error failure = XML_GetErrorCode(parser);
  *line = XML_GetCurrentLineNumber(parser);
  XML_ParserFree(parser);
  return failure;
}

bool xml_read(const char *path, Arena *arena, ElementList *out, Error *err) {
  // Only ASCII matters here, so an encoding that is unknown or wrongly declared need not.
  static const char *const ENCODINGS[] = {NULL, "ISO-8859-1"};
  Bytes content;
  if (!file_read_at_most(path, SIZE_LIMIT, arena, &content, err))
    return false;
  enum XML_Error failure = XML_ERROR_NONE;
  unsigned long line = 0;
  for (size_t i = 0; i < COUNT_OF(ENCODINGS); i++) {
    Reader reader = {.arena = arena, .text.arena = arena};
    failure = parse(content, ENCODINGS[i], &reader, &line);
    if (reader.excess)
      return error_set(err, ERROR_BAD_INPUT, "%s:%lu: %s", path, line, reader.excess);
    if (failure == XML_ERROR_NONE) {
      *out = reader.all;
      return true;
    }
  }
  return error_set(err, ERROR_BAD_INPUT, "%s:%lu: %s", path, line, XML_ErrorString(failure));
}

const Element *xml_child(const Element *element, const char *name) {
  for (size_t i = 0; element && i < element->children.count; i++)
    if (text_equal(element->children.items[i]->name, name))
      return element->children.items[i];
  return NULL;
}

const char *xml_text(const Element *element, const char *child) {
  const Element *found = xml_child(element, child);
  return found ? found->text : NULL;
}
