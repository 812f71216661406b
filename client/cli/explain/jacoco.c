#include "explain/jacoco.h"

#include <inttypes.h>

#include "base/file.h"
#include "base/text.h"
#include "encode.h"
#include "print.h"

static const char *attribute(const char *text, Arena *arena) {
  static const char *const entities[][2] = {
      {"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}};
  json_t *valid = encode_text(text); // As UTF-8.
  text = show_line(arena, json_string_value(valid));
  json_decref(valid);
  for (size_t i = 0; i < COUNT_OF(entities); i++)
    text = text_replace(arena, text, entities[i][0], entities[i][1]);
  return text;
}

static void add_counter(Buffer *out, const char *type, Counter counter) {
  if (counter.covered || counter.missed)
    buffer_format(out, "<counter type=\"%s\" missed=\"%" PRIu64 "\" covered=\"%" PRIu64 "\"/>",
                  type, counter.missed, counter.covered);
}

static void close_with_counters(Buffer *out, const char *element, Counters counters) {
  add_counter(out, "INSTRUCTION", counters.instructions);
  add_counter(out, "LINE", counters.lines);
  add_counter(out, "METHOD", counters.methods);
  add_counter(out, "CLASS", counters.classes);
  buffer_format(out, "</%s>\n", element);
}

static void add_class(Buffer *out, const Winnow__LineCoverage__Class *class) {
  Arena *arena = out->arena;
  buffer_format(out, "<class name=\"%s\" sourcefilename=\"%s\">\n", attribute(class->name, arena),
                attribute(path_name(class->file), arena));
  for (size_t i = 0; i < class->n_methods; i++) {
    const Winnow__LineCoverage__Routine *method = class->methods[i];
    buffer_format(out, "<method name=\"%s\" desc=\"%s\" line=\"%" PRIu32 "\">",
                  attribute(method->name, arena), attribute(method->descriptor, arena),
                  tally_first_line(method));
    close_with_counters(out, "method", tally_method(method));
  }
  close_with_counters(out, "class", tally_class(class, arena));
}

static void add_source_file(Buffer *out, const TalliedFile *file) {
  buffer_format(out, "<sourcefile name=\"%s\">\n", attribute(path_name(file->path), out->arena));
  LIST_EACH (line, file->lines)
    buffer_format(
        out, "<line nr=\"%" PRIu32 "\" mi=\"%" PRIu32 "\" ci=\"%" PRIu32 "\" mb=\"0\" cb=\"0\"/>\n",
        line->line, line->missed, line->covered);
  close_with_counters(out, "sourcefile", file->counters);
}

static void add_package(Buffer *out, const TalliedFile *files, size_t count) {
  Counters counters = {0};
  buffer_format(out, "<package name=\"%s\">\n", attribute(files->package, out->arena));
  for (size_t i = 0; i < count; i++)
    LIST_EACH (class, files[i].classes)
      add_class(out, *class);
  for (size_t i = 0; i < count; i++) {
    add_source_file(out, &files[i]);
    tally_add(&counters, &files[i].counters);
  }
  close_with_counters(out, "package", counters);
}

Bytes jacoco_report(const char *name, const Tally *tally, Arena *arena) {
  Buffer out = {.arena = arena};
  buffer_format(&out,
                "<?xml version=\"1.0\" encoding=\"UTF-8\" standalone=\"yes\"?>\n"
                "<!DOCTYPE report PUBLIC \"-//JACOCO//DTD Report 1.1//EN\" \"report.dtd\">\n"
                "<report name=\"%s\">\n",
                attribute(name, arena));
  const TalliedFile *files = tally->files.items;
  for (size_t start = 0, end = 0; start < tally->files.count; start = end) {
    while (end < tally->files.count && text_equal(files[end].package, files[start].package))
      end++;
    add_package(&out, &files[start], end - start);
  }
  close_with_counters(&out, "report", tally->counters);
  return buffer_bytes(&out);
}
