// impact.h: which facts of an earlier snapshot the changes since then reach.
#pragma once

#include "graph/recording.h"
#include "prove/prove.h"
#include "select/rules/cause.h"

typedef struct Impact Impact;

// With no prover, nothing is proved: that is the yardstick of selection by method.
Impact *impact_new(ChangeSet *set, const Mapping *mapping, Prover *prover, Arena *arena);

const ChangeSet *impact_changes(const Impact *impact);

// The changes to a class of the old version, and to its members; lookups are not among them.
typedef LIST(const Change *) ChangeList;
ChangeList impact_changes_in(const Impact *impact, const char *class_name);

// A change to an annotation type that the class or one of its members carries, or NULL.
const Change *impact_on_annotations(const Impact *impact, const char *class_name);

// Why a test that links the class must run, though the class may be the same; see dangling.h.
const Cause *impact_on_linking(const Impact *impact, const char *class_name);

// The changes that give a class other modifiers or direct supertypes: those that only reflection
// can tell, and those that reach all its users.
ChangeList impact_outlines(const Impact *impact);
ChangeList impact_retyped(const Impact *impact);

// A change that no rule covers, and that so reaches every test; or NULL.
const Cause *impact_on_all(const Impact *impact);

// Returns why a test with this fact must run, or NULL. Blocks and calls are left to threats.h.
// Unless impact_may_dangle(), it is NULL for a fact whose name is not among impact_heirs().
const Cause *impact_on_fact(Impact *impact, const Winnow__Fact *fact);

// The old classes that the changes bear on directly, with the names that are new; and those with
// all classes below them.
TextList impact_classes(const Impact *impact);
TextList impact_heirs(const Impact *impact);

bool impact_may_dangle(const Impact *impact); // False if impact_on_linking() is NULL for all.

// False if it is certain, without reading the class, that its methods all mean what they did. The
// second is false if that is so for all but impact_classes().
bool impact_may_concern(const Impact *impact, const char *class_name);
bool impact_may_concern_any(const Impact *impact);

// The change for which an old method needs a proof, or its deletion; or NULL.
const Change *impact_on_method(const Impact *impact, const Member *method);

// A change to an old method that leaves its code the same, or NULL.
const Change *impact_cosmetic(const Impact *impact, const Member *method);

// The lookups that landed in a method of this class, and now do not.
ChangeList impact_redirected(const Impact *impact, const char *class_name);

const Member *impact_counterpart(const Impact *impact, const Member *old); // Or NULL.

// Whether its counterpart has another name, owner or descriptor.
bool impact_renames(const Impact *impact, const Member *old);
bool impact_renames_class(const Impact *impact, const Class *old);

// `new` is NULL for the counterpart, which there must be.
const Winnow__Proof *impact_prove(Impact *impact, const Member *old, const Member *new);

// Fails if a class could not be read, in which case no earlier answer counts.
bool impact_check(const Impact *impact, Error *err);
