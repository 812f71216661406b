#include "base/message.h"

#include "base/list.h"

void *message_new(Arena *arena, const ProtobufCMessageDescriptor *type) {
  void *message = arena_alloc(arena, 1, type->sizeof_message);
  protobuf_c_message_init(type, message);
  return message;
}

Bytes message_pack(Arena *arena, const void *message) {
  uint8_t *data = arena_alloc(arena, protobuf_c_message_get_packed_size(message), 1);
  return (Bytes){data, protobuf_c_message_pack(message, data)};
}

static void *allocate(void *arena, size_t size) {
  return arena_alloc(arena, 1, size);
}

static void keep(void *arena, void *memory) {
  (void)arena, (void)memory;
}

void *message_unpack(Arena *arena, const ProtobufCMessageDescriptor *type, Bytes packed) {
  ProtobufCAllocator allocator = {allocate, keep, arena};
  return protobuf_c_message_unpack(type, &allocator, packed.size, packed.data);
}

void *message_copy(Arena *arena, const void *message) {
  Arena *scratch = arena_new();
  const ProtobufCMessageDescriptor *type = ((const ProtobufCMessage *)message)->descriptor;
  void *copy = message_unpack(arena, type, message_pack(scratch, message));
  arena_free(scratch);
  return copy;
}

void *message_grow(Arena *arena, void *items, size_t count, size_t item_size) {
  // list_grow() gives 4 places and then doubles, so the count tells when they are all taken.
  bool full = count == 0 || (count >= 4 && (count & (count - 1)) == 0);
  size_t capacity = full ? count : count + 1;
  return list_grow(arena, items, count, &capacity, item_size);
}

Bytes bytes_of_field(ProtobufCBinaryData field) {
  return (Bytes){field.data, field.len};
}

ProtobufCBinaryData field_of_bytes(Arena *arena, Bytes bytes) {
  return (ProtobufCBinaryData){bytes.size, arena_copy(arena, bytes.data, bytes.size)};
}
