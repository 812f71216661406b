// impact.h: which facts of an earlier snapshot the changes since then reach.
#pragma once

#include "graph/recording.h"
#include "select/rules/cause.h"

typedef struct Impact Impact;

bool impact_new(Program *before, Program *after, Arena *arena, Impact **out, Error *err);

const ChangeSet *impact_changes(const Impact *impact);

// The changes to a class that both versions have, and to its members; lookups are not among them.
typedef LIST(const Change *) ChangeList;
ChangeList impact_changes_in(const Impact *impact, const char *class_name);

// A change to an annotation type that the class or one of its members carries, or NULL.
const Change *impact_on_annotations(const Impact *impact, const char *class_name);

// A change that no rule covers, and that so reaches every test; or NULL.
const Cause *impact_on_all(const Impact *impact);

// Returns why a test with this fact must run, or NULL. Sets `*harmless` if the fact meets a change
// that is proved not to matter to it.
const Cause *impact_on_fact(Impact *impact, const Recording *recording, const Winnow__Fact *fact,
                            const Change **harmless);

// Fails if a class could not be read, in which case no earlier answer counts.
bool impact_check(const Impact *impact, Error *err);
