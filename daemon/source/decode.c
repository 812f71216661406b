#include "source/decode.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

enum { ESCAPE_DIGITS = 4, END_OF_FILE_MARK = 0x1a };

typedef struct Writer {
  uint8_t *data;
  uint32_t size;
} Writer;

static void write_character(Writer *out, uint32_t code) {
  static const uint8_t leads[] = {0x00, 0xc0, 0xe0, 0xf0};
  int trailing = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  out->data[out->size++] = (uint8_t)(leads[trailing] | code >> (6 * trailing));
  while (trailing--)
    out->data[out->size++] = (uint8_t)(0x80 | ((code >> (6 * trailing)) & 0x3f));
}

// Writes a UTF-16 unit, joining a low surrogate to the high one before it.
static void write_unit(Writer *out, uint32_t unit) {
  const uint8_t *last = out->size >= 3 ? out->data + out->size - 3 : NULL;
  if ((unit & 0xfc00) == 0xdc00 && last && last[0] == 0xed && (last[1] & 0xf0) == 0xa0) {
    uint32_t high = (last[1] & 0x0fU) << 6 | (last[2] & 0x3fU);
    unit = 0x10000 + (high << 10 | (unit & 0x3ff));
    out->size -= 3;
  }
  write_character(out, unit);
}

static bool is_utf8(Bytes raw) {
  for (size_t i = 0; i < raw.size;) {
    uint8_t lead = raw.data[i++];
    if (lead < 0x80)
      continue;
    if (lead < 0xc2 || lead > 0xf4)
      return false;
    for (int trailing = 1 + (lead >= 0xe0) + (lead >= 0xf0); trailing; trailing--)
      if (i == raw.size || (raw.data[i++] & 0xc0) != 0x80)
        return false;
  }
  return true;
}

static Bytes from_utf16(Bytes raw, bool big_endian, Arena *arena) {
  Writer out = {arena_alloc(arena, raw.size / 2, 3), 0};
  for (size_t i = 0; i + 1 < raw.size; i += 2)
    write_unit(&out, (uint32_t)raw.data[i + !big_endian] << 8 | raw.data[i + big_endian]);
  return (Bytes){out.data, out.size};
}

static Bytes from_windows_1252(Bytes raw, Arena *arena) {
  static const uint16_t from_0x80[] = {
      0x20ac, 0x0081, 0x201a, 0x0192, 0x201e, 0x2026, 0x2020, 0x2021, 0x02c6, 0x2030, 0x0160,
      0x2039, 0x0152, 0x008d, 0x017d, 0x008f, 0x0090, 0x2018, 0x2019, 0x201c, 0x201d, 0x2022,
      0x2013, 0x2014, 0x02dc, 0x2122, 0x0161, 0x203a, 0x0153, 0x009d, 0x017e, 0x0178};
  Writer out = {arena_alloc(arena, raw.size, 3), 0};
  for (size_t i = 0; i < raw.size; i++) {
    uint8_t byte = raw.data[i];
    write_character(&out, byte >= 0x80 && byte < 0xa0 ? from_0x80[byte - 0x80] : byte);
  }
  return (Bytes){out.data, out.size};
}

static bool starts_with(Bytes raw, const char *mark) {
  return raw.size >= strlen(mark) && memcmp(raw.data, mark, strlen(mark)) == 0;
}

// Java starts with an ASCII character, so a zero byte there betrays UTF-16 that has no mark.
static Bytes to_utf8(Bytes raw, Arena *arena) {
  if (starts_with(raw, "\xfe\xff") || (raw.size >= 2 && !raw.data[0] && raw.data[1]))
    return from_utf16(raw, true, arena);
  if (starts_with(raw, "\xff\xfe") || (raw.size >= 2 && raw.data[0] && !raw.data[1]))
    return from_utf16(raw, false, arena);
  return starts_with(raw, "\xef\xbb\xbf") || is_utf8(raw) ? raw : from_windows_1252(raw, arena);
}

// Returns the length of the Unicode escape at the backslash `at`, or zero if there is none.
static size_t read_escape(Bytes text, size_t at, uint32_t *unit) {
  size_t end = at + 1;
  while (end < text.size && text.data[end] == 'u')
    end++;
  if (end == at + 1 || text.size - end < ESCAPE_DIGITS)
    return 0;
  char digits[ESCAPE_DIGITS + 1] = {0};
  for (size_t i = 0; i < ESCAPE_DIGITS; i++) {
    if (!isxdigit(text.data[end + i]))
      return 0;
    digits[i] = (char)text.data[end + i];
  }
  *unit = (uint32_t)strtoul(digits, NULL, 16);
  return end + ESCAPE_DIGITS - at;
}

// Writes what the backslash `at` starts, and returns the length of that.
static size_t translate_backslash(Bytes text, size_t at, Writer *out, IdList *escaped_breaks,
                                  Arena *arena) {
  uint32_t unit = '\\';
  size_t length = read_escape(text, at, &unit);
  if (unit == '\n' || unit == '\r') {
    LIST_PUSH(arena, escaped_breaks, out->size);
    unit = '\n';
  }
  write_unit(out, unit);
  if (length)
    return length;
  if (at + 1 == text.size || text.data[at + 1] != '\\')
    return 1;
  write_unit(out, '\\'); // The second of a pair starts no escape.
  return 2;
}

SourceText source_decode(Bytes raw, Arena *arena) {
  Arena *scratch = arena_new();
  Bytes text = to_utf8(raw, scratch);
  SourceText result = {0};
  Writer out = {arena_alloc(arena, text.size + 1, 1), 0};
  for (size_t i = starts_with(text, "\xef\xbb\xbf") ? 3 : 0; i < text.size;) {
    uint8_t byte = text.data[i];
    if (byte == '\\') {
      i += translate_backslash(text, i, &out, &result.escaped_breaks, arena);
      continue;
    }
    out.data[out.size++] = byte == '\r' ? '\n' : byte;
    i += byte == '\r' && i + 1 < text.size && text.data[i + 1] == '\n' ? 2 : 1;
  }
  if (out.size && out.data[out.size - 1] == END_OF_FILE_MARK)
    out.size--;
  out.data[out.size] = 0;
  arena_free(scratch);
  result.data = (const char *)out.data;
  result.size = out.size;
  return result;
}

const char *source_as_written(Bytes raw, Arena *arena) {
  Bytes text = to_utf8(raw, arena);
  char *written = arena_alloc(arena, text.size + 1, 1), *next = written;
  for (size_t i = starts_with(text, "\xef\xbb\xbf") ? 3 : 0; i < text.size; i++)
    *next++ = (char)(text.data[i] ? text.data[i] : ' ');
  return written;
}

uint32_t source_true_line(const SourceText *text, uint32_t offset, uint32_t breaks) {
  size_t low = 0, high = text->escaped_breaks.count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (text->escaped_breaks.items[middle] < offset)
      low = middle + 1;
    else
      high = middle;
  }
  return breaks + 1 - (uint32_t)low;
}

uint32_t source_line_at(const SourceText *text, uint32_t offset) {
  uint32_t breaks = 0;
  for (uint32_t i = 0; i < offset; i++)
    breaks += text->data[i] == '\n';
  return source_true_line(text, offset, breaks);
}
