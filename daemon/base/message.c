#include "base/message.h"

#include "base/list.h"

// Two bytes can stand for a whole struct, and a field that recurs is merged in quadratic space.
enum { MEMORY_BASE = 1 << 20, MEMORY_PER_BYTE = 256, MEMORY_LIMIT = 1 << 30 };
enum { SMALL_MESSAGE_SIZE = 2 << 10 };

void *message_new(Arena *arena, const ProtobufCMessageDescriptor *type) {
  void *message = arena_alloc(arena, 1, type->sizeof_message);
  protobuf_c_message_init(type, message);
  return message;
}

Bytes message_pack(Arena *arena, const void *message) {
  uint8_t *data = arena_alloc(arena, protobuf_c_message_get_packed_size(message), 1);
  return (Bytes){data, protobuf_c_message_pack(message, data)};
}

typedef struct Allowance {
  Arena *arena;
  size_t left;
} Allowance;

static void *allocate(void *context, size_t size) {
  Allowance *allowance = context;
  if (size > allowance->left)
    return NULL;
  allowance->left -= size;
  return arena_alloc(allowance->arena, 1, size);
}

static void keep(void *context, void *memory) {
  (void)context, (void)memory;
}

static void *unpack(Allowance allowance, const ProtobufCMessageDescriptor *type, Bytes packed) {
  ProtobufCAllocator allocator = {allocate, keep, &allowance};
  return protobuf_c_message_unpack(type, &allocator, packed.size, packed.data);
}

static bool is_well_numbered(const ProtobufCMessage *message);

static bool holds_well_numbered(const char *message, const ProtobufCFieldDescriptor *field) {
  const void *quantifier = message + field->quantifier_offset;
  if (field->flags & PROTOBUF_C_FIELD_FLAG_ONEOF && *(const uint32_t *)quantifier != field->id)
    return true;
  void *const *value = (void *const *)(message + field->offset);
  if (field->label != PROTOBUF_C_LABEL_REPEATED)
    return !*value || is_well_numbered(*value);
  void *const *items = *value;
  for (size_t i = 0; i < *(const size_t *)quantifier; i++)
    if (!is_well_numbered(items[i]))
      return false;
  return true;
}

// protobuf-c accepts the illegal field number 0 if it is padded, but not as it packs it again. So
// such a message could be neither copied nor read back from the store.
static bool is_well_numbered(const ProtobufCMessage *message) {
  for (size_t i = 0; i < message->n_unknown_fields; i++)
    if (!message->unknown_fields[i].tag)
      return false;
  const ProtobufCMessageDescriptor *type = message->descriptor;
  for (size_t i = 0; i < type->n_fields; i++)
    if (type->fields[i].type == PROTOBUF_C_TYPE_MESSAGE &&
        !holds_well_numbered((const char *)message, &type->fields[i]))
      return false;
  return true;
}

void *message_unpack(Arena *arena, const ProtobufCMessageDescriptor *type, Bytes packed) {
  size_t allowed = packed.size < (MEMORY_LIMIT - MEMORY_BASE) / MEMORY_PER_BYTE
                       ? MEMORY_BASE + packed.size * MEMORY_PER_BYTE
                       : MEMORY_LIMIT;
  void *message = unpack((Allowance){arena, allowed}, type, packed);
  return message && is_well_numbered(message) ? message : NULL;
}

void *message_copy(Arena *arena, const void *message) {
  uint8_t small[SMALL_MESSAGE_SIZE];
  size_t size = protobuf_c_message_get_packed_size(message);
  Arena *scratch = size > sizeof small ? arena_new() : NULL;
  uint8_t *data = scratch ? arena_alloc(scratch, size, 1) : small;
  const ProtobufCMessageDescriptor *type = ((const ProtobufCMessage *)message)->descriptor;
  void *copy = unpack((Allowance){arena, SIZE_MAX}, type,
                      (Bytes){data, protobuf_c_message_pack(message, data)});
  arena_free(scratch);
  return copy;
}

static bool take_varint(Bytes *rest, uint64_t *out) {
  *out = 0;
  for (unsigned shift = 0; shift < 64 && rest->size; shift += 7) {
    uint8_t next = *rest->data++;
    rest->size--;
    *out |= (uint64_t)(next & 0x7f) << shift;
    if (next < 0x80)
      return true;
  }
  return false;
}

bool message_next_field(Bytes *rest, PackedField *out) {
  Bytes left = *rest;
  uint64_t tag, size = 0, value;
  if (!take_varint(&left, &tag))
    return false;
  unsigned type = tag & 7;
  bool has_content = type == PROTOBUF_C_WIRE_TYPE_LENGTH_PREFIXED;
  if (type == PROTOBUF_C_WIRE_TYPE_64BIT || type == PROTOBUF_C_WIRE_TYPE_32BIT)
    size = type == PROTOBUF_C_WIRE_TYPE_64BIT ? 8 : 4;
  else if ((!has_content && type != PROTOBUF_C_WIRE_TYPE_VARINT) ||
           !take_varint(&left, has_content ? &size : &value))
    return false;
  if (size > left.size)
    return false;
  *out = (PackedField){(uint32_t)(tag >> 3),
                       {rest->data, rest->size - left.size + size},
                       {left.data, has_content ? size : 0}};
  *rest = (Bytes){left.data + size, left.size - size};
  return true;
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
