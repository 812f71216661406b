#include "select/rules/references.h"

#include "base/text.h"
#include "change/lookup.h"
#include "classfile/code.h"

enum { REF_INVOKE_VIRTUAL = 5, REF_INVOKE_INTERFACE = 9 };

typedef LIST(const Change *) Changes;

typedef struct Site {
  uint32_t pc;
  const Change *change;
} Site;
typedef LIST(Site) Sites;

typedef struct Scan {
  References *references;
  const Instruction *instruction;
  Sites *sites;
} Scan;

static const Member *landing_of(const Change *change) {
  return change->old_member ? change->old_member : change->new_member;
}

void references_add(References *references, const Change *change) {
  TableEntry *slot =
      table_enter(references->arena, &references->changes, bytes_of_text(landing_of(change)->name));
  if (!slot->value)
    slot->value = ARENA_NEW(references->arena, Changes);
  LIST_PUSH(references->arena, (Changes *)slot->value, change);
}

// A virtual call that still resolves to a virtual method goes by its receivers, which are recorded.
static bool goes_by_receiver(const Change *change) {
  const Member *old = change->old_member, *new = change->new_member;
  uint32_t fixed = ACC_STATIC | ACC_PRIVATE, open = ACC_PUBLIC | ACC_PROTECTED;
  return old && new && !member_has(old, fixed) && !member_has(new, fixed) &&
         member_has(old, open) == member_has(new, open);
}

static bool moves(Program *program, const Change *change, const Constant *reference,
                  bool is_virtual) {
  if (!text_equal(landing_of(change)->descriptor, reference->descriptor))
    return false;
  if (change->kind == CHANGE_DM)
    return lookup_method(program, reference->owner, reference->name, reference->descriptor)
               .member == change->old_member;
  return text_equal(reference->owner, change->old_class->name) &&
         !(is_virtual && goes_by_receiver(change));
}

static void check_reference(const Scan *scan, const Constant *reference, bool is_virtual) {
  References *references = scan->references;
  const Changes *changes = table_get(&references->changes, reference->name);
  if (changes)
    LIST_EACH (change, *changes)
      if (moves(references->program, *change, reference, is_virtual))
        LIST_PUSH(references->arena, scan->sites, (Site){scan->instruction->pc, *change});
}

static void check_handle(const Constant *constant, void *context) {
  if (constant->kind == CONSTANT_METHOD_HANDLE)
    check_reference(context, constant->target,
                    constant->number == REF_INVOKE_VIRTUAL ||
                        constant->number == REF_INVOKE_INTERFACE);
}

static Sites *scan_method(References *references, const Winnow__Method *method) {
  Sites *sites = ARENA_NEW(references->arena, Sites);
  const Class *class = program_class(references->program, method->owner);
  const Member *member = class ? class_method(class, method->name, method->descriptor) : NULL;
  const Code *code;
  if (!member || !member->code)
    return sites;
  if (!code_decode(member, references->arena, &code, &references->program->failure)) {
    references->program->failed = true;
    return sites;
  }
  LIST_EACH (instruction, code->instructions) {
    Scan scan = {references, instruction, sites};
    Opcode opcode = instruction->opcode;
    if (opcode >= OP_GETSTATIC && opcode <= OP_INVOKEINTERFACE)
      check_reference(&scan, instruction->constant,
                      opcode == OP_INVOKEVIRTUAL || opcode == OP_INVOKEINTERFACE);
    else
      constant_visit(instruction->constant, check_handle, &scan);
  }
  return sites;
}

const Change *references_find(References *references, const Winnow__Method *method,
                              const Winnow__Fact *block) {
  if (!references->changes.entries.count)
    return NULL;
  uint64_t key =
      hash_text(hash_text(hash_text(0, method->owner), method->name), method->descriptor);
  TableEntry *slot =
      table_enter(references->arena, &references->sites, (Bytes){(uint8_t *)&key, sizeof key});
  if (!slot->value)
    slot->value = scan_method(references, method);
  LIST_EACH (site, *(const Sites *)slot->value)
    if (fact_covers(block, site->pc))
      return site->change;
  return NULL;
}
