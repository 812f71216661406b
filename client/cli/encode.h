// encode.h: answers as JSON. Each function returns a new reference.
#pragma once

#include <jansson.h>
#include <winnow/answers.h>

enum { ENCODE_FLAGS = JSON_INDENT(2) | JSON_REAL_PRECISION(15) };

// Bytes that are not UTF-8 become U+FFFD.
json_t *encode_text(const char *text);
json_t *encode_text_or_null(const char *text); // Null if it is empty.
json_t *encode_texts(const char *const *texts, size_t count);
json_t *encode_seconds(uint64_t micros);
json_t *encode_time(int64_t micros); // Null if it is zero.
json_t *encode_line(uint32_t line);  // Null if it is zero.
json_t *encode_indexes(const uint32_t *indexes, size_t count);
json_t *encode_change(const WinnowChange *change);
json_t *encode_changes(const WinnowChanges *changes);
json_t *encode_decisions(const WinnowSelection *selection);

// Prints the value on standard output, and releases it.
void encode_print(json_t *value);
