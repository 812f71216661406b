#include <string.h>

#include "base/text.h"
#include "server/wire/frame.h"
#include "support/mutate.h"

enum { GROWTH = 16, SMALL_NUMBER = 32 };

typedef struct Mutation {
  LIST(ProtobufCMessage *) messages;
  TextList words, texts;
  unsigned *seed;
  Arena *arena;
} Mutation;

// One field of one message.
typedef struct Slot {
  const ProtobufCFieldDescriptor *field;
  char *value;      // For a repeated field, a pointer to the array.
  void *quantifier; // Its count, or the case of its oneof.
} Slot;

static size_t pick(const Mutation *mutation, size_t bound) {
  return fuzz_random(mutation->seed, bound);
}

static Slot slot_of(ProtobufCMessage *message, size_t index) {
  const ProtobufCFieldDescriptor *field = &message->descriptor->fields[index];
  return (Slot){field, (char *)message + field->offset, (char *)message + field->quantifier_offset};
}

static bool is_repeated(Slot slot) {
  return slot.field->label == PROTOBUF_C_LABEL_REPEATED;
}

static bool is_other_case(Slot slot) {
  return slot.field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF &&
         *(uint32_t *)slot.quantifier != slot.field->id;
}

static size_t value_size(ProtobufCType type) {
  switch (type) {
  case PROTOBUF_C_TYPE_BYTES:
    return sizeof(ProtobufCBinaryData);
  case PROTOBUF_C_TYPE_STRING:
  case PROTOBUF_C_TYPE_MESSAGE:
    return sizeof(void *);
  case PROTOBUF_C_TYPE_INT64:
  case PROTOBUF_C_TYPE_SINT64:
  case PROTOBUF_C_TYPE_UINT64:
  case PROTOBUF_C_TYPE_FIXED64:
  case PROTOBUF_C_TYPE_SFIXED64:
  case PROTOBUF_C_TYPE_DOUBLE:
    return sizeof(uint64_t);
  default:
    return sizeof(uint32_t);
  }
}

static void survey(Mutation *mutation, ProtobufCMessage *message) {
  LIST_PUSH(mutation->arena, &mutation->messages, message);
  for (size_t i = 0; i < message->descriptor->n_fields; i++) {
    Slot slot = slot_of(message, i);
    bool is_text = slot.field->type == PROTOBUF_C_TYPE_STRING;
    if (is_other_case(slot) || (!is_text && slot.field->type != PROTOBUF_C_TYPE_MESSAGE))
      continue;
    void **values = is_repeated(slot) ? *(void ***)slot.value : (void **)slot.value;
    size_t count = is_repeated(slot) ? *(size_t *)slot.quantifier : *values != NULL;
    for (size_t j = 0; j < count; j++)
      if (!is_text)
        survey(mutation, values[j]);
      else if (*(const char *)values[j])
        LIST_PUSH(mutation->arena, &mutation->texts, values[j]);
  }
}

// A terminator follows the result.
static Bytes mutate_bytes(const Mutation *mutation, Bytes old) {
  uint8_t *data = arena_alloc(mutation->arena, old.size + GROWTH + 1, 1);
  if (old.size)
    memcpy(data, old.data, old.size);
  size_t size = pick(mutation, 8) ? LLVMFuzzerMutate(data, old.size, old.size + GROWTH) : 0;
  data[size] = 0;
  return (Bytes){data, size};
}

static const char *mutate_text(const Mutation *mutation, const char *old) {
  const TextList *known = pick(mutation, 2) ? &mutation->words : &mutation->texts;
  if (known->count && pick(mutation, 4))
    return known->items[pick(mutation, known->count)];
  return (const char *)mutate_bytes(mutation, bytes_of_text(old ? old : "")).data;
}

static uint64_t mutate_number(const Mutation *mutation, uint64_t old) {
  switch (pick(mutation, 6)) {
  case 0:
    return (UINT64_C(1) << pick(mutation, 64)) - pick(mutation, 2);
  case 1:
  case 2:
    return old + pick(mutation, 7) - 3;
  default:
    return pick(mutation, pick(mutation, 2) ? SMALL_NUMBER : SMALL_NUMBER / 4);
  }
}

static void mutate_value(const Mutation *mutation, const ProtobufCFieldDescriptor *field,
                         void *value) {
  if (field->type == PROTOBUF_C_TYPE_MESSAGE) {
    *(void **)value = message_new(mutation->arena, field->descriptor);
  } else if (field->type == PROTOBUF_C_TYPE_STRING) {
    *(const char **)value = mutate_text(mutation, *(const char **)value);
  } else if (field->type == PROTOBUF_C_TYPE_BYTES) {
    ProtobufCBinaryData *data = value;
    *data = field_of_bytes(mutation->arena, mutate_bytes(mutation, bytes_of_field(*data)));
  } else if (value_size(field->type) == sizeof(uint64_t)) {
    *(uint64_t *)value = mutate_number(mutation, *(uint64_t *)value);
  } else {
    *(uint32_t *)value = (uint32_t)mutate_number(mutation, *(uint32_t *)value);
  }
}

static void mutate_array(const Mutation *mutation, Slot slot) {
  size_t *count = slot.quantifier, size = value_size(slot.field->type);
  char *items = arena_alloc(mutation->arena, *count + 1, size), *end = items + *count * size;
  if (*count)
    memcpy(items, *(void **)slot.value, *count * size);
  *(void **)slot.value = items;
  size_t way = *count ? pick(mutation, 5) : 0;
  char *item = *count ? items + pick(mutation, *count) * size : end;
  if (way == 0)
    mutate_value(mutation, slot.field, end);
  else if (way == 1)
    memcpy(end, item, size);
  else if (way == 2)
    memmove(item, end - size, size);
  else
    mutate_value(mutation, slot.field, item);
  *count = *count + (way <= 1) - (way == 2);
}

void mutate_message(void *message, TextList words, unsigned *seed, Arena *arena) {
  Mutation mutation = {.words = words, .seed = seed, .arena = arena};
  survey(&mutation, message);
  ProtobufCMessage *chosen = mutation.messages.items[pick(&mutation, mutation.messages.count)];
  if (!chosen->descriptor->n_fields)
    return;
  Slot slot = slot_of(chosen, pick(&mutation, chosen->descriptor->n_fields));
  if (is_other_case(slot)) {
    *(uint32_t *)slot.quantifier = slot.field->id;
    memset(slot.value, 0, value_size(slot.field->type));
  }
  if (is_repeated(slot))
    mutate_array(&mutation, slot);
  else if (slot.field->type == PROTOBUF_C_TYPE_MESSAGE && *(void **)slot.value)
    *(void **)slot.value = NULL;
  else
    mutate_value(&mutation, slot.field, slot.value);
}

BytesList frames_split(Bytes stream, Arena *arena) {
  FrameReader reader = {0};
  BytesList messages = {0};
  Bytes message;
  Error err;
  frame_reader_add(&reader, stream);
  while (frame_reader_next(&reader, &message, &err) == FRAME_WHOLE)
    LIST_PUSH(arena, &messages, bytes_copy(arena, message.data, message.size));
  frame_reader_clear(&reader);
  return messages;
}

void frames_add(Buffer *stream, const void *message) {
  Bytes frame;
  Error err;
  FUZZ_SUCCEED(frame_pack(stream->arena, message, &frame, &err), &err);
  buffer_add(stream, frame.data, frame.size);
}

size_t mutate_frames(const ProtobufCMessageDescriptor *type, TextList words, uint8_t *data,
                     size_t size, size_t max_size, unsigned seed) {
  Arena *arena = arena_new();
  BytesList packed = frames_split((Bytes){data, size}, arena);
  if (!packed.count)
    LIST_PUSH(arena, &packed, (Bytes){0});
  size_t chosen = fuzz_random(&seed, packed.count);
  Buffer stream = {.arena = arena};
  for (size_t i = 0; i < packed.count; i++) {
    void *message = message_unpack(arena, type, packed.items[i]);
    message = message ? message : message_new(arena, type);
    if (i == chosen && !fuzz_random(&seed, 32))
      frames_add(&stream, message); // The mutant then follows its original.
    for (size_t left = i == chosen ? 1 + fuzz_random(&seed, 3) : 0; left; left--)
      mutate_message(message, words, &seed, arena);
    frames_add(&stream, message);
  }
  if (stream.data && stream.size <= max_size) {
    memcpy(data, stream.data, stream.size);
    size = stream.size;
  }
  arena_free(arena);
  return size;
}
