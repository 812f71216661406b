#include "explain/json.h"

#include <protobuf-c/protobuf-c.h>

#include "base/text.h"
#include "encode.h"
#include "explain/words.h"

static const char MICROS[] = "_micros", TIME[] = "time_micros";

static size_t size_of_item(ProtobufCType type) {
  if (type == PROTOBUF_C_TYPE_STRING || type == PROTOBUF_C_TYPE_MESSAGE)
    return sizeof(void *);
  bool is_wide = type == PROTOBUF_C_TYPE_INT64 || type == PROTOBUF_C_TYPE_UINT64 ||
                 type == PROTOBUF_C_TYPE_DOUBLE;
  return is_wide ? sizeof(uint64_t) : sizeof(uint32_t);
}

static json_t *json_of_item(const ProtobufCFieldDescriptor *field, const void *item, Arena *arena) {
  switch (field->type) {
  case PROTOBUF_C_TYPE_STRING:
    return encode_text_or_null(*(char *const *)item);
  case PROTOBUF_C_TYPE_MESSAGE:
    return json_of_message(*(void *const *)item);
  case PROTOBUF_C_TYPE_BOOL:
    return json_boolean(*(const protobuf_c_boolean *)item);
  case PROTOBUF_C_TYPE_DOUBLE:
    return json_real(*(const double *)item);
  case PROTOBUF_C_TYPE_ENUM:
    return json_string(words_of_enum(field->descriptor, *(const int *)item, arena));
  case PROTOBUF_C_TYPE_UINT32:
    return text_ends_with(field->name, "line") ? encode_line(*(const uint32_t *)item)
                                               : json_integer(*(const uint32_t *)item);
  case PROTOBUF_C_TYPE_INT64:
  case PROTOBUF_C_TYPE_UINT64:
    return text_ends_with(field->name, TIME)     ? encode_time(*(const int64_t *)item)
           : text_ends_with(field->name, MICROS) ? encode_seconds(*(const uint64_t *)item)
                                                 : json_integer(*(const int64_t *)item);
  default:
    return json_null(); // No answer that is shown has another type.
  }
}

static json_t *json_of_field(const char *message, const ProtobufCFieldDescriptor *field,
                             Arena *arena) {
  const void *place = message + field->offset;
  if (field->label != PROTOBUF_C_LABEL_REPEATED)
    return json_of_item(field, place, arena);
  json_t *array = json_array();
  const char *items = *(char *const *)place;
  const void *count = message + field->quantifier_offset;
  for (size_t i = 0; i < *(const size_t *)count; i++)
    json_array_append_new(array, json_of_item(field, items + i * size_of_item(field->type), arena));
  return array;
}

static const char *key_of(const char *name, Arena *arena) {
  if (!text_ends_with(name, MICROS))
    return name;
  return text_replace(arena, name, MICROS, text_ends_with(name, TIME) ? "" : "_seconds");
}

json_t *json_of_message(const void *message) {
  if (!message)
    return json_null();
  const ProtobufCMessageDescriptor *type = ((const ProtobufCMessage *)message)->descriptor;
  Arena *arena = arena_new();
  json_t *object = json_object();
  for (unsigned i = 0; i < type->n_fields; i++)
    json_object_set_new(object, key_of(type->fields[i].name, arena),
                        json_of_field(message, &type->fields[i], arena));
  arena_free(arena);
  return object;
}

static int add_piece(const char *piece, size_t size, void *buffer) {
  buffer_add(buffer, piece, size);
  return 0;
}

Bytes json_document(json_t *value, Arena *arena) {
  Buffer document = {.arena = arena};
  json_dump_callback(value, add_piece, &document, ENCODE_FLAGS);
  json_decref(value);
  buffer_format(&document, "\n");
  return buffer_bytes(&document);
}
