// One panel for each measure, with a group of bars for each commit.
#include <math.h>

#include "base/text.h"
#include "encode.h"
#include "print.h"
#include "replay/report.h"

// In pixels.
enum {
  LEFT = 64,
  RIGHT = 24,
  TOP = 48,
  BOTTOM = 56,
  LEAST_PLOT_WIDTH = 800,
  LEAST_GROUP_WIDTH = 20,
  PLOT_HEIGHT = 150,
  PANEL_HEIGHT = PLOT_HEIGHT + 56,
  LEGEND_START = 110,
  LEGEND_STEP = 170,
  GRID_STEPS = 4,
};

// From the palette of Okabe and Ito, which the colour-blind can tell apart.
static const char *const colours[WAY_COUNT] = {"#b0b0b0", "#e69f00", "#56b4e9",
                                               "#0072b2", "#505050", "#cc79a7"};
#define ALARM "#d55e00"

typedef struct Chart {
  const Figures *figures;
  double plot_width, group_width;
  Buffer svg;
  Arena *arena;
} Chart;

// XML has no place for control characters, bytes that are not UTF-8, U+FFFE or U+FFFF.
static const char *escape(const char *text, Arena *arena) {
  static const char *const replacements[][2] = {
      {"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\xef\xbf\xbe", " "}, {"\xef\xbf\xbf", " "}};
  json_t *valid = encode_text(text);
  text = show_line(arena, json_string_value(valid));
  json_decref(valid);
  for (size_t i = 0; i < COUNT_OF(replacements); i++)
    text = text_replace(arena, text, replacements[i][0], replacements[i][1]);
  return text;
}

// The least round step of which GRID_STEPS cover every value.
static double find_step(const Figures *figures, Measure measure) {
  double most = 0;
  LIST_EACH (row, figures->rows)
    for (Way way = 0; way < WAY_COUNT; way++)
      if (row->values[measure][way] > most)
        most = row->values[measure][way];
  static const double growth[] = {2, 2.5, 2};
  double step = measure == MEASURE_TESTS ? 1 : 0.01;
  for (size_t i = 0; step * GRID_STEPS < most; i++)
    step *= growth[i % COUNT_OF(growth)];
  return step;
}

static void draw_grid(Chart *chart, double step, int floor) {
  for (int i = 0; i <= GRID_STEPS; i++) {
    double y = floor - (double)PLOT_HEIGHT * i / GRID_STEPS;
    buffer_format(&chart->svg,
                  "<path d='M%d %.1fh%.1f' stroke='#e0e0e0'/>"
                  "<text x='%d' y='%.1f' text-anchor='end'>%g</text>\n",
                  LEFT, y, chart->plot_width, LEFT - 6, y + 4, step * i);
  }
}

// Returns how many ways the measure has.
static int draw_legend(Chart *chart, Measure measure, int y) {
  const Figures *figures = chart->figures;
  int count = 0;
  buffer_format(&chart->svg, "<text x='%d' y='%d' font-weight='bold'>%s</text>\n", LEFT, y,
                measure_names[measure].label);
  for (Way way = 0; way < WAY_COUNT; way++) {
    if (!figures_has(figures, measure, way))
      continue;
    int x = LEFT + LEGEND_START + LEGEND_STEP * count++;
    buffer_format(&chart->svg,
                  "<path d='M%d %dh10v-10h-10z' fill='%s'/><text x='%d' y='%d'>%s%s: %s</text>\n",
                  x, y, colours[way], x + 14, y, way_names[way].label,
                  way == WAY_FULL && measure == MEASURE_WALL_TIME ? ", recorded" : "",
                  figures_show(measure, figures->total.values[measure][way], chart->arena));
  }
  return count;
}

static void draw_panel(Chart *chart, Measure measure) {
  const Figures *figures = chart->figures;
  int floor = TOP + PANEL_HEIGHT * ((int)measure + 1) - 20;
  double step = find_step(figures, measure);
  double width = 0.8 * chart->group_width / draw_legend(chart, measure, floor - PLOT_HEIGHT - 14);
  draw_grid(chart, step, floor);
  for (size_t i = 0; i < figures->rows.count; i++) {
    const Row *row = &figures->rows.items[i];
    double x = LEFT + chart->group_width * ((double)i + 0.1);
    for (Way way = 0; way < WAY_COUNT; way++) {
      double value = row->values[measure][way], height = PLOT_HEIGHT * value / (step * GRID_STEPS);
      if (!isnan(value))
        buffer_format(&chart->svg,
                      "<rect x='%.1f' y='%.1f' width='%.1f' height='%.1f' fill='%s'>"
                      "<title>%.7s, %s, %s: %s</title></rect>\n",
                      x, floor - height, width, height, colours[way], row->commit->id,
                      measure_names[measure].label, way_names[way].label,
                      figures_show(measure, value, chart->arena));
      x += figures_has(figures, measure, way) ? width : 0;
    }
  }
}

static const char *count_misses(const Row *row, Arena *arena) {
  return text_format(arena, "%s miss%s", show_number(arena, row->misses.count),
                     row->misses.count == 1 ? "" : "es");
}

static void draw_upright(Chart *chart, double x, int y, const char *colour, const char *text,
                         const char *hint) {
  buffer_format(&chart->svg,
                "<text transform='translate(%.1f %d) rotate(-90)' text-anchor='end' fill='%s'>"
                "%s<title>%s</title></text>\n",
                x + 4, y, colour, text, escape(hint, chart->arena));
}

static void draw_commits(Chart *chart) {
  Arena *arena = chart->arena;
  int top = TOP + PANEL_HEIGHT - PLOT_HEIGHT - 16, bottom = TOP + PANEL_HEIGHT * MEASURE_COUNT - 14;
  for (size_t i = 0; i < chart->figures->rows.count; i++) {
    const Row *row = &chart->figures->rows.items[i];
    double x = LEFT + chart->group_width * ((double)i + 0.5);
    draw_upright(chart, x, bottom, row->misses.count ? ALARM : "#202020",
                 text_format(arena, "%.7s", row->commit->id), git_subject(row->commit, arena));
    if (row->problem)
      draw_upright(chart, x, top, "#707070", "not measured", git_subject(row->commit, arena));
    else if (row->misses.count)
      draw_upright(chart, x, top, ALARM, count_misses(row, arena), row->misses.items[0]);
  }
}

Bytes report_chart(const Figures *figures, Arena *arena) {
  Chart chart = {figures, .svg.arena = arena, .arena = arena};
  size_t needed = LEAST_GROUP_WIDTH * figures->rows.count;
  chart.plot_width = (double)(needed > LEAST_PLOT_WIDTH ? needed : LEAST_PLOT_WIDTH);
  chart.group_width = chart.plot_width / (double)figures->rows.count;
  double width = LEFT + chart.plot_width + RIGHT;
  int height = TOP + PANEL_HEIGHT * MEASURE_COUNT + BOTTOM;
  const char *title = text_format(
      arena, "%s: %s, %s", escape(figures->replay->repository.name, arena),
      show_count(arena, figures->measured, "commit"), count_misses(&figures->total, arena));
  buffer_format(&chart.svg,
                "<svg xmlns='http://www.w3.org/2000/svg' width='%.0f' height='%d' "
                "viewBox='0 0 %.0f %d' role='img' font-family='sans-serif' font-size='12' "
                "fill='#202020'>\n<title>%s</title>\n<path d='M0 0h%.0fv%dH0z' fill='white'/>\n"
                "<text x='%d' y='30' font-size='16' font-weight='bold'>%s</text>\n",
                width, height, width, height, title, width, height, LEFT, title);
  for (Measure measure = 0; measure < MEASURE_COUNT; measure++)
    draw_panel(&chart, measure);
  draw_commits(&chart);
  buffer_format(&chart.svg, "</svg>\n");
  return buffer_bytes(&chart.svg);
}
