// Compares a class member by member.
#include "base/text.h"
#include "change/code_compare.h"
#include "change/differ.h"
#include "change/numbered.h"
#include "change/references.h"

typedef struct ClassPair {
  Differ *differ;
  const Class *old, *new; // One may be NULL.
  Aspects aspects;        // Of the class, found among its members.
} ClassPair;

static Change change_of(const ClassPair *pair, ChangeKind kind, const Member *old,
                        const Member *new) {
  return (Change){.kind = kind,
                  .old_class = pair->old,
                  .new_class = pair->new,
                  .old_member = old,
                  .new_member = new};
}

static void report(const ClassPair *pair, ChangeKind kind, const Member *old, const Member *new) {
  differ_report(pair->differ, change_of(pair, kind, old, new));
}

// The kind of a change to a member's code or initialiser.
static ChangeKind body_kind(const Member *member) {
  if (member_is_method(member))
    return member_is_class_initialiser(member) ? CHANGE_CSFI : CHANGE_CM;
  return member_has(member, ACC_STATIC) ? CHANGE_CSFI : CHANGE_CFI;
}

static bool has_source_initialiser(const Member *member) {
  return member->owner->origin == ORIGIN_SOURCE && !member_is_method(member) && member->body;
}

static void report_unpaired(const ClassPair *pair, Side side, const Member *member) {
  const Member *old = side == SIDE_OLD ? member : NULL;
  const Member *new = side == SIDE_NEW ? member : NULL;
  if (member_is_class_initialiser(member))
    report(pair, CHANGE_CSFI, old, new);
  else if (member_is_method(member))
    report(pair, side == SIDE_NEW ? CHANGE_AM : CHANGE_DM, old, new);
  else
    report(pair, side == SIDE_NEW ? CHANGE_AF : CHANGE_DF, old, new);
  if (has_source_initialiser(member))
    report(pair, body_kind(member), old, new);
}

static const char *preserving_cause(CodeComparison comparison, Arena *arena) {
  const char *parts[3];
  size_t count = 0;
  if (comparison.lines_moved)
    parts[count++] = "lines";
  if (comparison.local_names_differ)
    parts[count++] = "local names";
  if (comparison.renumbered)
    parts[count++] = "compiler-made names";
  Buffer out = {.arena = arena};
  for (size_t i = 0; i < count; i++)
    buffer_format(&out, "%s%s", i == 0 ? "only " : i + 1 < count ? ", " : " and ", parts[i]);
  buffer_format(&out, " differ");
  return buffer_text(&out);
}

static bool compare_code(const ClassPair *pair, const Member *old, const Member *new) {
  Differ *differ = pair->differ;
  const Code *old_code;
  const Code *new_code;
  if (!references_decode(old, differ->scratch, &old_code, differ->err) ||
      !references_decode(new, differ->scratch, &new_code, differ->err))
    return false;
  CodeComparison comparison = code_compare(differ->pairing, old_code, new_code);
  comparison.lines_moved |= !text_equal(old->owner->source_file, new->owner->source_file);
  Change change = change_of(pair, body_kind(new), old, new);
  change.lines_moved = comparison.lines_moved;
  change.line = comparison.line;
  if (!comparison.differs) {
    if (!comparison.lines_moved && !comparison.local_names_differ && !comparison.renumbered)
      return true;
    change.verdict = VERDICT_PRESERVING;
    change.cause = preserving_cause(comparison, differ->arena);
  }
  differ_report(differ, change);
  return true;
}

static bool compare_members(const ClassPair *pair, const Member *old, const Member *new) {
  differ_compare_member_declarations(pair->differ, old, new);
  if (old->code && new->code)
    return compare_code(pair, old, new);
  if (!old->code && !new->code && old->body == new->body)
    return true;
  Change change = change_of(pair, body_kind(new), old, new);
  if (new->owner->origin == ORIGIN_CLASS_FILE) {
    // The JVM ignores the ConstantValue of an instance field: constructors assign it.
    if (change.kind == CHANGE_CFI)
      return true;
    change.lines_moved = member_is_method(new);
    change.cause = !member_is_method(new) ? "the constant differs"
                   : new->code            ? "it had no code"
                                          : "it no longer has code";
  }
  differ_report(pair->differ, change);
  return true;
}

// For each new member, the old one or NULL. Old members that are left over are reported.
static const Member **pair_members(const ClassPair *pair, const MemberList *old,
                                   const MemberList *new) {
  const Member **partners = ARENA_ARRAY(pair->differ->scratch, const Member *, new->count);
  LIST_EACH (member, *old) {
    const Member *partner =
        pair->new ? pairing_member(pair->differ->pairing, SIDE_OLD, member) : NULL;
    if (partner && !partners[partner - new->items])
      partners[partner - new->items] = member;
    else
      report_unpaired(pair, SIDE_OLD, member);
  }
  return partners;
}

typedef bool (*MemberFilter)(const Member *);

static bool is_ordered(const Member *member) {
  return !numbered_method(member) && !member_is_class_initialiser(member);
}

static bool has_static_initialiser(const Member *member) {
  return has_source_initialiser(member) && member_has(member, ACC_STATIC);
}

static bool has_instance_initialiser(const Member *member) {
  return has_source_initialiser(member) && !member_has(member, ACC_STATIC);
}

// Among the pairs that pass `counts`, finds the index of a new member that was overtaken.
static bool find_reordering(const MemberList *new, const Member **partners, MemberFilter counts,
                            size_t *at) {
  const Member *previous = NULL;
  for (*at = 0; *at < new->count; ++*at) {
    const Member *old = partners[*at];
    if (!old || !counts(old) || !counts(&new->items[*at]))
      continue;
    if (previous && old < previous)
      return true;
    previous = old;
  }
  return false;
}

static void compare_order(ClassPair *pair, const MemberList *new, const Member **partners) {
  size_t at;
  if (find_reordering(new, partners, is_ordered, &at))
    pair->aspects |= ASPECT_BIT(ASPECT_MEMBER_ORDER);
  const MemberFilter sequences[] = {has_static_initialiser, has_instance_initialiser};
  for (size_t i = 0; i < COUNT_OF(sequences); i++) {
    if (!find_reordering(new, partners, sequences[i], &at))
      continue;
    const Member *field = &new->items[at];
    Change change = change_of(pair, body_kind(field), partners[at], field);
    change.detail = "order of initialisation";
    if (partners[at]->body == field->body) // Otherwise it has its change already.
      differ_report(pair->differ, change);
  }
}

static bool compare_lists(ClassPair *pair, const MemberList *old, const MemberList *new) {
  const Member **partners = pair_members(pair, old, new);
  for (size_t i = 0; i < new->count; i++) {
    if (!partners[i])
      report_unpaired(pair, SIDE_NEW, &new->items[i]);
    else if (!compare_members(pair, partners[i], &new->items[i]))
      return false;
  }
  compare_order(pair, new, partners);
  return true;
}

bool differ_compare_classes(Differ *differ, const Class *old, const Class *new) {
  static const Class absent;
  ClassPair pair = {.differ = differ, .old = old, .new = new};
  if (!old || !new)
    report(&pair, new ? CHANGE_AC : CHANGE_DC, NULL, NULL);
  const Class *before = old ? old : &absent;
  const Class *after = new ? new : &absent;
  if (!compare_lists(&pair, &before->fields, &after->fields) ||
      !compare_lists(&pair, &before->methods, &after->methods))
    return false;
  if (before->initialiser_blocks != after->initialiser_blocks) {
    Change change = change_of(&pair, CHANGE_CFI, NULL, NULL);
    change.detail = "initialiser blocks";
    differ_report(differ, change);
  }
  if (old && new)
    differ_compare_class_declarations(differ, old, new, pair.aspects);
  return true;
}
