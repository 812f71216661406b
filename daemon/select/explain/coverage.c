// The line coverage of the whole suite, from the records that hold for the classes as they are.
#include <string.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "classfile/code.h"
#include "select/ask/judge.h"
#include "select/explain/carry.h"
#include "select/explain/last_run.h"

typedef struct Tally {
  Winnow__LineCoverage *out;
  Arena *arena;
  Reached reached;
  Table test_sources; // A set of paths.
} Tally;

typedef struct Gathered {
  const Volume *volume;
  Bitset spans;
} Gathered;

// A test that must run again still counts if it last ran on these very classes.
static const Winnow__Record *record_that_counts(Shelf *shelf, const Winnow__Decision *decision) {
  const Winnow__Record *latest = entrant_of(shelf, decision, clock_micros()).latest;
  const Volume *volume = shelf_volume(shelf, latest);
  return volume && (!decision->run || volume->edition == shelf->present) ? latest : NULL;
}

static void gather(Shelf *shelf, const Winnow__Record *record, Table *volumes, Arena *arena) {
  TableEntry *slot = table_enter(arena, volumes, bytes_of_field(record->recording));
  Gathered *gathered = slot->value;
  if (!gathered) {
    gathered = slot->value = ARENA_NEW(arena, Gathered);
    gathered->volume = shelf_volume(shelf, record);
    const Recording *recording = &gathered->volume->recording;
    for (uint32_t id = 0; id < recording->spans.count; id++)
      if (recording->spans.items[id]->kind == SPAN(JVM))
        bitset_add(arena, &gathered->spans, id);
  }
  for (size_t i = 0; i < record->n_spans; i++)
    bitset_add(arena, &gathered->spans, record->spans[i]);
}

static void note_test_class(Tally *tally, Program *program, const char *name) {
  const Class *class = program_class(program, name);
  if (class)
    table_add(tally->arena, &tally->test_sources, program_source_path(program, class));
}

// Where tests share a folder with other code, only the sources with tests in them are left out.
static void note_test_sources(Tally *tally, const Ruling *ruling) {
  Program *program = ruling->suite->program;
  TextList folders = listing_test_folders(ruling->suite, tally->arena);
  bool are_apart = folders.count < ruling->suite->project_roots.count;
  LIST_EACH (folder, folders)
    TABLE_EACH (entry, program->entries) {
      const char *name = (const char *)entry->key.data;
      if (are_apart && file_exists(text_format(tally->arena, "%s/%s.class", *folder, name)))
        note_test_class(tally, program, name);
    }
  LIST_EACH (test, ruling->tests)
    for (size_t i = 0; i < (*test)->n_classes; i++)
      note_test_class(tally, program, (*test)->classes[i]);
}

static void count_suite(Tally *tally, const Ruling *ruling) {
  Shelf *shelf = shelf_new(ruling->suite, tally->arena);
  Table volumes = {0};
  LIST_EACH (decision, ruling->decisions) {
    const Winnow__Record *record = record_that_counts(shelf, *decision);
    bool has_run =
        record && record->outcome != OUTCOME(DISABLED) && record->outcome != OUTCOME(LEFT_OUT);
    tally->out->tests += has_run;
    tally->out->tests_left_out += !record;
    if (has_run)
      gather(shelf, record, &volumes, tally->arena);
  }
  TABLE_EACH (entry, volumes) {
    const Gathered *gathered = entry->value;
    carry_spans(shelf, gathered->volume, &gathered->spans, &tally->reached);
  }
  note_test_sources(tally, ruling);
}

static bool is_empty_constructor(const Member *method, const Code *code, const char *descriptor,
                                 size_t length) {
  return member_is_constructor(method) && member_has(method, ACC_PRIVATE) &&
         text_equal(method->descriptor, descriptor) && code->instructions.count == length;
}

// What the compiler wrote, and constructors that only keep a class from having instances. JaCoCo
// leaves these out too.
static bool is_boilerplate(const Member *method, const Code *code) {
  if (member_has(method, ACC_SYNTHETIC | ACC_BRIDGE))
    return !text_starts_with(method->name, "lambda$");
  if (!text_equal(method->owner->super, "java/lang/Enum"))
    return is_empty_constructor(method, code, "()V", 3);
  return is_empty_constructor(method, code, "(Ljava/lang/String;I)V", 5) ||
         (text_equal(method->name, "values") && text_starts_with(method->descriptor, "()[")) ||
         (text_equal(method->name, "valueOf") &&
          text_starts_with(method->descriptor, "(Ljava/lang/String;)L"));
}

static Winnow__LineCoverage__Line *line_of(Winnow__LineCoverage__Routine *routine, uint32_t number,
                                           Arena *arena) {
  for (size_t i = routine->n_lines; i--;)
    if (routine->lines[i]->line == number)
      return routine->lines[i];
  Winnow__LineCoverage__Line *line = MESSAGE_NEW(arena, line_coverage__line);
  line->line = number;
  MESSAGE_PUSH(arena, routine, lines, line);
  return line;
}

static void add_method(const Tally *tally, const Member *method,
                       Winnow__LineCoverage__Class *class) {
  Arena *scratch = arena_new();
  Winnow__LineCoverage__Routine *routine = MESSAGE_NEW(tally->arena, line_coverage__routine);
  const Bitset *reached = reached_in(&tally->reached, method);
  const Code *code;
  Error unreadable;
  if (method->code && code_decode(method, scratch, &code, &unreadable) &&
      !is_boilerplate(method, code))
    LIST_EACH (instruction, code->instructions) {
      if (!instruction->line)
        continue;
      Winnow__LineCoverage__Line *line = line_of(routine, instruction->line, tally->arena);
      bool is_covered = reached && bitset_has(reached, instruction->pc);
      line->covered += is_covered;
      line->missed += !is_covered;
    }
  arena_free(scratch);
  routine->name = (char *)method->name;
  routine->descriptor = (char *)method->descriptor;
  if (routine->n_lines)
    MESSAGE_PUSH(tally->arena, class, methods, routine);
}

static void add_class(const Tally *tally, Program *program, const Class *class) {
  Winnow__LineCoverage__Class *counted = MESSAGE_NEW(tally->arena, line_coverage__class);
  counted->name = (char *)class->name;
  counted->file = (char *)program_source_path(program, class);
  if (class->declaration.flags & ACC_SYNTHETIC || table_has(&tally->test_sources, counted->file))
    return;
  LIST_EACH (method, class->methods)
    add_method(tally, method, counted);
  if (counted->n_methods)
    MESSAGE_PUSH(tally->arena, tally->out, classes, counted);
}

bool explain_coverage(const Enquiry *enquiry, Winnow__LineCoverage *out) {
  Inquiry inquiry = {enquiry->store, enquiry->files, enquiry->project, .caller = enquiry->caller};
  Tally tally = {out, .arena = enquiry->arena};
  LastRun run;
  Judgement judgement;
  if (!last_run_open(enquiry, &run) ||
      !judge_checkout(&inquiry, tally.arena, &judgement, enquiry->err))
    return false;
  out->project = (char *)enquiry->project->root;
  LIST_EACH (ruling, judgement.rulings)
    count_suite(&tally, ruling);
  Table seen = {0};
  LIST_EACH (ruling, judgement.rulings) {
    Program *program = ruling->suite->program;
    TABLE_EACH (entry, program->entries) {
      const char *name = (const char *)entry->key.data;
      const Class *class =
          table_add(tally.arena, &seen, name) ? program_class(program, name) : NULL;
      if (class)
        add_class(&tally, program, class);
    }
    if (!program_check(program, enquiry->err))
      return false;
  }
  return true;
}
