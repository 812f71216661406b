// The last run, with each change since the records that it was judged from.
#include <stdlib.h>
#include <string.h>

#include "base/message.h"
#include "base/text.h"
#include "select/compare/compare.h"
#include "select/explain/diff.h"
#include "select/explain/flow.h"
#include "select/explain/hits.h"
#include "select/explain/suspects.h"

enum { CONTEXT_LINES = 3, DETAIL_SIZE_LIMIT = 40 << 20 }; // The answer must fit in a frame.

// The tests of one run may have been judged from several snapshots. Each file is shown as it
// changed since the latest of those in which it differs.
typedef struct Sheet {
  Winnow__Report__File *file;
  const Delta *delta;
  const char *old_path;
} Sheet;

typedef struct Past {
  Delta *delta;
  int64_t time_micros; // Of its latest record.
} Past;

typedef struct Writer {
  Winnow__Report *report;
  Arena *arena;
  LIST(Entrant) entrants;
  LIST(Past) pasts;
  Table sheets; // By path.
  Table items;  // By delta_key_of().
  Table tags;   // A set of descriptions.
  size_t detail_size;
} Writer;

static void note_past(Writer *writer, const Entrant *entrant) {
  const Volume *volume = shelf_volume(entrant->shelf, entrant->basis);
  Delta *delta = volume ? shelf_delta(entrant->shelf, volume->edition) : NULL;
  if (!delta)
    return;
  int64_t time = entrant->basis->time_micros;
  LIST_EACH (past, writer->pasts)
    if (past->delta == delta) {
      past->time_micros = time > past->time_micros ? time : past->time_micros;
      return;
    }
  LIST_PUSH(writer->arena, &writer->pasts, (Past){delta, time});
}

static int latest_first(const void *left, const void *right) {
  const Past *a = left, *b = right;
  return (a->time_micros < b->time_micros) - (a->time_micros > b->time_micros);
}

static Sheet *sheet_of(Writer *writer, const Delta *delta, const Change *change) {
  const Member *rival = delta_rival(delta, change);
  const char *path = rival && change->kind == CHANGE_DM
                         ? program_source_path(delta->set->after, rival->owner)
                         : change->file;
  TableEntry *slot = table_enter(writer->arena, &writer->sheets, bytes_of_text(path));
  if (!slot->value) {
    Sheet sheet = {MESSAGE_NEW(writer->arena, report__file), delta, path};
    sheet.file->path = (char *)path;
    if (change->old_class && !table_has(&delta->sides[SIDE_OLD]->classes, path) &&
        (change->new_class || mapping_class_successor(delta->mapping, change->old_class)))
      sheet.old_path = program_source_path(delta->set->before, change->old_class);
    slot->value = arena_copy(writer->arena, &sheet, sizeof sheet);
  }
  return slot->value;
}

// A method that was only renamed or moved is shown once, where it now is.
static Table find_successors(const Delta *delta, Arena *arena) {
  Table successors = {0};
  LIST_EACH (change, delta->set->changes) {
    const Member *rival = (*change)->kind == CHANGE_DM ? delta_rival(delta, *change) : NULL;
    if (rival)
      table_add(arena, &successors, text_format(arena, "%p", (const void *)rival));
  }
  return successors;
}

static void add_item(Writer *writer, const Delta *delta, const Change *change) {
  Arena *arena = writer->arena;
  const char *key = delta_key_of(change, arena);
  if (table_has(&writer->items, key))
    return;
  Winnow__Report__Item *item = MESSAGE_NEW(arena, report__item);
  TagList refactorings = delta_refactorings_of(delta, change);
  item->change = compare_describe(change, arena);
  item->refactorings = refactorings.items;
  item->n_refactorings = refactorings.count;
  if (writer->detail_size < DETAIL_SIZE_LIMIT)
    flow_draw(delta, change, item, arena);
  writer->detail_size += protobuf_c_message_get_packed_size(&item->base);
  table_put(arena, &writer->items, key, item);
  Winnow__Report__File *file = sheet_of(writer, delta, change)->file;
  MESSAGE_PUSH(arena, file, items, item);
}

static void add_delta(Writer *writer, const Delta *delta) {
  Arena *arena = writer->arena;
  Table successors = find_successors(delta, arena);
  LIST_EACH (each, delta->set->changes) {
    const Change *change = *each;
    bool is_successor =
        change->kind == CHANGE_AM &&
        table_has(&successors, text_format(arena, "%p", (const void *)change->new_member));
    if (!is_successor && !delta_is_trivial(delta, change))
      add_item(writer, delta, change);
  }
  LIST_EACH (tagged, delta->refactorings)
    if (table_add(arena, &writer->tags, (*tagged)->description))
      MESSAGE_PUSH(arena, writer->report, refactorings, *tagged);
}

static void add_last(uint32_t **tests, size_t *count, uint32_t test, Arena *arena) {
  if (*count && (*tests)[*count - 1] == test)
    return;
  *tests = message_grow(arena, *tests, *count, sizeof test);
  (*tests)[(*count)++] = test;
}

static void add_test(const Writer *writer, uint32_t test) {
  const Entrant *entrant = &writer->entrants.items[test];
  Arena *scratch = arena_new();
  Hits hits = entrant->basis ? hits_find(entrant->shelf, entrant->basis, scratch) : (Hits){0};
  LIST_EACH (hit, hits.all) {
    Winnow__Report__Item *item =
        hit->cause ? table_get(&writer->items, delta_key_of(hit->change, scratch)) : NULL;
    if (!item)
      continue;
    add_last(&item->tests, &item->n_tests, test, writer->arena);
    for (size_t i = 0; i < item->n_divergences; i++) {
      Winnow__Report__Parting *parting = item->divergences[i];
      if (text_equal(parting->text, hit->cause->change->cause))
        add_last(&parting->tests, &parting->n_tests, test, writer->arena);
    }
  }
  arena_free(scratch);
}

static void add_drawn_lines(const Winnow__Flow *flow, const char *path, Bitset *lines,
                            Arena *arena) {
  for (size_t i = 0; flow && i < flow->n_nodes; i++)
    if (text_equal(flow->methods[flow->nodes[i]->method]->file, path))
      bitset_add(arena, lines, flow->nodes[i]->line);
}

static void add_diff(Writer *writer, const Sheet *sheet) {
  Winnow__Report__File *file = sheet->file;
  Arena *scratch = arena_new();
  Bitset old = {0}, new = {0}, shown = {0};
  for (size_t i = 0; i < file->n_items; i++) {
    add_drawn_lines(file->items[i]->old_flow, sheet->old_path, &old, scratch);
    add_drawn_lines(file->items[i]->new_flow, file->path, &new, scratch);
  }
  Diff diff = diff_lines(edition_lines(sheet->delta->sides[SIDE_OLD], sheet->old_path),
                         edition_lines(sheet->delta->sides[SIDE_NEW], file->path), scratch);
  for (uint32_t i = 0; i < diff.count; i++) {
    const Winnow__Report__DiffLine *line = diff.items[i];
    if (!line->old_line || !line->new_line || bitset_has(&old, line->old_line) ||
        bitset_has(&new, line->new_line))
      for (uint32_t near = i > CONTEXT_LINES ? i - CONTEXT_LINES : 0;
           near <= i + CONTEXT_LINES && near < diff.count; near++)
        bitset_add(scratch, &shown, near);
  }
  BITSET_EACH (index, &shown) {
    MESSAGE_PUSH(writer->arena, file, diff,
                 arena_copy(writer->arena, diff.items[index], sizeof(Winnow__Report__DiffLine)));
    writer->detail_size += protobuf_c_message_get_packed_size(&diff.items[index]->base);
  }
  arena_free(scratch);
}

static void add_notes(const Writer *writer, const LastRun *run) {
  Arena *arena = writer->arena;
  TABLE_EACH (entry, run->shelves) {
    const Shelf *shelf = entry->value;
    if (!shelf || shelf->trouble)
      MESSAGE_PUSH(arena, writer->report, notes,
                   text_format(arena, "The changes in %s may be incomplete: %s.",
                               (const char *)entry->key.data,
                               shelf ? shelf->trouble : "its snapshot has expired"));
  }
  if (writer->detail_size >= DETAIL_SIZE_LIMIT)
    MESSAGE_PUSH(arena, writer->report, notes,
                 "There are too many changes to show the graphs and the source of all.");
}

bool explain_report(const Enquiry *enquiry, Winnow__Report *out) {
  Writer writer = {out, enquiry->arena, .detail_size = 0};
  LastRun run;
  if (!last_run_open(enquiry, &run))
    return false;
  out->project = (char *)enquiry->project->root;
  out->time_micros = run.report->time_micros;
  out->summary = last_run_summary(&run);
  out->decisions = run.report->decisions;
  out->n_decisions = run.report->n_decisions;
  for (size_t i = 0; i < out->n_decisions; i++) {
    LIST_PUSH(writer.arena, &writer.entrants, last_run_entrant(&run, out->decisions[i]));
    note_past(&writer, &writer.entrants.items[i]);
  }
  if (writer.pasts.count)
    qsort(writer.pasts.items, writer.pasts.count, sizeof(Past), latest_first);
  LIST_EACH (past, writer.pasts)
    add_delta(&writer, past->delta);
  for (uint32_t i = 0; i < out->n_decisions; i++)
    if (out->decisions[i]->run)
      add_test(&writer, i);
  TABLE_EACH (entry, writer.sheets) {
    const Sheet *sheet = entry->value;
    if (writer.detail_size < DETAIL_SIZE_LIMIT)
      add_diff(&writer, sheet);
    MESSAGE_PUSH(writer.arena, out, files, sheet->file);
  }
  out->suspects = MESSAGE_NEW(writer.arena, suspects);
  suspects_rank(&run, out->suspects);
  add_notes(&writer, &run);
  return true;
}
