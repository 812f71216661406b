#include "select/explain/delta.h"

#include "base/message.h"
#include "base/text.h"
#include "prove/verdicts.h"
#include "select/compare/compare.h"
#include "select/compare/coverage.h"
#include "select/propose.h"
#include "select/rules/successors.h"

typedef struct Entry {
  const Change *change;
  bool is_cosmetic;
  TagList refactorings;
} Entry;

typedef struct Key {
  uintptr_t parts[6];
} Key;

static Key key_of(const Change *change) {
  return (Key){{change->kind, change->aspects, (uintptr_t)change->old_class,
                (uintptr_t)change->new_class, (uintptr_t)change->old_member,
                (uintptr_t)change->new_member}};
}

static Entry *entry_of(const Delta *delta, const Change *change) {
  Key key = key_of(change);
  const TableEntry *found = table_find(&delta->entries, (Bytes){(uint8_t *)&key, sizeof key});
  return found ? found->value : NULL;
}

// Before proofs have made other changes preserving too.
static void enter_changes(Delta *delta) {
  LIST_EACH (change, delta->set->changes) {
    Key key = key_of(*change);
    Entry entry = {*change, (*change)->verdict == VERDICT_PRESERVING, {0}};
    table_enter(delta->arena, &delta->entries, (Bytes){(uint8_t *)&key, sizeof key})->value =
        arena_copy(delta->arena, &entry, sizeof entry);
  }
}

static void add_refactoring(Delta *delta, const Coverage *coverage,
                            const Refactoring *refactoring) {
  Arena *arena = delta->arena;
  Winnow__Refactoring *whole = compare_describe_refactoring(refactoring, true, arena);
  Winnow__TaggedRefactoring *tagged = MESSAGE_NEW(arena, tagged_refactoring);
  Bitset covered = coverage_of(coverage, refactoring, arena);
  BITSET_EACH (index, &covered) {
    const Change *change = delta->set->changes.items[index];
    compare_tag_by(whole, delta->set, change, arena);
    TagList *tags = &entry_of(delta, change)->refactorings;
    LIST_PUSH(arena, tags, tagged);
  }
  tagged->type = whole->type;
  tagged->description = whole->description;
  tagged->tag = whole->tag;
  LIST_PUSH(arena, &delta->refactorings, tagged);
}

bool delta_between(Edition *old, Edition *new, Arena *arena, Delta **out, Error *err) {
  Delta *delta = *out = ARENA_NEW(arena, Delta);
  *delta = (Delta){.sides = {old, new}, .arena = arena};
  ChangeSet *unsettled;
  if (!changes_find(old->program, new->program, arena, &unsettled, err) ||
      !changes_find(old->program, new->program, arena, &delta->set, err) ||
      !changes_link(delta->set, arena, err))
    return false;
  SourceFileList sources[SIDE_COUNT] = {0};
  const Winnow__Snapshot *snapshots[] = {old->snapshot, new->snapshot};
  successors_read_sources(&(Blobs){.store = new->store}, snapshots, arena, sources);
  Detection detection = refactor_detect(sources, arena);
  delta->mapping = propose_mapping(unsettled, detection.successors, arena);
  delta->prover = prover_new(delta->mapping, (ProverOptions){.keep_edges = true}, arena);
  delta->impact = impact_new(unsettled, delta->mapping, delta->prover, arena);
  enter_changes(delta);
  if (!verdicts_settle(delta->set, delta->mapping, arena, err))
    return false;
  const Coverage *coverage = coverage_new(delta->set, arena);
  LIST_EACH (refactoring, detection.refactorings)
    add_refactoring(delta, coverage, refactoring);
  return true;
}

const Change *delta_own(const Delta *delta, const Change *twin) {
  const Entry *entry = entry_of(delta, twin);
  return entry ? entry->change : NULL;
}

TagList delta_refactorings_of(const Delta *delta, const Change *change) {
  return entry_of(delta, change)->refactorings;
}

bool delta_is_trivial(const Delta *delta, const Change *change) {
  const Entry *entry = entry_of(delta, change);
  return entry->is_cosmetic && !entry->refactorings.count;
}

static bool has_own_code(const Edition *edition, const Member *method) {
  return method && method->code && program_entry(edition->program, method->owner->name);
}

const Member *delta_rival(const Delta *delta, const Change *change) {
  const Member *old = change->old_member, *successor = mapping_successor(delta->mapping, old);
  const Member *new = successor ? successor : change->new_member;
  bool is_told_elsewhere = change->kind == CHANGE_CD || (change->kind == CHANGE_LCM && successor);
  return !is_told_elsewhere && has_own_code(delta->sides[SIDE_OLD], old) &&
                 has_own_code(delta->sides[SIDE_NEW], new)
             ? new
             : NULL;
}

const Winnow__Proof *delta_proof(const Delta *delta, const Change *change) {
  const Member *rival = delta_rival(delta, change);
  return rival ? prove(delta->prover, change->old_member, rival) : NULL;
}

const char *delta_key_of(const Change *change, Arena *arena) {
  return text_format(arena, "%s %s %x", change_kind_name(change->kind), change->subject,
                     change->aspects);
}
