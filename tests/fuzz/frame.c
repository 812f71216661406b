// Frames, through to the decoded Request, which is not acted on. An input is what a client sends.
#include "server/wire/frame.h"
#include "protocol.pb-c.h"
#include "support/mutate.h"

// Longer inputs only repeat what shorter ones do, more slowly.
enum { MOST_PIECES = 31, LONGEST_INPUT = 2048 };

// Gives every field of every message below it one value.
static void fill(ProtobufCMessage *message, const ProtobufCFieldDescriptor *field, Arena *arena) {
  char *value = (char *)message + field->offset;
  void *quantifier = (char *)message + field->quantifier_offset;
  if (field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF)
    *(uint32_t *)quantifier = field->id;
  if (field->label == PROTOBUF_C_LABEL_REPEATED) {
    *(size_t *)quantifier = 1;
    value = *(char **)value = arena_alloc(arena, 1, sizeof(ProtobufCBinaryData));
  }
  if (field->type == PROTOBUF_C_TYPE_MESSAGE) {
    ProtobufCMessage *inner = *(void **)value = message_new(arena, field->descriptor);
    for (size_t i = 0; i < inner->descriptor->n_fields; i++)
      fill(inner, &inner->descriptor->fields[i], arena);
  } else if (field->type == PROTOBUF_C_TYPE_STRING) {
    *(const char **)value = field->name;
  } else if (field->type == PROTOBUF_C_TYPE_BYTES) {
    *(ProtobufCBinaryData *)value = field_of_bytes(arena, bytes_of_text(field->name));
  } else {
    *(uint32_t *)value = 1;
  }
}

// A greeting and then a request, for each kind that the schema has.
void fuzz_set_up(Arena *arena) {
  const ProtobufCMessageDescriptor *type = &winnow__request__descriptor;
  ProtobufCMessage *hello = message_new(arena, type);
  fill(hello, protobuf_c_message_descriptor_get_field_by_name(type, "hello"), arena);
  for (size_t i = 0; i < type->n_fields; i++) {
    ProtobufCMessage *request = message_new(arena, type);
    fill(request, &type->fields[i], arena);
    Buffer stream = {.arena = arena};
    frames_add(&stream, hello);
    frames_add(&stream, request);
    fuzz_seed(buffer_bytes(&stream));
  }
}

// The daemon takes the body that the case names without a check, and copies parts of it.
static void decode(Bytes message, Arena *arena) {
  const Winnow__Request *request = message_unpack(arena, &winnow__request__descriptor, message);
  if (!request)
    return;
  FUZZ_REQUIRE(request->body_case == WINNOW__REQUEST__BODY__NOT_SET || request->hello);
  FUZZ_REQUIRE(protobuf_c_message_check(&request->base));
  const Winnow__Request *copy = message_copy(arena, request);
  FUZZ_REQUIRE(copy && bytes_equal(message_pack(arena, copy), message_pack(arena, request)));
}

// However the bytes arrive, the same frames come out.
static void read_in_pieces(Bytes input, size_t piece, BytesList expected) {
  FrameReader reader = {0};
  FrameState state = FRAME_PARTIAL;
  size_t count = 0;
  for (size_t at = 0; at < input.size && state != FRAME_BAD; at += piece) {
    size_t left = input.size - at;
    frame_reader_add(&reader, (Bytes){input.data + at, left < piece ? left : piece});
    Bytes message;
    Error err = {0};
    while ((state = frame_reader_next(&reader, &message, &err)) == FRAME_WHOLE)
      FUZZ_REQUIRE(count < expected.count && bytes_equal(message, expected.items[count++]));
    FUZZ_REQUIRE(state != FRAME_BAD || *err.message);
  }
  FUZZ_REQUIRE(count == expected.count);
  frame_reader_clear(&reader);
}

void fuzz_one(Bytes input, Arena *arena) {
  BytesList messages = frames_split(input, arena);
  read_in_pieces(input, 1 + input.size / (2 + input.size % MOST_PIECES), messages);
  LIST_EACH (message, messages)
    decode(*message, arena);
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
  if (max_size > LONGEST_INPUT)
    max_size = size > LONGEST_INPUT ? size : LONGEST_INPUT;
  if (fuzz_random(&seed, 3))
    return LLVMFuzzerMutate(data, size, size && fuzz_random(&seed, 2) ? size : max_size);
  return mutate_frames(&winnow__request__descriptor, (TextList){0}, data, size, max_size, seed);
}
