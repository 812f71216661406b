// classes.c: classes that were renamed, moved, extracted or collapsed.
#include "base/text.h"
#include "refactor/rules/rules.h"

void rule_move_or_rename_class(Findings *findings, const Pair *pair) {
  const Entity *old = pair->sides[SIDE_OLD], *new = pair->sides[SIDE_NEW];
  bool renamed = !text_equal(old->name, new->name);
  bool moved = pair->is_moved ||
               (!old->owner && !text_equal(old->file->skim.package, new->file->skim.package));
  if (!renamed && !moved)
    return;
  const char *verb = !moved ? "renamed" : renamed ? "moved and renamed" : "moved";
  const char *type = !moved ? "Rename Class" : renamed ? "Move And Rename Class" : "Move Class";
  findings_add(findings, type, "%s %s to %s", old->full_name, verb, new->full_name);
  findings_pair(findings, pair, verb);
}

// The members that went from one class to another.
typedef struct Transfer {
  const Entity *sides[SIDE_COUNT];
  PairList members;
} Transfer;

static Table find_transfers(const Findings *findings) {
  Table transfers = {0};
  for (EntityKind kind = ENTITY_METHOD; kind <= ENTITY_FIELD; kind++)
    LIST_EACH (pair, findings->matching->pairs[kind]) {
      if (!(*pair)->is_moved)
        continue;
      Transfer fresh = {
          .sides = {(*pair)->sides[SIDE_OLD]->owner, (*pair)->sides[SIDE_NEW]->owner}};
      TableEntry *entry = table_enter(findings->arena, &transfers,
                                      (Bytes){(const uint8_t *)fresh.sides, sizeof fresh.sides});
      Transfer *transfer = entry->value =
          entry->value ? entry->value : arena_copy(findings->arena, &fresh, sizeof fresh);
      LIST_PUSH(findings->arena, &transfer->members, *pair);
    }
  return transfers;
}

// Whether the new class is what left the old one, rather than a newcomer that took a little of it.
static bool is_extracted(const Transfer *transfer) {
  const Entity *source = transfer->sides[SIDE_OLD]->match, *new = transfer->sides[SIDE_NEW];
  LIST_EACH (field, source->fields)
    if (text_starts_with((*field)->type, new->name))
      return true;
  size_t size = new->fields.count;
  LIST_EACH (method, new->methods)
    size += !(*method)->is_constructor;
  return ((transfer->members.count > 1 && 2 * transfer->members.count >= size) ||
          transfer->members.count > 4) &&
         roster_mentions(source, new->name);
}

static void name_extraction(Findings *findings, const Transfer *transfer) {
  const Entity *old = transfer->sides[SIDE_OLD], *new = transfer->sides[SIDE_NEW];
  if (matching_inherits(findings->matching, old->match, new))
    return;
  bool is_subclass = matching_inherits(findings->matching, new, old->match);
  if (!is_subclass && !is_extracted(transfer))
    return;

  findings_add(findings, is_subclass ? "Extract Subclass" : "Extract Class", "%s from class %s",
               new->full_name, old->full_name);
  findings_context(findings, old, "original type declaration");
  findings_entity(findings, new, "extracted type declaration");
  LIST_EACH (pair, transfer->members)
    findings_pair(findings, *pair, "extracted");
}

static void name_collapse(Findings *findings, const Transfer *transfer) {
  const Entity *old = transfer->sides[SIDE_OLD], *new = transfer->sides[SIDE_NEW];
  if (!matching_inherits(findings->matching, old, new->match) &&
      !matching_inherits(findings->matching, new->match, old))
    return;
  findings_add(findings, "Collapse Hierarchy", "%s to %s", old->full_name, new->full_name);
  findings_entity(findings, old, "collapsed type declaration");
  findings_entity(findings, new, "target type declaration");
}

void rule_extract_or_collapse_class(Findings *findings) {
  Table transfers = find_transfers(findings);
  TABLE_EACH (entry, transfers) {
    const Transfer *transfer = entry->value;
    const Entity *old = transfer->sides[SIDE_OLD], *new = transfer->sides[SIDE_NEW];
    if (old->match && !new->match)
      name_extraction(findings, transfer);
    else if (!old->match && new->match)
      name_collapse(findings, transfer);
  }
}

static size_t count_shared_members(const Entity *heir, const Entity *parent) {
  size_t count = 0;
  for (int fields = 0; fields < 2; fields++)
    LIST_EACH (member, fields ? parent->fields : parent->methods) {
      const Entity *source = (*member)->match;
      count += (source && source->owner == heir) ||
               (fields ? roster_field : roster_method)(heir, (*member)->name);
    }

  return count;
}

// A new supertype that takes the place of a deleted one was not extracted.
static bool lost_deleted_supertype(const Findings *findings, const Pair *pair) {
  const Entity *old = pair->sides[SIDE_OLD];
  LIST_EACH (name, old->supertypes)
    if (!text_list_has(&pair->sides[SIDE_NEW]->supertypes, *name) &&
        matching_is_alone(findings->matching, matching_class(findings->matching, old, *name)))
      return true;
  return false;
}

void rule_extract_supertype(Findings *findings, const Pair *pair) {
  const Entity *old = pair->sides[SIDE_OLD], *new = pair->sides[SIDE_NEW];
  LIST_EACH (name, new->supertypes) {
    if (text_list_has(&old->supertypes, *name))
      continue;
    const Entity *parent = matching_class(findings->matching, new, *name);
    if (!matching_is_alone(findings->matching, parent) || lost_deleted_supertype(findings, pair))
      continue;

    if (shape_is_interface(parent->node) && !count_shared_members(old, parent))
      continue;
    findings_add(findings,
                 shape_is_interface(parent->node) ? "Extract Interface" : "Extract Superclass",
                 "%s from classes [%s]", parent->full_name, old->full_name);
    findings_entity(findings, parent, "extracted super-type declaration");
    findings_entity(findings, old, "original sub-type declaration");
    findings_entity(findings, new, "sub-type declaration after extraction");
  }
}
