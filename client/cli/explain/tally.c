#include "explain/tally.h"

#include <stdlib.h>
#include <string.h>

#include "base/table.h"
#include "base/text.h"

typedef Winnow__LineCoverage__Line Line;

static void count(Counter *counter, bool is_covered) {
  counter->covered += is_covered;
  counter->missed += !is_covered;
}

static void count_line(Counters *counters, const Line *line) {
  counters->instructions.covered += line->covered;
  counters->instructions.missed += line->missed;
  count(&counters->lines, line->covered);
}

static void add_counter(Counter *sum, Counter part) {
  sum->covered += part.covered;
  sum->missed += part.missed;
}

void tally_add(Counters *sum, const Counters *part) {
  add_counter(&sum->instructions, part->instructions);
  add_counter(&sum->lines, part->lines);
  add_counter(&sum->methods, part->methods);
  add_counter(&sum->classes, part->classes);
}

Counters tally_method(const Winnow__LineCoverage__Routine *method) {
  Counters counters = {0};
  for (size_t i = 0; i < method->n_lines; i++)
    count_line(&counters, method->lines[i]);
  count(&counters.methods, counters.lines.covered);
  return counters;
}

uint32_t tally_first_line(const Winnow__LineCoverage__Routine *method) {
  uint32_t first = 0;
  for (size_t i = 0; i < method->n_lines; i++)
    first = !first || method->lines[i]->line < first ? method->lines[i]->line : first;
  return first;
}

static int compare_lines(const void *left, const void *right) {
  const Line *a = left, *b = right;
  return (a->line > b->line) - (a->line < b->line);
}

// A line may have code of several methods, as with a lambda, and counts once.
static void merge_lines(TalliedFile *file) {
  Line *lines = file->lines.items;
  size_t kept = 0;
  if (!lines)
    return;
  qsort(lines, file->lines.count, sizeof *lines, compare_lines);
  LIST_EACH (line, file->lines)
    if (kept && lines[kept - 1].line == line->line) {
      lines[kept - 1].covered += line->covered;
      lines[kept - 1].missed += line->missed;
    } else {
      lines[kept++] = *line;
    }
  file->lines.count = kept;
  LIST_EACH (line, file->lines)
    count_line(&file->counters, line);
}

static void add_class(TalliedFile *file, const Winnow__LineCoverage__Class *class, Arena *arena) {
  bool is_covered = false;
  LIST_PUSH(arena, &file->classes, class);
  for (size_t i = 0; i < class->n_methods; i++) {
    Counter method = tally_method(class->methods[i]).methods;
    add_counter(&file->counters.methods, method);
    is_covered |= method.covered;
    for (size_t j = 0; j < class->methods[i]->n_lines; j++)
      LIST_PUSH(arena, &file->lines, *class->methods[i]->lines[j]);
  }
  count(&file->counters.classes, is_covered);
}

Counters tally_class(const Winnow__LineCoverage__Class *class, Arena *arena) {
  TalliedFile alone = {0};
  add_class(&alone, class, arena);
  merge_lines(&alone);
  return alone.counters;
}

static int compare_files(const void *left, const void *right) {
  const TalliedFile *a = left, *b = right;
  int order = strcmp(a->package, b->package);
  return order ? order : strcmp(a->path, b->path);
}

Tally tally_files(const Winnow__LineCoverage *coverage, Arena *arena) {
  Tally tally = {0};
  Table paths = {0};
  for (size_t i = 0; i < coverage->n_classes; i++) {
    const Winnow__LineCoverage__Class *class = coverage->classes[i];
    const char *slash = strrchr(class->name, '/');
    uint32_t number = table_number(arena, &paths, bytes_of_text(class->file));
    if (number >= tally.files.count)
      LIST_PUSH(arena, &tally.files,
                (TalliedFile){class->file,
                              .package = text_slice(arena, class->name,
                                                    slash ? (size_t)(slash - class->name) : 0)});
    add_class(&tally.files.items[number], class, arena);
  }
  LIST_EACH (file, tally.files) {
    merge_lines(file);
    tally_add(&tally.counters, &file->counters);
  }
  if (tally.files.count)
    qsort(tally.files.items, tally.files.count, sizeof(TalliedFile), compare_files);
  return tally;
}
