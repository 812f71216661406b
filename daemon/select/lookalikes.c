// Each stage pairs the orphans that agree in some traits, and that no other orphan agrees with.
#include "select/lookalikes.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "change/descriptor.h"
#include "classfile/code.h"

enum {
  BY_OWNER = 1 << 0, // For a class, the one around it.
  BY_NAME = 1 << 1,  // Without its package or owner; or as a namesake was renamed.
  BY_TYPE = 1 << 2,  // For a class, the kinds of its members.
  BY_CONTENT = 1 << 3,
  BY_MEMBER_NAMES = 1 << 4,
  IN_ORDER = 1 << 5, // Several may agree, if each version has as many.
  MERGING = 1 << 6,  // Several old ones may become one.
};

static const unsigned CLASS_STAGES[] = {
    BY_OWNER | BY_NAME | BY_CONTENT,
    BY_NAME | BY_CONTENT,
    BY_CONTENT | BY_MEMBER_NAMES,
    BY_OWNER | BY_NAME,
    BY_NAME,
    BY_TYPE | BY_MEMBER_NAMES,
    BY_CONTENT,
    BY_TYPE,
};

static const unsigned MEMBER_STAGES[] = {
    BY_OWNER | BY_NAME | BY_TYPE,
    BY_OWNER | BY_NAME,
    BY_NAME | BY_TYPE | BY_CONTENT | MERGING,
    BY_OWNER | BY_TYPE | BY_CONTENT | IN_ORDER,
    BY_TYPE | BY_CONTENT,
    BY_OWNER | BY_TYPE,
};

// A pair can make others plain, as an outer class does for those inside it.
enum { PASS_LIMIT = 12 };

typedef struct Stage {
  unsigned traits;
  const Mapping *draft;
  Table renames; // A member's old name to its new one.
  Arena *arena;
} Stage;

static uint64_t hash_sorts(const char *descriptor) {
  uint64_t hash = *descriptor == '(';
  Bytes type;
  for (const char *rest = descriptor;
       *descriptor == '(' && descriptor_next_parameter(&rest, &type);)
    hash = hash_number(hash, *type.data == '[' ? 'L' : *type.data);
  return hash;
}

// Leaves out the names that the code uses, since those may have changed with it.
static uint64_t hash_member(const Member *member, Arena *arena) {
  uint64_t hash = hash_number(hash_sorts(member->descriptor), member->body);
  const Code *code;
  Error ignored;
  if (member->code && code_decode(member, arena, &code, &ignored))
    LIST_EACH (instruction, code->instructions) {
      const Constant *constant = instruction->constant;
      hash = hash_number(hash_number(hash, instruction->opcode), (uint64_t)instruction->operand);
      if (constant)
        hash = hash_text(hash_number(hash, (uint64_t)constant->number), constant->text);
    }
  return hash;
}

static uint64_t hash_class(const Class *class, unsigned traits, Arena *arena) {
  const MemberList *lists[] = {&class->fields, &class->methods};
  uint64_t sum = class->declaration.flags & (ACC_INTERFACE | ACC_ABSTRACT | ACC_ENUM);
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    LIST_EACH (member, *lists[i]) {
      bool by_name = traits & BY_MEMBER_NAMES && !member_has(member, ACC_SYNTHETIC);
      sum += hash_text(traits & BY_CONTENT ? hash_member(member, arena)
                                           : hash_sorts(member->descriptor),
                       by_name ? member->name : NULL);
    }
  return sum;
}

static const char *new_class_name(const Stage *stage, Side side, const char *name) {
  return side == SIDE_OLD && name ? mapping_class_name(stage->draft, side, name) : name;
}

static const char *own_name(const Class *class) {
  bool is_inside = class->outer && text_starts_with(class->name, class->outer);
  return is_inside ? class->name + strlen(class->outer) : path_name(class->name);
}

static uint64_t key_of_class(const Stage *stage, Side side, const Class *class) {
  uint64_t key = 0;
  if (stage->traits & BY_OWNER)
    key = hash_text(key, new_class_name(stage, side, class->outer));
  if (stage->traits & BY_NAME)
    key = hash_text(key, class->simple_name ? class->simple_name : own_name(class));
  if (stage->traits & (BY_TYPE | BY_CONTENT))
    key = hash_number(key, hash_class(class, stage->traits, stage->arena));
  return key;
}

static uint64_t key_of_member(const Stage *stage, Side side, const Member *member) {
  uint64_t key = hash_number(hash_sorts(member->descriptor), member_has(member, ACC_STATIC));
  const char *renamed = side == SIDE_OLD ? table_get(&stage->renames, member->name) : NULL;
  if (stage->traits & BY_OWNER)
    key = hash_text(key, new_class_name(stage, side, member->owner->name));
  if (stage->traits & BY_NAME)
    key = hash_text(key, renamed ? renamed : member->name);
  if (stage->traits & BY_TYPE)
    key = hash_text(key, side == SIDE_OLD ? mapping_descriptor(stage->draft, side,
                                                               member->descriptor, stage->arena)
                                          : member->descriptor);
  return stage->traits & BY_CONTENT ? hash_number(key, hash_member(member, stage->arena)) : key;
}

static bool is_accounted_for(const Stage *stage, Side side, const Proposal *orphan) {
  return orphan->members[side] ? mapping_member(stage->draft, side, orphan->members[side]) != NULL
                               : mapping_class(stage->draft, side, orphan->classes[side]) != NULL;
}

static void join_group(const Stage *stage, Side side, const Proposal *orphan, Table *groups) {
  const Member *member = orphan->members[side];
  uint64_t key = member ? key_of_member(stage, side, member)
                        : key_of_class(stage, side, orphan->classes[side]);
  TableEntry *slot = table_enter(stage->arena, groups, (Bytes){(const uint8_t *)&key, sizeof key});
  slot->value = slot->value ? slot->value : ARENA_NEW(stage->arena, Orphans);
  LIST_PUSH(stage->arena, &((Orphans *)slot->value)->sides[side], *orphan);
}

static void pair_group(const Orphans *group, unsigned traits, Arena *arena, ProposalList *out) {
  const ProposalList *old = &group->sides[SIDE_OLD], *new = &group->sides[SIDE_NEW];
  bool merges = new->count == 1 && (old->count == 1 || traits & MERGING);
  if (!merges && !(traits & IN_ORDER && old->count == new->count))
    return;
  for (size_t i = 0; i < old->count; i++) {
    Proposal pair = old->items[i];
    pair.classes[SIDE_NEW] = new->items[merges ? 0 : i].classes[SIDE_NEW];
    pair.members[SIDE_NEW] = new->items[merges ? 0 : i].members[SIDE_NEW];
    LIST_PUSH(arena, out, pair);
  }
}

static void run_stage(const Pairing *pairing, const Orphans *orphans, unsigned traits, Arena *arena,
                      ProposalList *proposals) {
  Stage stage = {.traits = traits, .arena = arena_new()};
  stage.draft = mapping_draft(pairing, proposals->items, proposals->count, stage.arena);
  LIST_EACH (known, *proposals)
    if (known->members[SIDE_OLD] &&
        !text_equal(known->members[SIDE_OLD]->name, known->members[SIDE_NEW]->name))
      table_put(stage.arena, &stage.renames, known->members[SIDE_OLD]->name,
                known->members[SIDE_NEW]->name);
  Table groups = {0};
  for (Side side = SIDE_OLD; side < SIDE_COUNT; side++)
    LIST_EACH (orphan, orphans->sides[side])
      if (!is_accounted_for(&stage, side, orphan))
        join_group(&stage, side, orphan, &groups);
  TABLE_EACH (group, groups)
    pair_group(group->value, traits, arena, proposals);
  arena_free(stage.arena);
}

static void run_stages(const Pairing *pairing, const Orphans *orphans, const unsigned *stages,
                       size_t count, Arena *arena, ProposalList *proposals) {
  if (!orphans->sides[SIDE_OLD].count || !orphans->sides[SIDE_NEW].count)
    return;
  for (size_t stage = 0, passes = 1; stage < count;) {
    size_t earlier = proposals->count;
    run_stage(pairing, orphans, stages[stage], arena, proposals);
    stage = proposals->count > earlier && passes++ < PASS_LIMIT ? 0 : stage + 1;
  }
}

void lookalikes_of_classes(const Pairing *pairing, const Orphans *orphans, Arena *arena,
                           ProposalList *proposals) {
  run_stages(pairing, orphans, CLASS_STAGES, COUNT_OF(CLASS_STAGES), arena, proposals);
}

void lookalikes_of_members(const Pairing *pairing, const Orphans *orphans, Arena *arena,
                           ProposalList *proposals) {
  run_stages(pairing, orphans, MEMBER_STAGES, COUNT_OF(MEMBER_STAGES), arena, proposals);
}
