// matcher.h: what the phases of the matching share: the pairs so far, and what their code says of
// names that were replaced. The phases are listed last; matching.c calls them.
#pragma once

#include "refactor/match/statements.h"
#include "refactor/model/catalog.h"

typedef struct Matcher {
  Matching *matching;
  Catalog *catalog;
  Arena *arena;
  Table votes;       // Two names to how often the second took the place of the first.
  Table substitutes; // A name to the TextList of those that took its place.
  Table class_names; // The old simple name of a renamed class to its new one.
  Table class_words; // The same, for a Substitution.
  Table routes;      // An old and a new class, between which a method moved.
} Matcher;

// Pairs two classes or members, and compares their code.
Pair *matcher_pair(Matcher *matcher, Entity *old, Entity *new);
void matcher_guess(Matcher *matcher, Entity *old, Entity *new);
BodyMatch *matcher_add_body(Matcher *matcher, Entity *old, Entity *new, Alignment alignment);

void matcher_index_body(const Matcher *matcher, BodyMatch *body); // After its pairs have changed.

// How often the name of `new` stands in matched code where that of `old` stood.
size_t matcher_votes(const Matcher *matcher, const Entity *old, const Entity *new);
TextList matcher_substitutes(const Matcher *matcher, const Entity *old);

bool matcher_has_route(const Matcher *matcher, const Entity *old, const Entity *new); // Of classes.

// A hash of the entity's type, or of its parameters' types, in which an old class has its new name.
uint64_t matcher_type(const Matcher *matcher, const Entity *entity);
uint64_t matcher_parameter_types(const Matcher *matcher, const Entity *method);

// Whether one of an old and a new class, or of what they were or became, inherits from the other.
bool matcher_are_kin(const Matcher *matcher, const Entity *old, const Entity *new);

EntityList matcher_lone(const Matcher *matcher, EntityList entities); // Those without a match.

// The methods or fields of one side that have no match yet.
EntityList matcher_lone_members(const Matcher *matcher, Side side, EntityKind kind);

void classes_match_by_name(Matcher *matcher);
void classes_match_by_content(Matcher *matcher);
void members_match_by_signature(Matcher *matcher, const Pair *classes);
void methods_match(Matcher *matcher);
void extractions_find(Matcher *matcher);
void fields_match(Matcher *matcher);
void members_guess(Matcher *matcher);
void variables_match(Matcher *matcher, BodyMatch *body);
