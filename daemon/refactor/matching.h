// matching.h: which class, member, variable and statement of the old version is which of the new,
// and which code went into or came out of another method. Rules name refactorings by reading this.
#pragma once

#include "refactor/model/body.h"
#include "refactor/model/roster.h"
#include "refactor/model/snippet.h"

// The smallest parts in which two statements differ. One is NULL where a part, such as an
// argument, was only added or removed.
typedef struct Replacement {
  const Node *sides[SIDE_COUNT];
} Replacement;

typedef LIST(Replacement) ReplacementList;

// The likeness of statements that are the same once variables are replaced by their values.
#define LIKENESS_OF_SUBSTITUTED 0.98

// The two may be of different kinds, as `x = f();` and `return f();` are.
typedef struct StatementPair {
  const Statement *sides[SIDE_COUNT];
  ReplacementList replacements; // Empty if their own words are the same.
  double likeness;              // Up to 1.
} StatementPair;

typedef LIST(StatementPair) StatementPairList;

typedef struct Pair Pair;
typedef LIST(Pair *) PairList;

// The code of two members, compared.
typedef struct BodyMatch {
  Entity *sides[SIDE_COUNT];
  StatementPairList pairs; // In the order of the old statements.
  // In the order of the text, less those that an Extraction accounts for.
  StatementList unmatched[SIDE_COUNT];
  PairList variables; // Parameters too. One may be a parameter on one side only.
  EntityList unmatched_variables[SIDE_COUNT];
  const StatementPair **pair_at[SIDE_COUNT]; // By index; see matching_statement().
} BodyMatch;

// Two entities of one kind, except that a parameter may be paired with a variable.
struct Pair {
  Entity *sides[SIDE_COUNT];
  // Of methods and fields; else NULL. If the code is the same it lists parameters and nothing else.
  BodyMatch *body;
  // The owners of the two are not each other's match: it was moved, pulled up or pushed down.
  bool is_moved;
};

// Code that left a member for a new method, or the reverse: an inlining.
typedef struct Extraction {
  Side side;        // Where the helper exists: SIDE_NEW if it was extracted, SIDE_OLD if inlined.
  Entity *helper;   // It may be in another class than the host.
  const Pair *host; // The member that has the code on one side and the call on the other.
  const Call *call; // The first. It is in the host, or in another helper of the host.
  // Of the helper, and the host on the opposite side. Only the helper has unmatched statements and
  // variables here.
  BodyMatch *body;
} Extraction;

typedef struct Matching {
  Arena *arena;
  EntityList classes[SIDE_COUNT]; // All those of the files that differ.
  // Changed or not. An entity may be in several pairs, as when it is pulled up from two classes.
  PairList pairs[ENTITY_KIND_COUNT]; // Those of variables are by the kind of the old one.
  LIST(Extraction) extractions;
  LIST(BodyMatch *) bodies; // Of the pairs and the extractions.
  PairList guesses;         // Of lone members: too unsure to name, but worth a try at a proof.
  struct Catalog *catalog;
  Table members[SIDE_COUNT]; // Name to the EntityList of the members of `classes` that have it.
} Matching;

// NULL once cancel_requested().
const Matching *matching_find(const SourceFileList files[SIDE_COUNT], Arena *arena);

// The pair that has `statement`, of either side; or NULL.
const StatementPair *matching_statement(const BodyMatch *body, const Statement *statement);

// The class that the name of a type means inside `from`, or NULL if the project has none. The name
// may have type arguments. A file that did not change is parsed for this; its entities have no
// match.
Entity *matching_class(const Matching *matching, const Entity *from, const char *type);

// Whether `class` extends or implements `ancestor`, at any distance. They are of one side.
bool matching_inherits(const Matching *matching, const Entity *class, const Entity *ancestor);

// The method or constructor in a changed file that a call most likely means, or NULL.
Entity *matching_callee(const Matching *matching, const Call *call);

// The members of that name in the changed files of one side.
EntityList matching_members(const Matching *matching, Side side, const char *name);

// Whether `whole` stands in some statement where `part` stood in its match on the other side.
bool matching_gives_way(const BodyMatch *body, const Entity *part, const Entity *whole);

// Whether a class or member is in a changed file and has no match: it was added or deleted.
bool matching_is_alone(const Matching *matching, const Entity *entity);

// Whether a change of the pair's name or type is only a detail of a larger change: it is of a local
// variable in code that went to another class, of a method that went to a new class, or of a catch
// that now takes other exceptions.
bool matching_is_incidental(const Pair *pair);
