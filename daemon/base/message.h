// message.h: protobuf messages in arenas.
#pragma once

#include <protobuf-c/protobuf-c.h>

#include "base/bytes.h"

// Returns a message with every field at its default.
void *message_new(Arena *arena, const ProtobufCMessageDescriptor *type);
#define MESSAGE_NEW(arena, type) message_new(arena, &winnow__##type##__descriptor)

Bytes message_pack(Arena *arena, const void *message);

// NULL if the message is malformed, or would take more memory than docs/limits.md allows.
void *message_unpack(Arena *arena, const ProtobufCMessageDescriptor *type, Bytes packed);

void *message_copy(Arena *arena, const void *message);

// One field of a packed message, for those who want few of very many.
typedef struct PackedField {
  uint32_t number;
  Bytes whole;   // With its tag. Such pieces can be joined to a message.
  Bytes content; // Of a text, bytes or a message; else empty.
} PackedField;

// Takes the first field off `rest`. False at the end, and if it is malformed: then some is left.
bool message_next_field(Bytes *rest, PackedField *out);

// Appends to a repeated field that only this macro has filled.
#define MESSAGE_PUSH(arena, message, field, ...)                                                   \
  do {                                                                                             \
    (message)->field = message_grow(arena, (void *)(message)->field, (message)->n_##field,         \
                                    sizeof(__typeof__(*(message)->field)));                        \
    (message)->field[(message)->n_##field] = (__VA_ARGS__);                                        \
    (message)->n_##field++;                                                                        \
  } while (0)
void *message_grow(Arena *arena, void *items, size_t count, size_t item_size);

Bytes bytes_of_field(ProtobufCBinaryData field);
ProtobufCBinaryData field_of_bytes(Arena *arena, Bytes bytes); // Copies.
