#include "select/rules/impact.h"

#include "base/text.h"
#include "change/pairing.h"
#include "classfile/classfile.h"
#include "prove/hierarchy.h"
#include "prove/linking.h"
#include "prove/verdicts.h"
#include "select/rules/dangling.h"
#include "select/rules/frames.h"
#include "select/rules/references.h"

// What the changes mean for one class of the old version.
typedef struct ClassImpact {
  ChangeList changes;
  ChangeList redirected; // Calls that landed in a method of this class, and now do not.
  const Cause *on_users, *on_holders, *on_lookups;
  const Change *on_annotations;
} ClassImpact;

struct Impact {
  Arena *arena;
  ChangeSet *set;
  Table classes; // Name to ClassImpact.
  TextList class_names, heirs;
  References references;
  Dangling *dangling;
  ChangeList deleted_classes, outlines, retyped;
  const Change *first_rename;
  const Mapping *mapping;
  Prover *prover;
  const Cause *on_all;
};

static ClassImpact *enter_class(Impact *impact, const char *name) {
  TableEntry *slot = table_enter(impact->arena, &impact->classes, bytes_of_text(name));
  if (!slot->value)
    slot->value = ARENA_NEW(impact->arena, ClassImpact);
  return slot->value;
}

static const ClassImpact *find_class(const Impact *impact, const char *name) {
  static const ClassImpact none;
  const ClassImpact *class = table_get(&impact->classes, name);
  return class ? class : &none;
}

static void blame(Impact *impact, const Cause **cause, const Change *change, const char *how) {
  if (!*cause)
    *cause = cause_of_change(impact->arena, change, how);
}

static void reach_users(Impact *impact, const Change *change) {
  if (change->kind == CHANGE_CD && !change->old_member)
    LIST_PUSH(impact->arena, &impact->retyped, change);
  blame(impact, &enter_class(impact, change->old_class->name)->on_users, change,
        "the test uses that class");
}

static void add_class_added(Impact *impact, const Change *change) {
  const char *name = change->new_class->name;
  const Program *after = impact->set->after;
  blame(impact, &enter_class(impact, name)->on_lookups, change, "the test looked for that name");
  if (after->find_in_libraries && after->find_in_libraries(after->libraries, name))
    blame(impact, &impact->on_all, change, "it hides a library's class");
}

// A class with no instances of its own and no initialiser can go unnoticed: its methods that ran
// are deleted methods like any others, and whatever names it needs a proof.
static void add_class_deleted(Impact *impact, const Change *change) {
  const Class *old = change->old_class, *successor = mapping_class_successor(impact->mapping, old);
  ClassImpact *class = enter_class(impact, old->name);
  blame(impact, &class->on_lookups, change, "the test looked for that name");
  if (successor) {
    if (!hierarchy_same_outline(impact->mapping, old, successor))
      LIST_PUSH(impact->arena, &impact->outlines, change);
    return;
  }
  LIST_PUSH(impact->arena, &impact->deleted_classes, change);
  if (!(old->declaration.flags & ACC_ABSTRACT))
    blame(impact, &class->on_holders, change, "the test holds an instance of that class");
  if (class_method(old, "<clinit>", "()V"))
    reach_users(impact, change);
}

static void add_lookup_change(Impact *impact, const Change *change) {
  const Member *old = change->old_member;
  if (!old && !change->new_member) {
    reach_users(impact, change); // A supertype is missing, so any lookup may have moved.
    return;
  }
  references_add(&impact->references, change);
  // The mapping's check has followed every call that landed in a renamed method.
  if (change->kind == CHANGE_LCF || impact_renames(impact, old))
    return;
  bool is_abstract = change->old_class->declaration.flags & (ACC_ABSTRACT | ACC_INTERFACE);
  if (old && old->code && program_entry(impact->set->before, old->owner->name)) {
    ClassImpact *landing = enter_class(impact, old->owner->name);
    LIST_PUSH(impact->arena, &landing->redirected, change);
  } else if (!old || !member_has(old, ACC_ABSTRACT) || !is_abstract) {
    // No probe saw such calls, which libraries make too. A proxy has only its interfaces to show.
    ClassImpact *class = enter_class(impact, change->old_class->name);
    bool is_interface = change->old_class->declaration.flags & ACC_INTERFACE;
    blame(impact, is_interface ? &class->on_users : &class->on_holders, change,
          "the test holds an instance of that class");
  }
}

static void add_change(Impact *impact, const Change *change) {
  if (change->kind == CHANGE_AC) {
    add_class_added(impact, change);
  } else if (change->kind == CHANGE_LCM || change->kind == CHANGE_LCF) {
    add_lookup_change(impact, change);
  } else if (change->old_class && !change->new_class) {
    ClassImpact *class = enter_class(impact, change->old_class->name);
    LIST_PUSH(impact->arena, &class->changes, change);
    if (change->kind == CHANGE_DC)
      add_class_deleted(impact, change);
  } else if (change->old_class && change->new_class) {
    ClassImpact *class = enter_class(impact, change->old_class->name);
    LIST_PUSH(impact->arena, &class->changes, change);
    if (linking_objection(impact->mapping, change))
      reach_users(impact, change);
    else if (change->kind == CHANGE_CD && !change->old_member &&
             !hierarchy_same_outline(impact->mapping, change->old_class, change->new_class))
      LIST_PUSH(impact->arena, &impact->outlines, change);
    if (change->kind == CHANGE_DM || change->kind == CHANGE_DF || linking_needs_references(change))
      references_add(&impact->references, change);
    if (!change->old_member && (change->aspects & ASPECT_BIT(ASPECT_NAME)))
      blame(impact, &enter_class(impact, change->new_class->name)->on_lookups, change,
            "the test looked for that name");
  }
}

static void spread_annotation_change(Impact *impact, const char *type, const Change *change) {
  Program *before = impact->set->before;
  const char *descriptor = text_format(impact->arena, "L%s;", type);
  TABLE_EACH (entry, before->entries) {
    const Class *class = program_class(before, (const char *)entry->key.data);
    if (!class || find_class(impact, class->name)->on_annotations ||
        !classfile_has_text(class, descriptor))
      continue;
    enter_class(impact, class->name)->on_annotations = change;
    if (class->declaration.flags & ACC_ANNOTATION)
      spread_annotation_change(impact, class->name, change);
  }
}

// The JDK parses an annotation type once, for whoever asks first.
static void add_annotation_change(Impact *impact, const Change *change) {
  const Class *type = change->old_class;
  if (!type || !(type->declaration.flags & ACC_ANNOTATION) || change->verdict == VERDICT_PRESERVING)
    return;
  reach_users(impact, change);
  spread_annotation_change(impact, type->name, change);
}

static bool is_rename(const Impact *impact, const Change *change) {
  if (change->kind == CHANGE_DC)
    return impact_renames_class(impact, change->old_class);
  return (change->kind == CHANGE_DM || change->kind == CHANGE_DF) &&
         impact_renames(impact, change->old_member);
}

static void list_classes(Impact *impact) {
  Table heirs = {0};
  TABLE_EACH (entry, impact->classes) {
    LIST_PUSH(impact->arena, &impact->class_names, (const char *)entry->key.data);
    program_subtypes(impact->set->before, (const char *)entry->key.data, impact->arena, &heirs);
  }
  TABLE_EACH (entry, heirs)
    LIST_PUSH(impact->arena, &impact->heirs, (const char *)entry->key.data);
}

Impact *impact_new(ChangeSet *set, const Mapping *mapping, Prover *prover, Arena *arena) {
  Impact *impact = ARENA_NEW(arena, Impact);
  *impact = (Impact){.arena = arena,
                     .set = set,
                     .references = {.arena = arena, .program = set->before},
                     .dangling = dangling_new(set, arena),
                     .mapping = mapping,
                     .prover = prover};
  verdicts_name_successors(set, mapping, arena);
  LIST_EACH (change, set->changes) {
    add_change(impact, *change);
    add_annotation_change(impact, *change);
    if (!impact->first_rename && is_rename(impact, *change))
      impact->first_rename = *change;
  }
  list_classes(impact);
  return impact;
}

const ChangeSet *impact_changes(const Impact *impact) {
  return impact->set;
}

ChangeList impact_changes_in(const Impact *impact, const char *class_name) {
  return find_class(impact, class_name)->changes;
}

const Change *impact_on_annotations(const Impact *impact, const char *class_name) {
  return find_class(impact, class_name)->on_annotations;
}

const Cause *impact_on_linking(const Impact *impact, const char *class_name) {
  return dangling_in(impact->dangling, class_name);
}

ChangeList impact_outlines(const Impact *impact) {
  return impact->outlines;
}

ChangeList impact_retyped(const Impact *impact) {
  return impact->retyped;
}

const Cause *impact_on_all(const Impact *impact) {
  return impact->on_all;
}

bool impact_check(const Impact *impact, Error *err) {
  return program_check(impact->set->before, err) && program_check(impact->set->after, err);
}

TextList impact_classes(const Impact *impact) {
  return impact->class_names;
}

TextList impact_heirs(const Impact *impact) {
  return impact->heirs;
}

bool impact_may_dangle(const Impact *impact) {
  return dangling_is_possible(impact->dangling);
}

bool impact_may_concern_any(const Impact *impact) {
  return impact->references.changes.entries.count || impact->deleted_classes.count ||
         impact->first_rename;
}

bool impact_may_concern(const Impact *impact, const char *class_name) {
  return impact_may_concern_any(impact) || table_has(&impact->classes, class_name);
}

const Change *impact_on_method(const Impact *impact, const Member *method) {
  LIST_EACH (each, find_class(impact, method->owner->name)->changes) {
    const Change *change = *each;
    if (change->old_member == method &&
        (change->kind == CHANGE_CD ? linking_needs_proof(change)
                                   : change->verdict != VERDICT_PRESERVING))
      return change;
  }
  LIST_EACH (deleted, impact->deleted_classes)
    if (classfile_has_text(method->owner, (*deleted)->old_class->name))
      return *deleted;
  const Change *moved = references_find(&impact->references, method);
  return moved || !mapping_touches(impact->mapping, method) ? moved : impact->first_rename;
}

const Change *impact_cosmetic(const Impact *impact, const Member *method) {
  LIST_EACH (change, find_class(impact, method->owner->name)->changes)
    if ((*change)->old_member == method && (*change)->verdict == VERDICT_PRESERVING)
      return *change;
  return NULL;
}

ChangeList impact_redirected(const Impact *impact, const char *class_name) {
  return find_class(impact, class_name)->redirected;
}

const Member *impact_counterpart(const Impact *impact, const Member *old) {
  return mapping_member(impact->mapping, SIDE_OLD, old);
}

bool impact_renames_class(const Impact *impact, const Class *old) {
  return mapping_class_successor(impact->mapping, old);
}

bool impact_renames(const Impact *impact, const Member *old) {
  return mapping_successor(impact->mapping, old);
}

const Winnow__Proof *impact_prove(Impact *impact, const Member *old, const Member *new) {
  if (!impact->prover)
    return proof_unproved(impact->arena, "no proofs were asked for");
  return prove(impact->prover, old, new ? new : impact_counterpart(impact, old));
}

// Code follows a renamed field, but a framework that found it by its name does not.
static const Cause *on_field(Impact *impact, const Winnow__Fact *access) {
  LIST_EACH (change, find_class(impact, access->name)->changes) {
    const Member *old = (*change)->old_member;
    if (((*change)->kind == CHANGE_DF || (*change)->kind == CHANGE_CSFI) && old &&
        text_equal(old->name, access->member) && (access->facet || !impact_renames(impact, old)))
      return cause_of_change(impact->arena, *change, "the test uses that field");
  }
  return NULL;
}

// Nothing is known of what happened in such a class, not even which receivers it had.
static const Cause *on_opaque(Impact *impact, const char *name) {
  const ClassImpact *class = find_class(impact, name);
  const char *how = "that class could not be observed";
  LIST_EACH (change, class->changes)
    if ((*change)->verdict != VERDICT_PRESERVING)
      return cause_of_change(impact->arena, *change, how);
  return class->redirected.count ? cause_of_change(impact->arena, class->redirected.items[0], how)
                                 : NULL;
}

const Cause *impact_on_fact(Impact *impact, const Winnow__Fact *fact) {
  switch (fact->kind) {
  case FACT(USE): {
    const Cause *cause = find_class(impact, fact->name)->on_users;
    return cause ? cause : impact_on_linking(impact, fact->name);
  }
  case FACT(LOOK):
    return impact_on_linking(impact, fact->name);
  case FACT(HOLD):
    return find_class(impact, fact->name)->on_holders;
  case FACT(LOOKUP):
    return find_class(impact, fact->name)->on_lookups;
  case FACT(FIELD_READ):
  case FACT(FIELD_WRITE):
    return on_field(impact, fact);
  case FACT(FRAME):
    return frames_check(impact, fact, impact->arena);
  case FACT(OPAQUE):
    return on_opaque(impact, fact->name);
  default:
    return NULL;
  }
}
