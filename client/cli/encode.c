#include "encode.h"

#include <stdio.h>
#include <string.h>

#include "base/bytes.h"
#include "print.h"

enum { LONGEST_CHARACTER = 4 };

// The size of the UTF-8 character at `text` as Jansson judges it, or 0 if there is none.
static size_t character_size(const char *text) {
  for (size_t size = 1; size <= strnlen(text, LONGEST_CHARACTER); size++) {
    json_t *character = json_stringn(text, size);
    if (character) {
      json_decref(character);
      return size;
    }
  }
  return 0;
}

json_t *encode_text(const char *text) {
  json_t *value = json_string(text);
  if (value)
    return value;
  Buffer mended = {.arena = arena_new()};
  while (*text) {
    size_t size = character_size(text);
    if (size)
      buffer_add(&mended, text, size);
    else
      buffer_format(&mended, "\xEF\xBF\xBD");
    text += size ? size : 1;
  }
  value = json_string(buffer_text(&mended));
  arena_free(mended.arena);
  return value;
}

json_t *encode_text_or_null(const char *text) {
  return *text ? encode_text(text) : json_null();
}

json_t *encode_texts(const char *const *texts, size_t count) {
  json_t *array = json_array();
  for (size_t i = 0; i < count; i++)
    json_array_append_new(array, encode_text(texts[i]));
  return array;
}

json_t *encode_seconds(uint64_t micros) {
  return json_real((double)micros / 1e6);
}

json_t *encode_time(int64_t micros) {
  if (!micros)
    return json_null();
  Arena *arena = arena_new();
  json_t *time = json_string(show_time(arena, micros));
  arena_free(arena);
  return time;
}

json_t *encode_line(uint32_t line) {
  return line ? json_integer(line) : json_null();
}

json_t *encode_indexes(const uint32_t *indexes, size_t count) {
  json_t *array = json_array();
  for (size_t i = 0; i < count; i++)
    json_array_append_new(array, json_integer(indexes[i]));
  return array;
}

json_t *encode_change(const WinnowChange *change) {
  json_t *dependences = encode_indexes(change->depends_on, change->depends_on_count);
  json_t *object = json_object();
  json_object_set_new(object, "kind", encode_text(change->kind));
  json_object_set_new(object, "subject", encode_text(change->subject));
  json_object_set_new(object, "detail", encode_text_or_null(change->detail));
  json_object_set_new(object, "file", encode_text_or_null(change->file));
  json_object_set_new(object, "line", encode_line(change->line));
  json_object_set_new(object, "verdict", encode_text(change->verdict));
  json_object_set_new(object, "cause", encode_text_or_null(change->cause));
  json_object_set_new(object, "depends_on", dependences);
  return object;
}

static json_t *encode_decision(const WinnowDecision *decision) {
  json_t *object = json_object();
  json_object_set_new(object, "test", encode_text(decision->test));
  json_object_set_new(object, "suite", encode_text(decision->suite));
  json_object_set_new(object, "run", json_boolean(decision->run));
  json_object_set_new(object, "cause", encode_text(decision->cause));
  json_object_set_new(object, "reason", encode_text(decision->reason));
  json_object_set_new(object, "duration_seconds", encode_seconds(decision->duration_micros));
  json_object_set_new(object, "record_time", encode_time(decision->record_time_micros));
  json_object_set_new(object, "change",
                      decision->change ? encode_change(decision->change) : json_null());
  json_object_set_new(object, "inherited_from", encode_text_or_null(decision->inherited_from));
  json_object_set_new(object, "path", encode_texts(decision->path, decision->path_count));
  return object;
}

json_t *encode_decisions(const WinnowSelection *selection) {
  json_t *array = json_array();
  for (size_t i = 0; i < selection->count; i++)
    json_array_append_new(array, encode_decision(selection->decisions[i]));
  return array;
}

void encode_print(json_t *value) {
  json_dumpf(value, stdout, ENCODE_FLAGS);
  putchar('\n');
  json_decref(value);
}
