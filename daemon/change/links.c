// Dependences between changes. A change needs the additions that its new version refers to, and a
// deletion needs the changes that took away the references to it.
#include "base/file.h"
#include "base/text.h"
#include "change/ancestry.h"
#include "change/change.h"
#include "change/descriptor.h"
#include "change/pairing.h"
#include "change/references.h"

typedef LIST(Change *) ChangeList;

// What only one side has: its AC, AM and AF, or its DC, DM and DF.
typedef struct Unpaired {
  Table classes;  // Name to Change.
  Table members;  // A Member's address to Change.
  Table mentions; // The name by which source code mentions it, to ChangeList.
} Unpaired;

typedef struct Linker {
  const ChangeSet *set;
  Arena *arena, *scratch;
  Unpaired unpaired[SIDE_COUNT];
  Table declarations[SIDE_COUNT]; // A class's name to the ChangeList that can move lookups.
  Table links;                    // A set of pairs of addresses.
} Linker;

// One side of one change, whose references are being followed.
typedef struct Referrer {
  Linker *linker;
  Change *change;
  Side side;
} Referrer;

static const Class *class_on(const Change *change, Side side) {
  return side == SIDE_OLD ? change->old_class : change->new_class;
}

static const Member *member_on(const Change *change, Side side) {
  return side == SIDE_OLD ? change->old_member : change->new_member;
}

static bool is_unpaired_member(const Change *change) {
  return change->kind == CHANGE_AM || change->kind == CHANGE_DM || change->kind == CHANGE_AF ||
         change->kind == CHANGE_DF;
}

static bool is_unpaired_class(const Change *change) {
  return change->kind == CHANGE_AC || change->kind == CHANGE_DC;
}

static bool is_lookup(const Change *change) {
  return change->kind == CHANGE_LCM || change->kind == CHANGE_LCF;
}

static void depend(Linker *linker, Change *change, const Change *needed) {
  const Change *pair[] = {change, needed};
  TableEntry *entry =
      table_enter(linker->scratch, &linker->links, (Bytes){(const uint8_t *)pair, sizeof pair});
  if (change != needed && !entry->value)
    LIST_PUSH(linker->arena, &change->dependences, needed);
  entry->value = change;
}

static void file_under(Arena *arena, Table *table, const char *key, Change *change) {
  TableEntry *entry = table_enter(arena, table, bytes_of_text(key));
  if (!entry->value)
    entry->value = ARENA_NEW(arena, ChangeList);
  LIST_PUSH(arena, (ChangeList *)entry->value, change);
}

static const char *simple_name(const Class *class) {
  return class->simple_name ? class->simple_name : path_name(class->name);
}

static void index_change(Linker *linker, Change *change, Side side) {
  Arena *arena = linker->scratch;
  Unpaired *unpaired = &linker->unpaired[side];
  const Class *class = class_on(change, side);
  const Member *member = member_on(change, side);
  if (!class)
    return;
  if (is_unpaired_class(change)) {
    table_put(arena, &unpaired->classes, class->name, change);
    file_under(arena, &unpaired->mentions, simple_name(class), change);
  } else if (is_unpaired_member(change) && member) {
    table_enter(arena, &unpaired->members, (Bytes){(const uint8_t *)&member, sizeof member})
        ->value = change;
    file_under(arena, &unpaired->mentions,
               member_is_constructor(member) ? simple_name(class) : member->name, change);
  }
  if (is_unpaired_class(change) || is_unpaired_member(change) || change->kind == CHANGE_CD)
    file_under(arena, &linker->declarations[side], class->name, change);
}

static void refer_to(const Referrer *referrer, Change *target) {
  if (referrer->side == SIDE_NEW)
    depend(referrer->linker, referrer->change, target);
  else
    depend(referrer->linker, target, referrer->change);
}

static void refer_to_class(const Referrer *referrer, Bytes name) {
  const TableEntry *entry = table_find(&referrer->linker->unpaired[referrer->side].classes, name);
  if (entry)
    refer_to(referrer, entry->value);
}

static void refer_to_descriptor(const Referrer *referrer, const char *descriptor) {
  for (Bytes name; descriptor_next_class(&descriptor, &name);)
    refer_to_class(referrer, name);
}

static void refer_to_member(const Referrer *referrer, const Member *member) {
  const TableEntry *entry = table_find(&referrer->linker->unpaired[referrer->side].members,
                                       (Bytes){(const uint8_t *)&member, sizeof member});
  if (entry)
    refer_to(referrer, entry->value);
}

static void refer_to_constant(const Constant *constant, void *context) {
  const Referrer *referrer = context;
  const Linker *linker = referrer->linker;
  const char *owner = constant->owner;
  if (constant->descriptor)
    refer_to_descriptor(referrer, constant->descriptor);
  if (!owner)
    return;
  if (*owner == '[')
    refer_to_descriptor(referrer, owner);
  else
    refer_to_class(referrer, bytes_of_text(owner));
  if (constant->kind == CONSTANT_CLASS ||
      (*constant->name != '<' &&
       !table_has(&linker->unpaired[referrer->side].mentions, constant->name)))
    return;
  Program *program = pairing_program(linker->set->pairing, referrer->side);
  Landing landing = constant->kind == CONSTANT_FIELD
                        ? lookup_field(program, owner, constant->name, constant->descriptor)
                        : lookup_method(program, owner, constant->name, constant->descriptor);
  refer_to_member(referrer, landing.member);
}

static bool takes_arguments(const Member *method, uint32_t count) {
  uint32_t parameters = descriptor_parameter_count(method->descriptor);
  return count == UINT32_MAX || count == parameters ||
         (member_has(method, ACC_VARARGS) && count + 1 >= parameters);
}

// `member` is NULL for a class. A name before a dot may be a field's or a type's.
static bool fits_mention(const Mention *mention, const Member *member) {
  if (!member)
    return true;
  if (!member_is_method(member))
    return mention->kind == MENTION_FIELD;
  return mention->kind == MENTION_METHOD && takes_arguments(member, mention->argument_count);
}

static void refer_to_mentions(const Referrer *referrer, const Member *member) {
  const Table *index = &referrer->linker->unpaired[referrer->side].mentions;
  LIST_EACH (mention, member->mentions) {
    const ChangeList *targets = table_get(index, mention->name);
    if (targets)
      LIST_EACH (target, *targets)
        if (fits_mention(mention, member_on(*target, referrer->side)))
          refer_to(referrer, *target);
  }
}

static bool refer_from_body(Referrer *referrer, const Member *member, Error *err) {
  refer_to_mentions(referrer, member);
  if (!member->code)
    return true;
  Arena *arena = arena_new();
  const Code *code;
  bool ok = references_decode(member, arena, &code, err);
  if (ok)
    references_visit(code, refer_to_constant, referrer);
  arena_free(arena);
  return ok;
}

static void refer_from_class(const Referrer *referrer, const Class *class) {
  if (class->super)
    refer_to_class(referrer, bytes_of_text(class->super));
  LIST_EACH (interface, class->interfaces)
    refer_to_class(referrer, bytes_of_text(*interface));
  if (class->outer)
    refer_to_class(referrer, bytes_of_text(class->outer));
}

static bool link_side(Linker *linker, Change *change, Side side, Error *err) {
  Referrer referrer = {linker, change, side};
  const Class *class = class_on(change, side);
  const Member *member = member_on(change, side);
  if (!class || change->verdict == VERDICT_PRESERVING)
    return true;
  refer_to_class(&referrer, bytes_of_text(class->name));
  if (is_unpaired_class(change) || change->aspects & ASPECT_BIT(ASPECT_SUPERTYPES))
    refer_from_class(&referrer, class);
  if (!member || change->kind == CHANGE_CD)
    return true;
  refer_to_member(&referrer, member); // An initialiser refers to its field.
  if (is_unpaired_member(change))
    refer_to_descriptor(&referrer, member->descriptor);
  if (change->kind == CHANGE_AF || change->kind == CHANGE_DF)
    return true;
  return refer_from_body(&referrer, member, err);
}

static bool is_like(const Member *member, const Member *landing) {
  return member && landing && text_equal(member->name, landing->name) &&
         text_equal(member->descriptor, landing->descriptor);
}

static bool moves_member(const Change *cause, const Change *lookup) {
  if (cause->kind == CHANGE_CD && !(cause->aspects & ASPECT_BIT(ASPECT_MODIFIERS)))
    return false;
  const Member *member = cause->new_member ? cause->new_member : cause->old_member;
  return is_like(member, lookup->old_member) || is_like(member, lookup->new_member);
}

static bool moves_supertypes(const Change *cause) {
  return is_unpaired_class(cause) || cause->aspects & ASPECT_BIT(ASPECT_SUPERTYPES);
}

// The changes of declarations at and above the class where a lookup starts, in either version.
static ChangeList changes_above(const Linker *linker, const Change *lookup, Arena *arena) {
  ChangeList found = {0};
  for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
    Program *program = pairing_program(linker->set->pairing, side);
    const Ancestry *ancestry = ancestry_of(program, class_on(lookup, side)->name, arena);
    TABLE_EACH (type, ancestry->types) {
      const TableEntry *entry = table_find(&linker->declarations[side], type->key);
      if (entry)
        LIST_EACH (change, *(const ChangeList *)entry->value)
          LIST_PUSH(arena, &found, *change);
    }
  }
  return found;
}

// Changed supertypes are the cause unless a member of a surviving class explains it.
static void link_lookup(Linker *linker, Change *lookup) {
  Arena *arena = arena_new();
  ChangeList above = changes_above(linker, lookup, arena);
  bool explained = false;
  LIST_EACH (cause, above)
    if (moves_member(*cause, lookup)) {
      depend(linker, lookup, *cause);
      explained = explained || ((*cause)->old_class && (*cause)->new_class);
    }
  LIST_EACH (cause, above)
    if (!explained && moves_supertypes(*cause))
      depend(linker, lookup, *cause);
  arena_free(arena);
}

static bool link_all(Linker *linker, Error *err) {
  LIST_EACH (change, linker->set->changes) {
    (*change)->dependences.count = 0;
    index_change(linker, *change, SIDE_OLD);
    index_change(linker, *change, SIDE_NEW);
  }
  LIST_EACH (change, linker->set->changes) {
    if (is_lookup(*change))
      link_lookup(linker, *change);
    else if (!link_side(linker, *change, SIDE_OLD, err) ||
             !link_side(linker, *change, SIDE_NEW, err))
      return false;
  }
  return true;
}

bool changes_link(ChangeSet *set, Arena *arena, Error *err) {
  Linker linker = {.set = set, .arena = arena, .scratch = arena_new()};
  bool ok = link_all(&linker, err);
  arena_free(linker.scratch);
  return ok && program_check(set->before, err) && program_check(set->after, err);
}
