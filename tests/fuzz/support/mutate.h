// mutate.h: mutations that keep enough of an input's form for it to get past the first checks.
#pragma once

#include "base/message.h"
#include "support/fuzz.h"

// Changes a few bytes of a class file, mostly of its code, in such a way that the reader still
// accepts it. Returns false, and changes nothing, if it finds no such way.
bool mutate_class(uint8_t *data, size_t size, unsigned *seed);

// Sets, adds or removes one field, at any depth. Texts come mostly from `words`, which may be
// empty, and from elsewhere in the message.
void mutate_message(void *message, TextList words, unsigned *seed, Arena *arena);

// The messages of a stream of frames, up to the first that is not whole.
BytesList frames_split(Bytes stream, Arena *arena);
void frames_add(Buffer *stream, const void *message);

// Mutates a stream of messages of one type, as LLVMFuzzerCustomMutator() does.
size_t mutate_frames(const ProtobufCMessageDescriptor *type, TextList words, uint8_t *data,
                     size_t size, size_t max_size, unsigned seed);
