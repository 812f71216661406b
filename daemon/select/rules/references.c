#include "select/rules/references.h"

#include "base/text.h"
#include "change/lookup.h"
#include "change/references.h"
#include "classfile/classfile.h"

typedef LIST(const Change *) Changes;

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

static bool moves(Program *program, const Change *change, Reference reference) {
  const Constant *named = reference.member;
  if (!text_equal(landing_of(change)->descriptor, named->descriptor))
    return false;
  if (change->kind == CHANGE_LCM || change->kind == CHANGE_LCF)
    return text_equal(named->owner, change->old_class->name) &&
           !(reference.is_virtual && goes_by_receiver(change));
  Landing landing = (named->kind == CONSTANT_FIELD ? lookup_field : lookup_method)(
      program, named->owner, named->name, named->descriptor);
  return landing.member == change->old_member;
}

static bool may_mention_any(const References *references, const Class *class) {
  TABLE_EACH (name, references->changes)
    if (classfile_has_text(class, (const char *)name->key.data))
      return true;
  return false;
}

const Change *references_find(const References *references, const Member *method) {
  // Past a few names, decoding the method is cheaper than searching its class for each.
  if (references->changes.entries.count <= 4 && !may_mention_any(references, method->owner))
    return NULL;
  Arena *scratch = arena_new();
  ReferenceList found = references_of(references->program, method, scratch);
  const Change *moved = NULL;
  LIST_EACH (reference, found) {
    const Changes *changes = table_get(&references->changes, reference->member->name);
    for (size_t i = 0; changes && i < changes->count && !moved; i++)
      moved = moves(references->program, changes->items[i], *reference) ? changes->items[i] : NULL;
  }
  arena_free(scratch);
  return moved;
}
