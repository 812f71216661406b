// LCm and LCf: for each heir of a changed declaration, where lookups land before and after.
#include "base/text.h"
#include "change/ancestry.h"
#include "change/differ.h"
#include "change/heirs.h"
#include "change/numbered.h"
#include "change/references.h"
#include "model/names.h"

typedef struct Landings {
  Landing old, new;
} Landings;

// A name and descriptor of a field or a method.
typedef struct Signature {
  const char *name;
  const char *descriptors[SIDE_COUNT]; // The new one is NULL if it names a class that is gone.
  Table resolutions;                   // An old class's name to Landings.
} Signature;

// What all heirs share.
typedef struct Survey {
  Differ *differ;
  Arena *arena;
  Table ancestries[SIDE_COUNT];
  Table signatures;
} Survey;

// A class where lookups start.
typedef struct Start {
  Survey *survey;
  const Ancestry *old, *new;
  Table reported; // A set of the addresses of old landings, or of Signatures for hidden ones.
} Start;

static const Ancestry *ancestry(Survey *survey, Side side, const char *name) {
  const Ancestry *found = table_get(&survey->ancestries[side], name);
  if (!found) {
    found = ancestry_of(pairing_program(survey->differ->pairing, side), name, survey->arena);
    table_put(survey->arena, &survey->ancestries[side], name, found);
  }
  return found;
}

static bool is_method(const Signature *signature) {
  return *signature->descriptors[SIDE_OLD] == '(';
}

static Landing resolve(const Ancestry *from, const Signature *signature, Side side) {
  const char *descriptor = signature->descriptors[side];
  if (!descriptor)
    return (Landing){0};
  return is_method(signature) ? ancestry_method(from, signature->name, descriptor)
                              : ancestry_field(from, signature->name, descriptor);
}

static const Landings *resolutions(Survey *survey, Signature *signature, const char *old_owner,
                                   const char *new_owner) {
  Landings *found = table_get(&signature->resolutions, old_owner);
  if (!found) {
    found = ARENA_NEW(survey->arena, Landings);
    found->old = resolve(ancestry(survey, SIDE_OLD, old_owner), signature, SIDE_OLD);
    found->new = resolve(ancestry(survey, SIDE_NEW, new_owner), signature, SIDE_NEW);
    table_put(survey->arena, &signature->resolutions, old_owner, found);
  }
  return found;
}

// Sources seldom come with their libraries, so there a missing type is taken to declare nothing
// that java.lang.Object does not.
static bool is_doubtful(const Start *start, const Signature *signature, Landing landing) {
  return landing.uncertain &&
         (start->old->program->origin == ORIGIN_CLASS_FILE ||
          ancestry_object_declares(signature->name, signature->descriptors[SIDE_OLD]));
}

static const char *describe(const Start *start, const Signature *signature, Landing landing) {
  Arena *arena = start->survey->differ->arena;
  const Member *member = landing.member;
  if (member)
    return text_format(
        arena, "now lands in %s",
        name_of_member(arena, member->owner->name, member->name, member->descriptor));
  return is_doubtful(start, signature, landing) ? "may now land in a missing supertype"
                                                : "now lands nowhere";
}

static void report(Start *start, const Signature *signature, const Member *old, Landing new) {
  Differ *differ = start->survey->differ;
  const void *key = old ? (const void *)old : signature;
  TableEntry *seen =
      table_enter(differ->scratch, &start->reported, (Bytes){(const uint8_t *)&key, sizeof key});
  if (seen->value)
    return;
  seen->value = start;
  const Class *class = start->new->class;
  differ_report(differ,
                (Change){.kind = is_method(signature) ? CHANGE_LCM : CHANGE_LCF,
                         .old_class = start->old->class,
                         .new_class = class,
                         .old_member = old,
                         .new_member = new.member,
                         .subject = name_of_member(differ->arena, class->name, signature->name,
                                                   signature->descriptors[SIDE_OLD]),
                         .detail = describe(start, signature, new)});
}

static const Member *partner(const Start *start, const Member *old) {
  return pairing_member(start->survey->differ->pairing, SIDE_OLD, old);
}

static bool is_inherited_private(const Member *member, const Class *class) {
  return member->owner != class && member_has(member, ACC_PRIVATE);
}

static bool differ_in_member(const Start *start, Landings landings) {
  if (!landings.old.member || !landings.new.member)
    return landings.old.member != landings.new.member;
  return partner(start, landings.old.member) != landings.new.member;
}

static void compare(Start *start, const Signature *signature, Landings landings) {
  if (!differ_in_member(start, landings))
    return;
  if (landings.old.member)
    report(start, signature, landings.old.member, landings.new);
  bool made_up = landings.new.member &&numbered_method(landings.new.member);
  if (is_doubtful(start, signature, landings.old) && !made_up)
    report(start, signature, NULL, landings.new);
}

// Whether other changes say all that there is to say of a member that resolution found.
static bool is_told_otherwise(const Start *start, const Signature *signature, Landings resolved) {
  const Member *old = resolved.old.member;
  const Member *new = resolved.new.member;
  if (!old)
    return false;
  bool own = old->owner == start->old->class;
  // References to renumbered methods are compared by where they land, as part of the code.
  if (numbered_method(old))
    return own || !partner(start, old) ||
           pairing_may_rename(start->survey->differ->pairing, old->name, old->descriptor);
  if (!own || partner(start, old) || is_doubtful(start, signature, resolved.new))
    return false;
  // From source, a field that changes its type is found again under its name.
  return !new || new->owner == start->new->class || is_inherited_private(new, start->new->class);
}

static Landing dispatch(const Ancestry *receiver, Landing resolved) {
  return resolved.member ? ancestry_dispatch(receiver, resolved.member) : resolved;
}

// Compares what a call runs on this class if it names `owner`, the class or one of its supertypes.
static void compare_selection(Start *start, const Signature *signature, const Class *owner,
                              Landings resolved) {
  const Member *old = resolved.old.member;
  bool turns_virtual = old && old->owner == owner && !member_has(old, ACC_STATIC) &&
                       member_is_virtual(resolved.new.member);
  if (member_is_virtual(old) || turns_virtual)
    compare(start, signature,
            (Landings){dispatch(start->old, resolved.old), dispatch(start->new, resolved.new)});
}

// A type that is no longer a supertype is left out: no call names it for this class any more, and
// that is a CD.
static void compare_selections(Start *start, Signature *signature) {
  Landings previous = {0};
  TABLE_EACH (type, start->old->types) {
    const Class *owner = type->value;
    const char *name =
        owner ? pairing_class_name(start->survey->differ->pairing, SIDE_OLD, owner->name) : NULL;
    if (!name || !table_has(&start->new->types, name))
      continue;
    Landings resolved = *resolutions(start->survey, signature, owner->name, name);
    bool repeated = member_is_virtual(resolved.old.member) &&
                    resolved.old.member == previous.old.member &&
                    resolved.new.member == previous.new.member;
    if (!repeated)
      compare_selection(start, signature, owner, resolved);
    previous = resolved;
  }
}

// A missing supertype may declare the method, and call it.
static void compare_hidden_selection(Start *start, const Signature *signature) {
  const char *const *descriptors = signature->descriptors;
  if (!descriptors[SIDE_NEW] ||
      !ancestry_may_hide(start->old, signature->name, descriptors[SIDE_OLD]) ||
      !is_doubtful(start, signature, (Landing){.uncertain = true}))
    return;
  Member old = {.name = signature->name,
                .descriptor = descriptors[SIDE_OLD],
                .declaration.flags = ACC_PUBLIC};
  Member new = old;
  new.descriptor = descriptors[SIDE_NEW];
  compare(start, signature,
          (Landings){ancestry_dispatch(start->old, &old), ancestry_dispatch(start->new, &new)});
}

static void compare_signature(Start *start, Signature *signature) {
  const Class *class = start->old->class;
  Landings resolved = *resolutions(start->survey, signature, class->name, start->new->class->name);
  if (is_told_otherwise(start, signature, resolved))
    return;
  if (is_method(signature)) {
    compare_selections(start, signature);
    compare_hidden_selection(start, signature);
  }
  const Member *old = resolved.old.member;
  if (!differ_in_member(start, resolved))
    return;
  // Reached through a subclass, a private member is an error everywhere but in its own nest.
  if (!old || !is_inherited_private(old, class) ||
      references_in_nest(start->old->program, old, class->name))
    compare(start, signature, resolved);
}

static Signature *signature_of(Survey *survey, const char *key, const char *name,
                               const char *descriptor) {
  Signature *signature = table_get(&survey->signatures, key);
  if (!signature) {
    signature = ARENA_NEW(survey->arena, Signature);
    signature->name = name;
    signature->descriptors[SIDE_OLD] = text_copy(survey->arena, descriptor);
    signature->descriptors[SIDE_NEW] = pairing_descriptor(
        survey->differ->pairing, SIDE_OLD, signature->descriptors[SIDE_OLD], survey->arena);
    table_put(survey->arena, &survey->signatures, key, signature);
  }
  return signature;
}

static void compare_members(Start *start, const Heir *heir, Side side, const MemberList *members,
                            Table *seen) {
  const Differ *differ = start->survey->differ;
  LIST_EACH (member, *members) {
    if (*member->name == '<' || !heir_inherits(heir, member->name))
      continue;
    const char *descriptor =
        side == SIDE_OLD
            ? member->descriptor
            : pairing_descriptor(differ->pairing, side, member->descriptor, differ->scratch);
    if (!descriptor)
      continue;
    const char *key = text_format(differ->scratch, "%s.%s", member->name, descriptor);
    if (table_add(differ->scratch, seen, key))
      compare_signature(start, signature_of(start->survey, key, member->name, descriptor));
  }
}

static bool misses_a_type_of_its_own(const Ancestry *one, const Ancestry *other) {
  TABLE_EACH (type, one->types) {
    const TableEntry *same = table_find(&other->types, type->key);
    if (!type->value && (!same || same->value))
      return true;
  }
  return false;
}

// If a missing supertype came or went, lookups moved whose very names are unknown.
static void compare_missing_types(const Start *start) {
  if (start->old->program->origin == ORIGIN_CLASS_FILE &&
      (misses_a_type_of_its_own(start->old, start->new) ||
       misses_a_type_of_its_own(start->new, start->old)))
    differ_report(start->survey->differ, (Change){.kind = CHANGE_LCM,
                                                  .old_class = start->old->class,
                                                  .new_class = start->new->class,
                                                  .detail = "a missing supertype came or went"});
}

static void compare_heir(Survey *survey, const char *old_name, const Heir *heir) {
  const char *new_name = pairing_class_name(survey->differ->pairing, SIDE_OLD, old_name);
  if (!new_name || !program_entry(survey->differ->set->after, new_name))
    return;
  Start start = {.survey = survey,
                 .old = ancestry(survey, SIDE_OLD, old_name),
                 .new = ancestry(survey, SIDE_NEW, new_name)};
  if (!start.old->class || !start.new->class)
    return;
  Table seen = {0};
  for (Side side = SIDE_OLD; side < SIDE_COUNT; side++)
    TABLE_EACH (type, (side == SIDE_OLD ? start.old : start.new)->types) {
      const Class *class = type->value;
      if (!class)
        continue;
      compare_members(&start, heir, side, &class->fields, &seen);
      compare_members(&start, heir, side, &class->methods, &seen);
    }
  compare_missing_types(&start);
}

void differ_compare_lookups(Differ *differ) {
  Survey survey = {.differ = differ, .arena = arena_new()};
  Table heirs = heirs_find(differ->set, survey.arena);
  TABLE_EACH (heir, heirs) {
    differ->scratch = arena_new();
    compare_heir(&survey, (const char *)heir->key.data, heir->value);
    arena_free(differ->scratch);
    differ->scratch = NULL;
  }
  arena_free(survey.arena);
}
