// change.h: the atomic changes between two versions of a program.
#pragma once

#include "model/program.h"

typedef enum ChangeKind {
  CHANGE_CM,   // A method's code changed. For a class initialiser this is a CSFI.
  CHANGE_AM,   // A method was added; so is each of an added class.
  CHANGE_DM,   // A method was deleted; so is each of a deleted class.
  CHANGE_AF,   // A field was added.
  CHANGE_DF,   // A field was deleted.
  CHANGE_CFI,  // An instance field's initialiser or an initialiser block changed; from source only.
  CHANGE_CSFI, // A static field's initialiser or constant, or the class initialiser, changed.
  CHANGE_LCM,  // A method lookup lands elsewhere.
  CHANGE_LCF,  // A field lookup lands elsewhere.
  CHANGE_AC,   // A class was added.
  CHANGE_DC,   // A class was deleted.
  CHANGE_CD,   // A declaration differs in another way.
} ChangeKind;

typedef enum Verdict { VERDICT_UNPROVED, VERDICT_PRESERVING, VERDICT_DIVERGING } Verdict;

typedef struct Change Change;
struct Change {
  ChangeKind kind;
  // What changed, on each side where it exists. Members are NULL if it is the class itself. A class
  // initialiser that comes or goes is a CSFI with one NULL member.
  //
  // For LCm and LCf the classes are where the lookup starts: the receiver's class, or the owner
  // named by a reference. The members are where it lands, perhaps in a library. The old one is NULL
  // if a missing supertype hides it; a lookup that found nothing before is no change.
  const Class *old_class, *new_class;
  const Member *old_member, *new_member;
  Aspects aspects; // Of a CD.

  // A CM is preserving if only debug tables, encodings or compiler-made names differ.
  Verdict verdict;
  const char *cause; // Why it is, or is not, proved.
  // Of a diverging one: the class and line of the new code where the versions first part, if known.
  const char *parting_class;
  uint32_t parting_line;
  bool lines_moved; // Of a CM or CSFI: some instruction is on another line.

  const char *subject; // For people: `shop.Cart.add(Item)`.
  const char *detail;  // For people, or "": `annotations`, `now lands in shop.Base.add(Item)`.
  const char *file;    // In the new version, unless it is only in the old.
  uint32_t line;       // Of the first difference if that is known, else the declaration; or zero.
  LIST(const Change *) dependences; // Changes without which this one would not compile.
};

typedef struct ChangeSet {
  Program *before, *after;
  LIST(Change *) changes; // Ordered by class, then by line.
  const struct Pairing *pairing;
} ChangeSet;

// Reads only the classes whose digests differ and those that lookups lead through. Members of the
// two versions are paired by name, and compiler-made names by content.
bool changes_find(Program *before, Program *after, Arena *arena, ChangeSet **out, Error *err);

// Fills in `dependences`, which selection does not need.
bool changes_link(ChangeSet *set, Arena *arena, Error *err);

bool change_is_gain(const Change *change); // AC, AM or AF.
bool change_is_loss(const Change *change); // DC, DM or DF.

const char *change_kind_name(ChangeKind kind); // "CM", "LCm" and so on.
const char *verdict_name(Verdict verdict);
