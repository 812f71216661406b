#include "select/tested/exercise.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "graph/recording.h"
#include "model/names.h"
#include "select/propose.h"

// The subjects, as one snapshot has them.
typedef struct Watch {
  Comparison *comparison;
  Program *program;
  Arena *arena;
  Table watchers;   // The key of a fact, to the IdList of the subjects that it exercises.
  uint32_t subject; // That is being added.
} Watch;

static const char *method_key(Arena *arena, const char *owner, const char *name,
                              const char *descriptor, const char *receiver) {
  return text_format(arena, "%s.%s%s%s", owner, name, descriptor, receiver ? receiver : "");
}

static const char *field_key(Arena *arena, const char *owner, const char *name) {
  return text_format(arena, "%s.%s", owner, name);
}

static void watch_key(Watch *watch, const char *key) {
  table_enrol(watch->arena, &watch->watchers, bytes_of_text(key), watch->subject);
}

// A method's only namesake may be another overload, when the snapshot is of the other version.
static const Member *find_member(const Watch *watch, ElementName name) {
  const Member *member = propose_member(watch->program, name);
  if (!member || !member_is_method(member) ||
      (member_is_constructor(member) &&
       (member->owner->outer || member->owner->declaration.flags & ACC_ENUM)))
    return member;
  return text_equal(name_of_member(watch->arena, "", "", member->descriptor),
                    name_of_member(watch->arena, "", "", name.descriptor))
             ? member
             : NULL;
}

static bool has_all(const Watch *watch, ElementNameList names) {
  LIST_EACH (name, names)
    if (name->name ? !find_member(watch, *name) : !program_entry(watch->program, name->class_name))
      return false;
  return names.count;
}

static void watch_method(Watch *watch, const Member *method, const char *receiver) {
  watch_key(watch, method_key(watch->arena, method->owner->name, method->name, method->descriptor,
                              receiver));
}

static void watch_overrides(Watch *watch, const Member *method) {
  Table below = {0};
  program_subtypes(watch->program, method->owner->name, watch->arena, &below);
  TABLE_EACH (entry, below) {
    const Class *class = program_class(watch->program, (const char *)entry->key.data);
    const Member *override = class ? class_method(class, method->name, method->descriptor) : NULL;
    if (override)
      watch_method(watch, override, NULL);
  }
}

static bool mentions_field(const Member *member, const char *name) {
  LIST_EACH (mention, member->mentions)
    if (mention->kind == MENTION_FIELD && text_equal(mention->name, name))
      return true;
  return false;
}

static void watch_mentioners(Watch *watch, Program *outline, const SourceFile *file,
                             const char *name) {
  LIST_EACH (type, file->skim.types) {
    const Class *class = program_class(outline, (*type)->name);
    for (size_t i = 0; class && i < class->methods.count; i++) {
      const Member *written = &class->methods.items[i];
      const Member *method =
          mentions_field(written, name)
              ? find_member(watch, (ElementName){class->name, written->name, written->descriptor})
              : NULL;
      if (method)
        watch_method(watch, method, NULL);
    }
  }
}

static bool has_text(const SourceFile *file, const char *text) {
  return memmem(file->text.data, file->text.size, text, strlen(text));
}

// The compiler copies a constant to where it is used, so only the sources show who does.
static void watch_constant(Watch *watch, const Member *field, Side side) {
  const char *owner = field->owner->name;
  const char *simple_name =
      field->owner->simple_name ? field->owner->simple_name : path_name(owner);
  LIST_EACH (file, watch->comparison->builds[side].sources)
    if (has_text(*file, field->name) && has_text(*file, simple_name))
      watch_mentioners(watch, comparison_outline(watch->comparison, side), *file, field->name);
}

static void watch_name(Watch *watch, ElementName name, Side side, const char *receiver) {
  const Member *member = name.name ? find_member(watch, name) : NULL;
  if (!name.name)
    watch_key(watch, name.class_name);
  else if (member && member_is_method(member) && member_has(member, ACC_ABSTRACT))
    watch_overrides(watch, member);
  else if (member && member_is_method(member))
    watch_method(watch, member, receiver);
  else if (member && member->body)
    watch_constant(watch, member, side);
  else if (member)
    watch_key(watch, field_key(watch->arena, name.class_name, name.name));
}

static void watch_subject(Watch *watch, const Subject *subject) {
  bool is_old = has_all(watch, subject->names[SIDE_OLD]);
  bool is_new = !is_old && has_all(watch, subject->names[SIDE_NEW]);
  for (Side side = is_new ? SIDE_NEW : SIDE_OLD; side <= (is_old ? SIDE_OLD : SIDE_NEW); side++)
    LIST_EACH (name, subject->names[side])
      watch_name(watch, *name, side, subject->receiver);
}

static const char *key_of(const Recording *recording, const Winnow__Fact *fact, Arena *arena) {
  if (fact->kind == FACT(USE))
    return fact->name;
  if (fact->kind == FACT(FIELD_READ) || fact->kind == FACT(FIELD_WRITE))
    return field_key(arena, fact->name, fact->member);
  bool is_call = fact->kind == FACT(CALL);
  if (!is_call && fact->kind != FACT(BLOCK))
    return "";
  const Winnow__Method *method = recording_method(recording, is_call ? fact->callee : fact->method);
  return method_key(arena, method->owner, method->name, method->descriptor,
                    is_call ? fact->name : NULL);
}

// For each span, the subjects that it exercises.
static Bitset *match_spans(const Watch *watch, const Recording *recording) {
  Arena *arena = watch->arena;
  const IdList **of_facts = ARENA_ARRAY(arena, const IdList *, recording->facts.count);
  for (size_t i = 0; i < recording->facts.count; i++)
    of_facts[i] = table_get(&watch->watchers, key_of(recording, recording->facts.items[i], arena));
  Bitset *of_spans = ARENA_ARRAY(arena, Bitset, recording->spans.count);
  for (size_t i = 0; i < recording->spans.count; i++) {
    uint32_t fact;
    for (RunCursor cursor = span_facts(recording->spans.items[i]); runs_next(&cursor, &fact);)
      for (size_t j = 0; of_facts[fact] && j < of_facts[fact]->count; j++)
        bitset_add(arena, &of_spans[i], of_facts[fact]->items[j]);
  }
  return of_spans;
}

static bool read_recording(Store *store, Bytes id, Arena *arena, Recording *out, Error *err) {
  Winnow__Recording *header;
  ChunkList chunks = {0};
  if (!store_get_recording(store, id, arena, &header, &chunks, err))
    return false;
  LIST_EACH (chunk, chunks)
    if (!recording_extend(out, *chunk, arena, err))
      return false;
  return true;
}

static bool match_batch(Watch *watch, Store *store, const Batch *batch, SubjectList subjects,
                        Table *tests) {
  Arena *lasting = watch->comparison->arena;
  Error *err = watch->comparison->err;
  Recording recording = {0};
  if (!read_recording(store, batch->recording, watch->arena, &recording, err))
    return false;
  for (watch->subject = 0; watch->subject < subjects.count; watch->subject++)
    watch_subject(watch, &subjects.items[watch->subject]);
  const Bitset *of_spans = match_spans(watch, &recording);
  LIST_EACH (each, batch->records) {
    const Winnow__Record *record = *each;
    uint32_t test = table_number(lasting, tests, bytes_of_text(record->test->name));
    for (size_t i = 0; i < record->n_spans; i++)
      if (record->spans[i] < recording.spans.count)
        BITSET_EACH (subject, &of_spans[record->spans[i]])
          bitset_add(lasting, &subjects.items[subject].tests, test);
  }
  return program_check(watch->program, err);
}

bool exercise_find(const History *history, Comparison *comparison, SubjectList subjects,
                   Table *tests) {
  bool ok = true;
  LIST_EACH (suite, history->suites)
    LIST_EACH (batch, suite->batches) {
      Watch watch = {comparison, batch->stored->program, .arena = arena_new()};
      ok = ok && match_batch(&watch, history->store, batch, subjects, tests);
      arena_free(watch.arena);
    }
  return ok;
}
