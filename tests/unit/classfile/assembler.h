// assembler.h: class files that no compiler would write. The class is named `T`.
#pragma once

#include "base/bytes.h"
#include "classfile/pool.h"

// A counted list of entries in a class file.
typedef struct Section {
  Buffer bytes;
  uint32_t count;
} Section;

typedef struct Assembler {
  Arena *arena;
  uint32_t version; // Major << 16 | minor.
  uint32_t flags, self, super;
  Section pool, fields, methods, attributes;
  Section handlers, code_attributes; // Of `run`.
} Assembler;

#define BYTES(...) ((Bytes){(const uint8_t[]){__VA_ARGS__}, sizeof((const uint8_t[]){__VA_ARGS__})})
#define U2(value) (uint8_t)((uint32_t)(value) >> 8), (uint8_t)(value)
#define U4(value) U2((uint32_t)(value) >> 16), U2(value)

Assembler *assembler_new(Arena *arena, uint32_t major, uint32_t minor);
void section_add(Section *section, Bytes entry);

// Each adds an entry to the pool and returns its index.
uint32_t assemble_constant(Assembler *file, Tag tag, Bytes content);
uint32_t assemble_text(Assembler *file, const char *text);
uint32_t assemble_named(Assembler *file, Tag tag, const char *text); // A class or a string.
// `first` is the index of a member's class, or that of a bootstrap method.
uint32_t assemble_reference(Assembler *file, Tag tag, uint32_t first, const char *name,
                            const char *descriptor);

void assemble_attribute(Assembler *file, Section *to, const char *name, Bytes content);

// Adds a member with the attribute `attribute`, unless that is NULL.
void assemble_member(Assembler *file, uint32_t flags, const char *name, const char *descriptor,
                     const char *attribute, Bytes content);

// Adds the static method `run()V`, with four locals.
void assemble_run(Assembler *file, Bytes instructions);

Bytes assemble(Assembler *file);
