#include "prove/proposals.h"

#include <string.h>

#include "base/text.h"

static Proposal parse(const Subject *subject, const Pairing *pairing, char *text) {
  char *arrow = strstr(text, ">>") ? strstr(text, ">>") + 1 : strchr(text, '>');
  assert_non_null(arrow);
  *arrow = '\0';
  const char *names[SIDE_COUNT] = {text, arrow + 1};
  Proposal proposal = {0};
  for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
    Program *program = pairing_program(pairing, side);
    proposal.classes[side] = cases_class(subject, program, names[side]);
    proposal.members[side] = cases_member(subject, program, names[side]);
    assert_non_null(proposal.classes[side]);
    assert_true(proposal.members[side] || !strchr(names[side], '.'));
  }
  return proposal;
}

ProposalList proposals_parse(const Subject *subject, const Pairing *pairing, const char *text) {
  ProposalList proposals = {0};
  for (char *rest = text_copy(subject->arena, text); rest && *rest;)
    LIST_PUSH(subject->arena, &proposals, parse(subject, pairing, strsep(&rest, " ")));
  return proposals;
}

static void assert_leads_back(const Mapping *mapping, Side side, const MemberList *members) {
  LIST_EACH (member, *members) {
    const Member *other = mapping_member(mapping, side, member);
    const Member *back = other ? mapping_member(mapping, side_opposite(side), other) : member;
    assert_non_null(back);
    assert_true(back == member || (side == SIDE_OLD && back->owner != member->owner));
  }
}

const Mapping *proposals_map(const Subject *subject, ProposalList *out) {
  const Pairing *pairing = cases_pair(subject, NULL);
  *out = proposals_parse(subject, pairing, subject->item->input);
  const Mapping *mapping = mapping_new(pairing, out->items, out->count, subject->arena);
  for (Side side = SIDE_OLD; side < SIDE_COUNT; side++)
    TABLE_EACH (slot, mapping_program(mapping, side)->entries) {
      const Class *class = ((const ProgramEntry *)slot->value)->class;
      assert_leads_back(mapping, side, &class->fields);
      assert_leads_back(mapping, side, &class->methods);
    }
  return mapping;
}
