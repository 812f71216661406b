// classfile.h: reads class files of Java 1.1 to 25. Every read is bounds-checked.
#pragma once

#include "base/error.h"
#include "model/class.h"

// The class refers to `bytes`, which must live as long as `arena`. Code is checked only when it is
// decoded. The error gives the cause; the caller adds the file. Later calls on the class
// allocate in `arena`, so it is used by one thread at a time.
bool classfile_read(Bytes bytes, Arena *arena, const Class **out, Error *err);

// Decodes and so checks every method, and checks the constants that none of them uses.
bool classfile_check_code(const Class *class, Error *err);

// Whether the constant pool has `text` as a whole entry: a quick way to rule a class out.
bool classfile_has_text(const Class *class, const char *text);

// Whether the classes' own annotations differ in the content of kotlin.Metadata and nothing else.
// That restates every member, and only Kotlin's reflection reads it.
bool classfile_only_metadata_differs(const Class *old, const Class *new);

// Whether `text` may be a part of some entry.
bool classfile_has_fragment(const Class *class, const char *text);
