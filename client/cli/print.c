#include "print.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <time.h>

#include "base/text.h"

const char *show_line(Arena *arena, const char *text) {
  char *line = text_copy(arena, text);
  for (char *next = line; *next; next++)
    if (iscntrl((unsigned char)*next))
      *next = ' ';
  return line;
}

__attribute__((format(printf, 4, 0))) static void
print_to(FILE *stream, Style style, const char *prefix, const char *format, va_list arguments) {
  Arena *arena = arena_new();
  const char *line = show_line(arena, text_vformat(arena, format, arguments));
  (void)fprintf(stream, "%s%s%s%s\n", style ? terminal_style(stream, style) : "", prefix, line,
                style ? terminal_style(stream, STYLE_PLAIN) : "");
  arena_free(arena);
}

void print_line(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  print_to(stdout, STYLE_PLAIN, "", format, arguments);
  va_end(arguments);
}

void print_styled(Style style, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  print_to(stdout, style, "", format, arguments);
  va_end(arguments);
}

void print_note(const char *format, ...) {
  (void)fflush(stdout); // Keeps the order where both streams go to one file.
  va_list arguments;
  va_start(arguments, format);
  print_to(stderr, STYLE_PLAIN, "winnow: ", format, arguments);
  va_end(arguments);
}

const char *show_number(Arena *arena, uint64_t number) {
  const char *groups = "";
  for (; number >= 1000; number /= 1000)
    groups = text_format(arena, ",%03" PRIu64 "%s", number % 1000, groups);
  return text_format(arena, "%" PRIu64 "%s", number, groups);
}

const char *show_count(Arena *arena, uint64_t count, const char *noun) {
  return text_format(arena, "%s %s%s", show_number(arena, count), noun, count == 1 ? "" : "s");
}

const char *show_duration(Arena *arena, uint64_t micros) {
  uint64_t millis = micros / 1000, seconds = (millis + 500) / 1000, minutes = seconds / 60;
  if (micros == 0)
    return "0 s";
  if (millis == 0)
    return "under 1 ms";
  if (millis < 1000)
    return text_format(arena, "%" PRIu64 " ms", millis);
  if (seconds < 10)
    return text_format(arena, "%.1f s", (double)millis / 1000);
  if (minutes < 2)
    return text_format(arena, "%" PRIu64 " s", seconds);
  if (minutes < 60)
    return text_format(arena, "%" PRIu64 " min %" PRIu64 " s", minutes, seconds % 60);
  return text_format(arena, "%" PRIu64 " h %" PRIu64 " min", minutes / 60, minutes % 60);
}

const char *show_time(Arena *arena, int64_t micros) {
  time_t seconds = micros / 1000000;
  struct tm parts;
  char text[64];
  if (!gmtime_r(&seconds, &parts) || !strftime(text, sizeof text, "%FT%TZ", &parts))
    return "an unknown time";
  return text_copy(arena, text);
}

const char *show_place(Arena *arena, const char *file, uint32_t line) {
  return line ? text_format(arena, "%s:%" PRIu32, file, line) : file;
}

const char *show_change(Arena *arena, const WinnowChange *change) {
  const char *name = text_format(arena, "%s %s", change->kind, change->subject);
  if (!*change->file)
    return name;
  return text_format(arena, "%s (%s)", name, show_place(arena, change->file, change->line));
}

const char *show_verdict(Arena *arena, const WinnowChange *change) {
  if (!*change->cause)
    return change->verdict;
  return text_format(arena, "%s: %s", change->verdict, change->cause);
}

const char *show_share(Arena *arena, uint64_t part, uint64_t whole) {
  return text_format(arena, "%.1f%%", whole ? 100.0 * (double)part / (double)whole : 0);
}
