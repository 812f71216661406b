#include <math.h>
#include <string.h>

#include "base/text.h"
#include "print.h"
#include "replay/report.h"

enum { FIRST_WIDTH = 10, CELL_GAP = 2, GROUP_GAP = 2, LEAST_WIDTH = 4 };

typedef struct Column {
  Measure measure;
  Way way;
  int width; // With the gap before it.
} Column;

typedef struct Sheet {
  const Figures *figures;
  LIST(Column) columns;
  Buffer text;
  Arena *arena;
} Sheet;

static void widen(int *width, const char *cell) {
  if ((int)strlen(cell) > *width)
    *width = (int)strlen(cell);
}

static const char *show_ratio(const Sheet *sheet, const Column *column) {
  double ratio = figures_ratio(sheet->figures, column->measure, WAY_SELECTED, column->way);
  if (column->way == WAY_SELECTED)
    return "";
  return isnan(ratio) ? "-" : text_format(sheet->arena, "%.2f", ratio);
}

static void lay_out(Sheet *sheet) {
  const Figures *figures = sheet->figures;
  for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
    for (Way way = 0; way < WAY_COUNT; way++) {
      if (!figures_has(figures, measure, way))
        continue;
      Column column = {measure, way, LEAST_WIDTH};
      widen(&column.width, way_names[way].label);
      widen(&column.width, show_ratio(sheet, &column));
      widen(&column.width,
            figures_show(measure, figures->total.values[measure][way], sheet->arena));
      LIST_EACH (row, figures->rows)
        widen(&column.width, figures_show(measure, row->values[measure][way], sheet->arena));
      column.width += CELL_GAP + (way == WAY_FULL ? GROUP_GAP : 0);
      LIST_PUSH(sheet->arena, &sheet->columns, column);
    }
}

static void end_line(Sheet *sheet) {
  while (sheet->text.size && sheet->text.data[sheet->text.size - 1] == ' ')
    sheet->text.size--;
  buffer_format(&sheet->text, "\n");
}

static void add_headings(Sheet *sheet) {
  int edge = FIRST_WIDTH;
  LIST_EACH (column, sheet->columns) {
    if (column->way == WAY_FULL)
      buffer_format(&sheet->text, "%*s%s", edge + CELL_GAP + GROUP_GAP - (int)sheet->text.size, "",
                    measure_names[column->measure].label);
    edge += column->width;
  }
  buffer_format(&sheet->text, "\n%-*s", FIRST_WIDTH, "commit");
  LIST_EACH (column, sheet->columns)
    buffer_format(&sheet->text, "%*s", column->width, way_names[column->way].label);
  buffer_format(&sheet->text, "    failed  misses\n");
}

static void add_row(Sheet *sheet, const char *name, const Row *row) {
  Arena *arena = sheet->arena;
  buffer_format(&sheet->text, "%-*.*s", FIRST_WIDTH, FIRST_WIDTH, name);
  if (row->problem) {
    buffer_format(&sheet->text, "    not measured: %s\n", show_line(arena, row->problem));
    return;
  }
  LIST_EACH (column, sheet->columns)
    buffer_format(&sheet->text, "%*s", column->width,
                  figures_show(column->measure, row->values[column->measure][column->way], arena));
  buffer_format(&sheet->text, "%10s%8s\n", show_number(arena, row->failed),
                show_number(arena, row->misses.count));
}

static void add_ratios(Sheet *sheet) {
  buffer_format(&sheet->text, "%-*s", FIRST_WIDTH, "ratio");
  LIST_EACH (column, sheet->columns)
    buffer_format(&sheet->text, "%*s", column->width, show_ratio(sheet, column));
  end_line(sheet);
}

static void add_remarks(Sheet *sheet) {
  const Figures *figures = sheet->figures;
  Arena *arena = sheet->arena;
  buffer_format(&sheet->text,
                "\nEach ratio is selected against that column. The full run is recorded; %s.\n",
                figures->replay->has_lane[LANE_PLAIN] ? "the plain one is without winnow"
                                                      : "--plain times one without winnow");
  LIST_EACH (row, figures->rows) {
    LIST_EACH (warning, row->warnings)
      buffer_format(&sheet->text, "warning: %.*s: %s\n", FIRST_WIDTH, row->commit->id,
                    show_line(arena, *warning));
    LIST_EACH (miss, row->misses)
      buffer_format(&sheet->text, "miss: %.*s: %s failed in the full run, and was skipped\n",
                    FIRST_WIDTH, row->commit->id, show_line(arena, *miss));
  }
}

Bytes report_table(const Figures *figures, Arena *arena) {
  Sheet sheet = {figures, .text.arena = arena, .arena = arena};
  lay_out(&sheet);
  add_headings(&sheet);
  LIST_EACH (row, figures->rows)
    add_row(&sheet, row->commit->id, row);
  add_row(&sheet, "total", &figures->total);
  add_ratios(&sheet);
  add_remarks(&sheet);
  return buffer_bytes(&sheet.text);
}
