#include <math.h>

#include "encode.h"
#include "explain/json.h"
#include "replay/report.h"

static json_t *encode_value(Measure measure, double value) {
  if (isnan(value))
    return json_null();
  return measure == MEASURE_TESTS ? json_integer((json_int_t)value)
                                  : encode_seconds((uint64_t)(value * 1e6 + 0.5));
}

static json_t *encode_row(const Figures *figures, const Row *row) {
  json_t *object = json_object();
  for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
    json_t *values = json_object();
    for (Way way = 0; way < WAY_COUNT; way++)
      if (figures_has(figures, measure, way))
        json_object_set_new(values, way_names[way].key,
                            encode_value(measure, row->values[measure][way]));
    json_object_set_new(object, measure_names[measure].key, values);
  }
  json_object_set_new(object, "failed", json_integer((json_int_t)row->failed));
  json_object_set_new(object, "misses", encode_texts(row->misses.items, row->misses.count));
  return object;
}

static json_t *encode_commit(const Commit *commit, Arena *arena) {
  return json_pack("{ss so}", "commit", commit->id, "subject",
                   encode_text(git_subject(commit, arena)));
}

static json_t *encode_ratios(const Figures *figures) {
  json_t *object = json_object();
  for (Measure measure = 0; measure < MEASURE_COUNT; measure++) {
    json_t *ratios = json_object();
    for (Way way = 0; way < WAY_COUNT; way++) {
      double ratio = figures_ratio(figures, measure, WAY_SELECTED, way);
      if (way != WAY_SELECTED && figures_has(figures, measure, way))
        json_object_set_new(ratios, way_names[way].key,
                            isnan(ratio) ? json_null() : json_real(ratio));
    }
    json_object_set_new(object, measure_names[measure].key, ratios);
  }
  return object;
}

Bytes report_json(const Figures *figures, Arena *arena) {
  json_t *commits = json_array();
  LIST_EACH (row, figures->rows) {
    json_t *object = encode_commit(row->commit, arena);
    json_object_set_new(object, "problem", row->problem ? encode_text(row->problem) : json_null());
    json_object_set_new(object, "warnings", encode_texts(row->warnings.items, row->warnings.count));
    json_object_update_new(object, encode_row(figures, row));
    json_array_append_new(commits, object);
  }
  return json_document(json_pack("{so so sI so so}", "start",
                                 encode_commit(&figures->replay->commits.items[0], arena),
                                 "commits", commits, "measured", (json_int_t)figures->measured,
                                 "total", encode_row(figures, &figures->total), "selected_against",
                                 encode_ratios(figures)),
                       arena);
}
