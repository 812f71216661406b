// A test's extended call graph, in names for people.
#include <stdlib.h>

#include "base/message.h"
#include "base/text.h"
#include "classfile/code.h"
#include "model/names.h"
#include "select/explain/naming.h"
#include "select/explain/roll.h"

typedef struct FieldUse {
  const Winnow__Fact *fact;
  bool is_placed;
} FieldUse;

typedef struct Sketch {
  const Volume *volume;
  Winnow__TestGraph__Part *part;
  Winnow__TestGraph__Node **nodes; // By the recording's numbers.
  Bitset *lines;                   // The same.
  Table *fields;                   // By key_of_use(), to a FieldUse.
  Arena *arena;
} Sketch;

static char *name_of(const Sketch *sketch, uint32_t number) {
  if (!number)
    return "";
  const Winnow__Method *method = recording_method(&sketch->volume->recording, number);
  return name_of_member(sketch->arena, method->owner, method->name, method->descriptor);
}

static Winnow__TestGraph__Node *node_of(const Sketch *sketch, uint32_t number) {
  if (!sketch->nodes[number]) {
    sketch->nodes[number] = MESSAGE_NEW(sketch->arena, test_graph__node);
    sketch->nodes[number]->method = name_of(sketch, number);
    MESSAGE_PUSH(sketch->arena, sketch->part, nodes, sketch->nodes[number]);
  }
  return sketch->nodes[number];
}

static void add_once(char ***texts, size_t *count, const char *text, Arena *arena) {
  for (size_t i = 0; i < *count; i++)
    if (text_equal((*texts)[i], text))
      return;
  *texts = message_grow(arena, (void *)*texts, *count, sizeof(char *));
  (*texts)[(*count)++] = (char *)text;
}

static void add_call(const Sketch *sketch, const Winnow__Fact *fact) {
  Winnow__TestGraph__Node *caller = node_of(sketch, fact->method);
  char *callee = node_of(sketch, fact->callee)->method;
  Winnow__TestGraph__Call *call = NULL;
  for (size_t i = 0; i < caller->n_calls; i++)
    call = caller->calls[i]->callee == callee ? caller->calls[i] : call;
  if (!call) {
    call = MESSAGE_NEW(sketch->arena, test_graph__call);
    call->callee = callee;
    MESSAGE_PUSH(sketch->arena, caller, calls, call);
  }
  if (*fact->name)
    add_once(&call->receivers, &call->n_receivers, name_dotted(sketch->arena, fact->name),
             sketch->arena);
}

static const char *key_of_use(bool is_write, const char *owner, const char *field, Arena *arena) {
  return text_format(arena, "%d %s.%s", is_write, owner, field);
}

static void add_field(const Sketch *sketch, const Winnow__Fact *use, uint32_t method) {
  Arena *arena = sketch->arena;
  Winnow__TestGraph__Node *node = node_of(sketch, method);
  bool is_read = use->kind == FACT(FIELD_READ);
  add_once(is_read ? &node->reads : &node->writes, is_read ? &node->n_reads : &node->n_writes,
           text_format(arena, "%s.%s", name_dotted(arena, use->name), use->member), arena);
}

// A record has its fields as a set. Each is shown in the methods whose code that ran names it.
static void place_field(const Sketch *sketch, const Instruction *instruction, uint32_t method,
                        Arena *scratch) {
  Opcode opcode = instruction->opcode;
  bool is_write = opcode == OP_PUTFIELD || opcode == OP_PUTSTATIC;
  if (!is_write && opcode != OP_GETFIELD && opcode != OP_GETSTATIC)
    return;
  const Constant *field = instruction->constant;
  FieldUse *use =
      table_get(sketch->fields, key_of_use(is_write, field->owner, field->name, scratch));
  if (use) {
    add_field(sketch, use->fact, method);
    use->is_placed = true;
  }
}

static void add_block(const Sketch *sketch, const Winnow__Fact *block) {
  const Winnow__Method *name = recording_method(&sketch->volume->recording, block->method);
  const Member *method = edition_method(sketch->volume->edition, name);
  Arena *scratch = arena_new();
  const Code *code;
  Error unreadable;
  node_of(sketch, block->method);
  if (method && method->code && code_decode(method, scratch, &code, &unreadable))
    LIST_EACH (instruction, code->instructions) {
      if (!fact_covers(block, instruction->pc))
        continue;
      place_field(sketch, instruction, block->method, scratch);
      if (instruction->line)
        bitset_add(sketch->arena, &sketch->lines[block->method], instruction->line);
    }
  arena_free(scratch);
}

// NULL if the fact is no input.
static const char *describe_input(const Winnow__Fact *fact, Arena *arena) {
  static const char *const kinds[] = {[FACT(FILE_KIND)] = "file",
                                      [FACT(FILE_SIZE)] = "file",
                                      [FACT(FILE_CONTENT)] = "file",
                                      [FACT(VARIABLE)] = "variable",
                                      [FACT(PROPERTY)] = "property",
                                      [FACT(ALL_VARIABLES)] = "every variable",
                                      [FACT(ALL_PROPERTIES)] = "every property",
                                      [FACT(PROCESS)] = "process",
                                      [FACT(CONNECTION)] = "connection"};
  const char *kind = fact->kind < COUNT_OF(kinds) ? kinds[fact->kind] : NULL;
  return kind && *fact->name ? text_format(arena, "%s %s", kind, fact->name) : kind;
}

static void add_fact(const Sketch *sketch, const Winnow__Fact *fact) {
  Arena *arena = sketch->arena;
  const char *input = describe_input(fact, arena);
  if (fact->kind == FACT(CALL)) {
    add_call(sketch, fact);
  } else if (fact->kind == FACT(BLOCK)) {
    add_block(sketch, fact);
  } else if (fact->kind == FACT(LOOK)) {
    Winnow__TestGraph__Node *node = node_of(sketch, fact->method);
    add_once(&node->inspects, &node->n_inspects, name_dotted(arena, fact->name), arena);
  } else if (input) {
    Winnow__TestGraph__Node *node = node_of(sketch, fact->method);
    add_once(&node->inputs, &node->n_inputs, input, arena);
  }
}

static Table find_fields(const Volume *volume, const Winnow__Span *span, Arena *arena) {
  Table fields = {0};
  uint32_t index;
  for (RunCursor cursor = span_facts(span); runs_next(&cursor, &index);) {
    FieldUse use = {.fact = volume->recording.facts.items[index]};
    bool is_write = use.fact->kind == FACT(FIELD_WRITE);
    if (is_write || use.fact->kind == FACT(FIELD_READ))
      table_put(arena, &fields, key_of_use(is_write, use.fact->name, use.fact->member, arena),
                arena_copy(arena, &use, sizeof use));
  }
  return fields;
}

static Winnow__TestGraph__Part *sketch_span(const Volume *volume, const Winnow__Span *span,
                                            Arena *arena) {
  Arena *scratch = arena_new();
  size_t count = volume->recording.methods.count + 1;
  Table fields = find_fields(volume, span, scratch);
  Sketch sketch = {volume,
                   MESSAGE_NEW(arena, test_graph__part),
                   ARENA_ARRAY(scratch, Winnow__TestGraph__Node *, count),
                   ARENA_ARRAY(scratch, Bitset, count),
                   &fields,
                   arena};
  uint32_t index;
  for (RunCursor cursor = span_facts(span); runs_next(&cursor, &index);)
    add_fact(&sketch, volume->recording.facts.items[index]);
  TABLE_EACH (entry, fields) {
    const FieldUse *use = entry->value;
    if (!use->is_placed)
      add_field(&sketch, use->fact, use->fact->method);
  }
  for (size_t number = 0; number < count; number++)
    BITSET_EACH (line, &sketch.lines[number])
      MESSAGE_PUSH(arena, sketch.nodes[number], lines, line);
  arena_free(scratch);
  return sketch.part;
}

static const char *name_outcome(Winnow__Outcome outcome) {
  static const char *const names[] = {"unknown", "passed",   "failed",  "aborted",
                                      "partial", "disabled", "left_out"};
  return names[outcome < COUNT_OF(names) ? outcome : 0];
}

static bool describe(const Enquiry *enquiry, const Enrolled *test, Winnow__TestGraph *out) {
  const Winnow__Record *record = test->record;
  const Volume *volume = shelf_volume(test->shelf, record);
  if (!volume)
    return error_set(enquiry->err, ERROR_STORE, "the record of %s cannot be read: %s",
                     record->test->name,
                     test->shelf->trouble ? test->shelf->trouble : "it has expired");
  out->test = record->test->name;
  out->suite = (char *)test->shelf->suite->name;
  out->outcome = (char *)name_outcome(record->outcome);
  out->record_time_micros = record->time_micros;
  for (size_t i = 0; i < record->n_spans; i++) {
    const Winnow__Span *span = volume->recording.spans.items[record->spans[i]];
    Winnow__TestGraph__Part *part = sketch_span(volume, span, enquiry->arena);
    bool is_own = span->kind == SPAN(TEST) && text_equal(span->name, out->test);
    part->inherited_from = is_own ? "" : (char *)span_describe(span, enquiry->arena);
    if (is_own || part->n_nodes)
      MESSAGE_PUSH(enquiry->arena, out, parts, part);
  }
  return true;
}

bool explain_graph(const Enquiry *enquiry, Winnow__TestGraph *out) {
  Roll roll;
  TextList names = {0};
  const char *name;
  if (!roll_call(enquiry, &roll))
    return false;
  LIST_EACH (test, roll.tests)
    LIST_PUSH(enquiry->arena, &names, test->record->test->name);
  if (!naming_choose(names, enquiry->subject, "recorded test", enquiry->arena, &name, enquiry->err))
    return false;
  const Enrolled *latest = NULL;
  LIST_EACH (test, roll.tests)
    if (text_equal(test->record->test->name, name) &&
        (!latest || test->record->time_micros > latest->record->time_micros))
      latest = test;
  return latest && describe(enquiry, latest, out);
}
