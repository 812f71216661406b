#include "share/s3/reply.h"

#include <expat.h>
#include <stdlib.h>

#include "base/text.h"

typedef struct Reader {
  Reply reply;
  Buffer text; // Since the last tag.
  int depth;
} Reader;

static void open_element(void *context, const char *name, const char **attributes) {
  (void)attributes;
  Reader *reader = context;
  if (reader->depth++ == 0)
    reader->reply.is_listing = text_equal(name, "ListBucketResult");
  reader->text.size = 0;
}

static void add_text(void *context, const char *text, int length) {
  buffer_add(&((Reader *)context)->text, text, (size_t)length);
}

static void close_element(void *context, const char *name) {
  Reader *reader = context;
  Reply *reply = &reader->reply;
  Arena *arena = reader->text.arena;
  const char *text = buffer_text(&reader->text);
  if (text_equal(name, "Key"))
    LIST_PUSH(arena, &reply->keys, text_copy(arena, text));
  else if (text_equal(name, "IsTruncated"))
    reply->is_truncated = text_equal(text, "true");
  else if (text_equal(name, "NextContinuationToken") && *text)
    reply->next_token = text_copy(arena, text);
  else if (text_equal(name, "Code"))
    reply->code = text_copy(arena, text);
  else if (text_equal(name, "Message"))
    reply->message = text_copy(arena, text);
  reader->depth--;
  reader->text.size = 0;
}

Reply reply_read(Bytes xml, Arena *arena) {
  Reader reader = {.text = {.arena = arena}};
  XML_Parser parser = XML_ParserCreate(NULL);
  if (!parser)
    abort();
  XML_SetUserData(parser, &reader);
  XML_SetElementHandler(parser, open_element, close_element);
  XML_SetCharacterDataHandler(parser, add_text);
  bool ok = XML_Parse(parser, (const char *)xml.data, (int)xml.size, true) == XML_STATUS_OK;
  XML_ParserFree(parser);
  return ok ? reader.reply : (Reply){0};
}
