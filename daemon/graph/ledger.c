#include "graph/ledger.h"

#include <string.h>

#include "base/message.h"
#include "base/text.h"
#include "change/lookup.h"
#include "graph/idioms.h"
#include "graph/rows.h"
#include "model/names.h"

KnownClass *ledger_class(Ledger *ledger, const char *name) {
  const ProgramEntry *entry = program_entry(ledger->desk->program, name);
  if (!entry)
    return NULL;
  TableEntry *slot = table_enter(ledger->arena, &ledger->classes, bytes_of_text(name));
  if (!slot->value) {
    KnownClass *class = ARENA_NEW(ledger->arena, KnownClass);
    class->name = entry->name;
    class->instances.name =
        text_format(ledger->arena, "an instance of %s", name_dotted(ledger->arena, name));
    slot->value = class;
  }
  return slot->value;
}

State *ledger_state(Ledger *ledger, const char *name) {
  TableEntry *slot = table_enter(ledger->arena, &ledger->states, bytes_of_text(name));
  if (!slot->value) {
    State *state = ARENA_NEW(ledger->arena, State);
    state->name = (const char *)slot->key.data;
    slot->value = state;
  }
  return slot->value;
}

Part *ledger_add_part(Ledger *ledger, Winnow__Span__Kind kind, const char *name) {
  Part *part = ARENA_NEW(ledger->arena, Part);
  *part = (Part){.number = (uint32_t)ledger->parts.count, .kind = kind, .name = name};
  LIST_PUSH(ledger->arena, &ledger->parts, part);
  return part;
}

static const char *key_of(Arena *arena, const char *owner, const char *name,
                          const char *descriptor) {
  return text_format(arena, "%s.%s%s", owner, name, descriptor);
}

// Methods of one name and descriptor share it.
static const Member *signature_of(Ledger *ledger, const Member *method) {
  Arena *arena = ledger->arena;
  const char *key = key_of(ledger->chunk_arena, "", method->name, method->descriptor);
  TableEntry *slot = table_enter(arena, &ledger->signatures, bytes_of_text(key));
  if (!slot->value)
    slot->value = arena_copy(arena,
                             &(Member){.name = text_copy(arena, method->name),
                                       .descriptor = text_copy(arena, method->descriptor)},
                             sizeof(Member));
  return slot->value;
}

static Lambda *lambda_of(Ledger *ledger, const Member *member) {
  const char *key =
      key_of(ledger->chunk_arena, member->owner->name, member->name, member->descriptor);
  Lambda *lambda = table_get(&ledger->lambdas, key);
  if (lambda)
    return lambda;
  lambda =
      arena_copy(ledger->arena, &(Lambda){.member = signature_of(ledger, member)}, sizeof *lambda);
  if (table_has(&ledger->method_numbers, key))
    lambda->number = table_number(ledger->arena, &ledger->method_numbers, bytes_of_text(key)) + 1;
  table_put(ledger->arena, &ledger->lambdas, key, lambda);
  return lambda;
}

const Code *ledger_code(const Ledger *ledger, uint32_t method) {
  const KnownMethod *known = ledger_known(ledger, method);
  return desk_code(ledger->desk, method, known->class->name, known->member);
}

bool ledger_block_covers(const KnownFact *block, uint32_t pc) {
  return ranges_cover(block->ranges, block->range_count, pc);
}

bool ledger_method(Ledger *ledger, const Winnow__Method *method, uint32_t *number, Error *err) {
  Program *program = ledger->desk->program;
  const char *key = key_of(ledger->chunk_arena, method->owner, method->name, method->descriptor);
  *number = table_number(ledger->arena, &ledger->method_numbers, bytes_of_text(key)) + 1;
  if (*number < ledger->method_count)
    return true;
  const Class *class = program_class(program, method->owner);
  const Member *member = class ? class_method(class, method->name, method->descriptor) : NULL;
  if (!member || !member->code)
    return error_set(err, ERROR_STALE, "%s ran, but is not among the classes on disk", key);
  KnownMethod *known = SPARSE_AT(ledger->arena, &ledger->methods, KnownMethod, *number);
  ledger->method_count++;
  known->class = ledger_class(ledger, method->owner);
  known->member = signature_of(ledger, member);
  known->is_constructor = member_is_constructor(member);
  const Code *code = ledger_code(ledger, *number);
  known->caches_in_library =
      idiom_caches_in_library(program, code) || rows_are_found_or_made(program, member, code);
  MESSAGE_PUSH(ledger->chunk_arena, ledger->chunk, methods,
               message_copy(ledger->chunk_arena, method));
  Lambda *lambda = table_get(&ledger->lambdas, key);
  if (lambda)
    lambda->number = *number;
  return program_check(program, err);
}

bool ledger_gather(const Ledger *ledger, uint32_t fact, Arena *arena, Bitset *set) {
  if (!bitset_add(arena, set, fact))
    return false;
  LIST_EACH (implied, ledger_fact(ledger, fact)->implied)
    ledger_gather(ledger, *implied, arena, set);
  return true;
}

// The facts that one fact implies, while they are being worked out.
typedef struct Implying {
  Ledger *ledger;
  IdList facts;
  LambdaList lambdas;
} Implying;

static void imply(Implying *implying, Winnow__Fact__Kind kind, const char *name,
                  const char *member);

static State *state_of(Ledger *ledger, const Winnow__Fact *fact) {
  if (!*fact->member || fact->kind == FACT(LOOK) || fact->kind == FACT(FRAME))
    return NULL;
  if (!*fact->name)
    return ledger_state(ledger, fact->member);
  const Class *class = program_class(ledger->desk->program, fact->name);
  if (class)
    LIST_EACH (field, class->fields)
      if (member_has(field, ACC_STATIC) && text_equal(field->name, fact->member))
        return ledger_state(ledger,
                            name_of_member(ledger->chunk_arena, class->name, field->name, ""));
  return NULL;
}

// The edges of one caller are chained through their first facts.
static void find_edge(Ledger *ledger, KnownFact *call, uint32_t index) {
  uint32_t *last = call->method ? &ledger_known(ledger, call->method)->last_edge
                                : &ledger_known(ledger, call->callee)->root_edge;
  for (call->edge = *last; call->edge;
       call->edge = ledger_fact(ledger, call->edge - 1)->earlier_edge)
    if (ledger_fact(ledger, call->edge - 1)->callee == call->callee)
      return;
  call->earlier_edge = *last;
  call->edge = *last = index + 1;
}

static uint32_t push_fact(Ledger *ledger, Winnow__Fact *fact) {
  static const LambdaList none;
  Arena *arena = ledger->arena;
  uint32_t index = ledger->fact_count++;
  KnownFact *known = SPARSE_AT(arena, &ledger->facts, KnownFact, index);
  *known = (KnownFact){fact->kind,
                       fact->method,
                       fact->callee,
                       .lambdas = &none,
                       .class = ledger_class(ledger, fact->name),
                       .state = state_of(ledger, fact)};
  if (fact->kind == FACT(BLOCK)) {
    known->ranges = arena_copy(arena, fact->ranges, fact->n_ranges * sizeof(uint32_t));
    known->range_count = (uint32_t)fact->n_ranges;
  } else if (fact->kind == FACT(CALL)) {
    known->receiver =
        (const char *)table_enter(arena, &ledger->receivers, bytes_of_text(fact->name))->key.data;
    find_edge(ledger, known, index);
  } else if (fact->kind == FACT(FILL)) {
    known->fill = message_copy(arena, fact);
  }
  MESSAGE_PUSH(ledger->chunk_arena, ledger->chunk, facts, fact);
  return index;
}

static void keep_implied(const Implying *implying, uint32_t index) {
  Arena *arena = implying->ledger->arena;
  KnownFact *fact = ledger_fact(implying->ledger, index);
  fact->implied.count = implying->facts.count;
  if (implying->facts.count)
    fact->implied.items =
        arena_copy(arena, implying->facts.items, implying->facts.count * sizeof(uint32_t));
  if (implying->lambdas.count)
    fact->lambdas = arena_copy(arena, &implying->lambdas, sizeof implying->lambdas);
}

// Each plain fact about a class implies the next weaker, down to the use of its supertypes.
static void imply_weaker(Implying *implying, const Winnow__Fact *fact) {
  const ProgramEntry *entry = program_entry(implying->ledger->desk->program, fact->name);
  if (!entry)
    return;
  if (fact->kind == FACT(USE))
    LIST_EACH (supertype, entry->supertypes)
      imply(implying, FACT(USE), *supertype, "");
  else
    imply(implying, fact->kind == FACT(INSTANCE) ? FACT(HOLD) : FACT(USE), fact->name, "");
}

static uint32_t plain_fact(Ledger *ledger, Winnow__Fact__Kind kind, const char *name,
                           const char *member) {
  Arena *arena = ledger->arena;
  uint64_t key = hash_text(hash_text(kind, name), member);
  TableEntry *slot = table_enter(arena, &ledger->plain_facts, (Bytes){(uint8_t *)&key, sizeof key});
  if (slot->value)
    return *(uint32_t *)slot->value;
  Winnow__Fact *fact = MESSAGE_NEW(ledger->chunk_arena, fact);
  fact->kind = kind;
  fact->name = text_copy(ledger->chunk_arena, name);
  fact->member = text_copy(ledger->chunk_arena, member);
  uint32_t index = ledger->fact_count;
  slot->value = arena_copy(arena, &index, sizeof index);
  push_fact(ledger, fact);
  Implying weaker = {.ledger = ledger};
  imply_weaker(&weaker, fact);
  keep_implied(&weaker, index);
  return index;
}

// Facts about classes outside the project are left out.
static void imply(Implying *implying, Winnow__Fact__Kind kind, const char *name,
                  const char *member) {
  if (*name && !program_entry(implying->ledger->desk->program, name))
    return;
  uint32_t fact = plain_fact(implying->ledger, kind, name, member);
  LIST_EACH (known, implying->facts)
    if (*known == fact)
      return;
  LIST_PUSH(implying->ledger->chunk_arena, &implying->facts, fact);
}

// `type` is a class's name, or the descriptor of an array or, at a `)`, of a result.
static void imply_of_type(Implying *implying, Winnow__Fact__Kind kind, const char *type) {
  size_t prefix = strspn(type, ")[");
  if (prefix && type[prefix] != 'L')
    return;
  if (prefix)
    type = text_slice(implying->ledger->chunk_arena, type + prefix + 1,
                      strcspn(type + prefix + 1, ";"));
  imply(implying, kind, type, "");
}

static void imply_of_field(Implying *implying, const Constant *field, bool is_static, bool writes) {
  Landing landing =
      lookup_field(implying->ledger->desk->program, field->owner, field->name, field->descriptor);
  imply(implying, is_static ? FACT(USE) : FACT(INSTANCE), field->owner, "");
  if (landing.member)
    imply(implying, writes ? FACT(FIELD_WRITE) : FACT(FIELD_READ), landing.member->owner->name,
          field->name);
}

static void imply_of_handle(Implying *implying, const Constant *target) {
  Ledger *ledger = implying->ledger;
  if (!program_entry(ledger->desk->program, target->owner))
    return;
  bool is_field = target->kind == CONSTANT_FIELD;
  const Member *member = (is_field ? lookup_field : lookup_method)(
                             ledger->desk->program, target->owner, target->name, target->descriptor)
                             .member;
  if (member && is_field)
    imply(implying, FACT(FIELD_READ), member->owner->name, member->name);
  else if (member)
    LIST_PUSH(ledger->arena, &implying->lambdas, lambda_of(ledger, member));
}

static void imply_of_constant(const Constant *constant, void *context) {
  if (constant->owner)
    imply_of_type(context, FACT(USE), constant->owner);
  if (constant->kind == CONSTANT_CALL_SITE)
    imply_of_type(context, FACT(HOLD), strchr(constant->descriptor, ')'));
  if (constant->kind == CONSTANT_METHOD_HANDLE)
    imply_of_handle(context, constant->target);
}

static void imply_of_instruction(Implying *implying, const Instruction *instruction) {
  Opcode opcode = instruction->opcode;
  constant_visit(instruction->constant, imply_of_constant, implying);
  if (opcode >= OP_GETSTATIC && opcode <= OP_PUTFIELD)
    imply_of_field(implying, instruction->constant, opcode <= OP_PUTSTATIC,
                   opcode == OP_PUTSTATIC || opcode == OP_PUTFIELD);
  if (opcode == OP_CHECKCAST || opcode == OP_INVOKEVIRTUAL || opcode == OP_INVOKEINTERFACE)
    imply_of_type(implying, FACT(HOLD), instruction->constant->owner);
}

static void imply_of_block(Implying *implying, const Winnow__Fact *block) {
  const KnownMethod *method = ledger_known(implying->ledger, block->method);
  imply(implying, member_is_constructor(method->member) ? FACT(HOLD) : FACT(USE),
        method->class->name, "");
  const Code *code = ledger_code(implying->ledger, block->method);
  LIST_EACH (instruction, code->instructions)
    if (fact_covers(block, instruction->pc))
      imply_of_instruction(implying, instruction);
  LIST_EACH (handler, code->handlers)
    if (handler->caught)
      imply(implying, FACT(USE), handler->caught, "");
}

// An instance field is state from the moment that the recorder finds it filled in a bean.
static void share_field(Ledger *ledger, uint32_t index) {
  const Winnow__Fact *fill = ledger_fact(ledger, index)->fill;
  if (ledger_fact(ledger, index)->state || !ledger_fact(ledger, index)->class)
    return;
  State *state = ledger_state(ledger, name_of_member(ledger->arena, fill->name, fill->member, ""));
  state->is_in_bean = true;
  const uint32_t facts[] = {index, plain_fact(ledger, FACT(FIELD_READ), fill->name, fill->member),
                            plain_fact(ledger, FACT(FIELD_WRITE), fill->name, fill->member)};
  for (size_t i = 0; i < COUNT_OF(facts); i++)
    ledger_fact(ledger, facts[i])->state = state;
}

// Code without probes counts as reached, all of it.
static bool imply_of_opaque(Implying *implying, const char *name, Error *err) {
  static uint32_t everything[] = {0, UINT32_MAX};
  Ledger *ledger = implying->ledger;
  const Class *class = program_class(ledger->desk->program, name);
  imply(implying, FACT(HOLD), name, "");
  imply(implying, FACT(LIBRARY_CALL), "", "");
  for (size_t i = 0; class && i < class->methods.count; i++) {
    const Member *member = &class->methods.items[i];
    if (!member->code)
      continue;
    Winnow__Method *method = MESSAGE_NEW(ledger->chunk_arena, method);
    method->owner = (char *)class->name;
    method->name = (char *)member->name;
    method->descriptor = (char *)member->descriptor;
    Winnow__Fact *block = MESSAGE_NEW(ledger->chunk_arena, fact);
    block->kind = FACT(BLOCK);
    block->ranges = everything;
    block->n_ranges = COUNT_OF(everything);
    uint32_t index;
    if (!ledger_method(ledger, method, &block->method, err) ||
        !ledger_add_fact(ledger, block, &index, err))
      return false;
    LIST_PUSH(ledger->chunk_arena, &implying->facts, index);
  }
  return true;
}

bool ledger_add_fact(Ledger *ledger, Winnow__Fact *fact, uint32_t *index, Error *err) {
  *index = push_fact(ledger, fact);
  Implying implying = {.ledger = ledger};
  switch (fact->kind) {
  case FACT(BLOCK):
    imply_of_block(&implying, fact);
    break;
  case FACT(CALL):
    if (*fact->name)
      imply(&implying, FACT(INSTANCE), fact->name, "");
    break;
  case FACT(FILL):
    share_field(ledger, *index);
    break;
  case FACT(OPAQUE):
    if (!imply_of_opaque(&implying, fact->name, err))
      return false;
    break;
  case FACT(USE):
  case FACT(HOLD):
  case FACT(INSTANCE):
  case FACT(FIELD_READ):
  case FACT(FIELD_WRITE):
  case FACT(STATE_READ):
  case FACT(LIBRARY_CALL):
    imply(&implying, fact->kind, fact->name, fact->member);
    break;
  default:
    break;
  }
  keep_implied(&implying, *index);
  return program_check(ledger->desk->program, err);
}
