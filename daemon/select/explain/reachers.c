// The tests that run a method, touch a field or use a class.
#include <string.h>

#include "base/message.h"
#include "base/text.h"
#include "model/names.h"
#include "select/explain/naming.h"
#include "select/explain/roll.h"

typedef struct Target {
  const char *class;
  const Member *member; // NULL for the class itself.
  const char *shown;
} Target;

typedef LIST(Target) TargetList;

static void add_target(Table *targets, const char *name, Target target, Arena *arena) {
  TableEntry *slot = table_enter(arena, targets, bytes_of_text(name));
  TargetList *overloads = slot->value = slot->value ? slot->value : ARENA_NEW(arena, TargetList);
  LIST_EACH (known, *overloads)
    if (text_equal(known->shown, target.shown))
      return;
  LIST_PUSH(arena, overloads, target);
}

static void add_members(Table *targets, MemberList members, Arena *arena) {
  LIST_EACH (member, members) {
    const char *owner = member->owner->name;
    const char *shown = name_of_member(arena, owner, member->name, member->descriptor);
    if (!member_has(member, ACC_BRIDGE) || !member_is_method(member))
      add_target(targets, text_slice(arena, shown, strcspn(shown, "(")),
                 (Target){owner, member, shown}, arena);
  }
}

// From each name, without parameters, to its TargetList.
static Table find_targets(const Roll *roll, Arena *arena) {
  Table targets = {0};
  LIST_EACH (shelf, roll->shelves)
    TABLE_EACH (entry, (*shelf)->suite->program->entries) {
      const Class *class = program_class((*shelf)->suite->program, (const char *)entry->key.data);
      if (!class)
        continue;
      const char *name = name_dotted(arena, class->name);
      add_target(&targets, name, (Target){class->name, NULL, name}, arena);
      add_members(&targets, class->fields, arena);
      add_members(&targets, class->methods, arena);
    }
  return targets;
}

static bool choose_targets(const Enquiry *enquiry, const Roll *roll, TargetList *out) {
  Arena *arena = enquiry->arena;
  const char *typed = text_replace(arena, text_replace(arena, enquiry->subject, "#", "."), " ", "");
  const char *parameters = typed + strcspn(typed, "("), *name;
  Table targets = find_targets(roll, arena);
  TextList names = {0};
  TABLE_EACH (entry, targets)
    LIST_PUSH(arena, &names, (const char *)entry->key.data);
  if (!naming_choose(names, text_slice(arena, typed, (size_t)(parameters - typed)),
                     "class or member", arena, &name, enquiry->err))
    return false;
  const TargetList *overloads = table_get(&targets, name);
  Buffer known = {.arena = arena};
  LIST_EACH (target, *overloads) {
    if (text_ends_with(text_replace(arena, target->shown, " ", ""), parameters))
      LIST_PUSH(arena, out, *target);
    buffer_format(&known, "%s%s", known.size ? ", " : "", target->shown);
  }
  return out->count ||
         error_set(enquiry->err, ERROR_BAD_INPUT, "%s has no such parameters; there is %s", name,
                   buffer_text(&known));
}

static bool reaches(const Recording *recording, const Winnow__Fact *fact, const Target *target) {
  const Member *member = target->member;
  if (!member)
    return fact->kind == FACT(USE) && text_equal(fact->name, target->class);
  if (!member_is_method(member))
    return (fact->kind == FACT(FIELD_READ) || fact->kind == FACT(FIELD_WRITE)) &&
           text_equal(fact->name, target->class) && text_equal(fact->member, member->name);
  if (fact->kind != FACT(BLOCK))
    return false;
  const Winnow__Method *method = recording_method(recording, fact->method);
  return text_equal(method->name, member->name) && text_equal(method->owner, target->class) &&
         text_equal(method->descriptor, member->descriptor);
}

static Bitset find_spans(const Recording *recording, const Target *target, Arena *arena) {
  Bitset facts = {0}, spans = {0};
  for (uint32_t index = 0; index < recording->facts.count; index++)
    if (reaches(recording, recording->facts.items[index], target))
      bitset_add(arena, &facts, index);
  for (uint32_t id = 0, index; facts.word_count && id < recording->spans.count; id++)
    for (RunCursor cursor = span_facts(recording->spans.items[id]); runs_next(&cursor, &index);)
      if (bitset_has(&facts, index))
        bitset_add(arena, &spans, id);
  return spans;
}

// `known` leads from a recording's id to its spans that reach the target.
static void add_test(const Enrolled *test, const Target *target, Table *known,
                     Winnow__Reachers__Reached *reached, Arena *arena) {
  const Winnow__Record *record = test->record;
  const Volume *volume = shelf_volume(test->shelf, record);
  TableEntry *slot = table_enter(arena, known, bytes_of_field(record->recording));
  if (volume && !slot->value) {
    Bitset spans = find_spans(&volume->recording, target, arena);
    slot->value = arena_copy(arena, &spans, sizeof spans);
  }
  for (size_t i = 0; volume && i < record->n_spans; i++) {
    if (!bitset_has(slot->value, record->spans[i]))
      continue;
    const Winnow__Span *span = volume->recording.spans.items[record->spans[i]];
    Winnow__Reachers__Reacher *reacher = MESSAGE_NEW(arena, reachers__reacher);
    reacher->test = record->test->name;
    if (span->kind != SPAN(TEST) || !text_equal(span->name, reacher->test))
      reacher->inherited_from = (char *)span_describe(span, arena);
    MESSAGE_PUSH(arena, reached, tests, reacher);
    return;
  }
}

bool explain_reachers(const Enquiry *enquiry, Winnow__Reachers *out) {
  Roll roll;
  TargetList targets = {0};
  if (!roll_call(enquiry, &roll) || !choose_targets(enquiry, &roll, &targets))
    return false;
  LIST_EACH (target, targets) {
    Winnow__Reachers__Reached *reached = MESSAGE_NEW(enquiry->arena, reachers__reached);
    reached->member = (char *)target->shown;
    Table known = {0};
    LIST_EACH (test, roll.tests)
      add_test(test, target, &known, reached, enquiry->arena);
    MESSAGE_PUSH(enquiry->arena, out, members, reached);
  }
  return true;
}
