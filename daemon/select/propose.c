#include "select/propose.h"

#include <string.h>

#include "base/text.h"
#include "change/descriptor.h"
#include "select/lookalikes.h"

// Only what one version lacks is proposed, so that each rename shows among the atomic changes and
// the rules for reflection see it.
typedef struct Proposer {
  const ChangeSet *set;
  Arena *arena;
  Orphans classes, members;
  Table orphans; // The set of their addresses.
  ProposalList proposals;
} Proposer;

// A type from source may have the wrong package, or `/` for `$`.
static bool same_simple_type(Bytes a, Bytes b) {
  size_t i = a.size, j = b.size;
  while (i && j && a.data[i - 1] == b.data[j - 1] && !strchr("/$", a.data[i - 1]))
    i--, j--;
  return (i <= 1 || strchr("/$", a.data[i - 1])) && (j <= 1 || strchr("/$", b.data[j - 1])) &&
         i < a.size && (*a.data == '[') == (*b.data == '[');
}

// A constructor may have parameters of the compiler's before those of the source.
static bool has_parameters(const Member *method, const char *descriptor) {
  const char *compiled = method->descriptor;
  uint32_t count = descriptor_parameter_count(compiled);
  uint32_t written = descriptor_parameter_count(descriptor);
  const Class *class = method->owner;
  if (member_is_constructor(method) && class->declaration.flags & ACC_ENUM)
    written += 2;
  else if (member_is_constructor(method) && class->outer && !(class->nested_flags & ACC_STATIC))
    written += 1;
  if (count != written)
    return false;
  Bytes a, b;
  for (; count > descriptor_parameter_count(descriptor); count--)
    descriptor_next_parameter(&compiled, &a);
  while (descriptor_next_parameter(&compiled, &a) && descriptor_next_parameter(&descriptor, &b))
    if (!same_simple_type(a, b))
      return false;
  return true;
}

const Member *propose_member(Program *program, ElementName name) {
  const Class *class = program_class(program, name.class_name);
  if (!class || !name.name)
    return NULL;
  const Member *namesake = NULL, *fitting = NULL;
  size_t namesakes = 0, fits = 0;
  bool is_method = *name.descriptor == '(';
  LIST_EACH (member, is_method ? class->methods : class->fields) {
    if (!text_equal(member->name, name.name) || member_has(member, ACC_SYNTHETIC))
      continue;
    if (text_equal(member->descriptor, name.descriptor))
      return member;
    namesake = member;
    namesakes++;
    if (is_method && has_parameters(member, name.descriptor)) {
      fitting = member;
      fits++;
    }
  }
  return fits == 1 ? fitting : namesakes == 1 ? namesake : NULL;
}

static Bytes identity_of(const Proposal *proposal, Side side) {
  const void *address = proposal->members[side] ? (const void *)&proposal->members[side]
                                                : (const void *)&proposal->classes[side];
  return (Bytes){address, sizeof(void *)};
}

static void note_orphan(Proposer *proposer, Side side, const Class *class, const Member *member) {
  Proposal orphan = {0};
  orphan.classes[side] = class;
  orphan.members[side] = member;
  table_enter(proposer->arena, &proposer->orphans, identity_of(&orphan, side));
  LIST_PUSH(proposer->arena, &(member ? &proposer->members : &proposer->classes)->sides[side],
            orphan);
}

static void find_orphans(Proposer *proposer) {
  LIST_EACH (each, proposer->set->changes) {
    const Change *change = *each;
    if (change->kind == CHANGE_DC || change->kind == CHANGE_DM || change->kind == CHANGE_DF)
      note_orphan(proposer, SIDE_OLD, change->old_class, change->old_member);
    if (change->kind == CHANGE_AC || change->kind == CHANGE_AM || change->kind == CHANGE_AF)
      note_orphan(proposer, SIDE_NEW, change->new_class, change->new_member);
  }
}

static void propose_successor(Proposer *proposer, const Successor *successor) {
  Proposal proposal = {0};
  for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
    Program *program = pairing_program(proposer->set->pairing, side);
    proposal.classes[side] = program_class(program, successor->sides[side].class_name);
    proposal.members[side] = propose_member(program, successor->sides[side]);
    if (!proposal.members[side] != !successor->sides[side].name ||
        !table_find(&proposer->orphans, identity_of(&proposal, side)))
      return;
  }
  LIST_PUSH(proposer->arena, &proposer->proposals, proposal);
}

bool propose_has_room(const ChangeSet *set) {
  Proposer proposer = {.set = set, .arena = arena_new()};
  find_orphans(&proposer);
  bool has_room = true;
  for (Side side = SIDE_OLD; side < SIDE_COUNT; side++)
    has_room &= proposer.classes.sides[side].count || proposer.members.sides[side].count;
  arena_free(proposer.arena);
  return has_room;
}

const Mapping *propose_mapping(const ChangeSet *set, SuccessorList successors, Arena *arena) {
  Proposer proposer = {.set = set, .arena = arena};
  find_orphans(&proposer);
  LIST_EACH (successor, successors)
    propose_successor(&proposer, successor);
  lookalikes_of_classes(set->pairing, &proposer.classes, arena, &proposer.proposals);
  lookalikes_of_members(set->pairing, &proposer.members, arena, &proposer.proposals);
  return mapping_new(set->pairing, proposer.proposals.items, proposer.proposals.count, arena);
}
