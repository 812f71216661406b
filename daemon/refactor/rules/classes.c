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

static void name_extraction(Findings *findings, const Transfer *transfer) {
  const Entity *old = transfer->sides[SIDE_OLD], *new = transfer->sides[SIDE_NEW];
  if (matching_inherits(findings->matching, old->match, new))
    return;
  bool is_subclass = matching_inherits(findings->matching, new, old->match);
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

static void name_supertype(Findings *findings, const Entity *parent, PairList heirs) {
  Buffer names = {.arena = findings->arena};
  LIST_EACH (heir, heirs)
    buffer_format(&names, "%s%s", names.size ? ", " : "", (*heir)->sides[SIDE_OLD]->full_name);
  findings_add(findings,
               shape_is_interface(parent->node) ? "Extract Interface" : "Extract Superclass",
               "%s from classes [%s]", parent->full_name, buffer_text(&names));
  findings_entity(findings, parent, "extracted super-type declaration");
  LIST_EACH (heir, heirs) {
    findings_entity(findings, (*heir)->sides[SIDE_OLD], "original sub-type declaration");
    findings_entity(findings, (*heir)->sides[SIDE_NEW], "sub-type declaration after extraction");
  }
}

typedef struct Family {
  const Entity *parent;
  PairList heirs;
} Family;

void rule_extract_supertype(Findings *findings) {
  Arena *arena = findings->arena;
  Table families = {0};
  LIST_EACH (class, findings->matching->classes[SIDE_NEW])
    if (!(*class)->match)
      table_put(arena, &families, (*class)->name, NULL);
  LIST_EACH (pair, findings->matching->pairs[ENTITY_CLASS]) {
    const Entity *heir = (*pair)->sides[SIDE_NEW];
    LIST_EACH (name, heir->supertypes) {
      const Entity *parent =
          table_has(&families, *name) ? matching_class(findings->matching, heir, *name) : NULL;
      if (!matching_is_alone(findings->matching, parent))
        continue;
      TableEntry *entry = table_enter(arena, &families, bytes_of_text(parent->full_name));
      Family *family = entry->value = entry->value ? entry->value : ARENA_NEW(arena, Family);
      family->parent = parent;
      LIST_PUSH(arena, &family->heirs, *pair);
    }
  }
  TABLE_EACH (entry, families) {
    const Family *family = entry->value;
    if (family)
      name_supertype(findings, family->parent, family->heirs);
  }
}
