// ledger.h: what an intake knows of one JVM so far. Private to this folder.
//
// Facts of the kinds that trigger inheritance (USE, HOLD, INSTANCE, FIELD_READ, FIELD_WRITE,
// STATE_READ, LIBRARY_CALL) have a plain form, with no method. Each fact lists the plain facts that
// it implies, and a part that has a fact has those too.
#pragma once

#include "base/table.h"
#include "graph/desk.h"
#include "graph/intake.h"

// A call tree whose result a library may have handed to a method.
typedef struct Served {
  uint32_t method;
  struct Part *tree;
} Served;

// A span as the recorder last sent it, or one made here. Each version is stored once it is needed.
typedef struct Part {
  uint32_t number; // Among all parts.
  Winnow__Span__Kind kind;
  const char *name;
  Bytes facts;     // Of a recorded span, as runs.
  Bitset gathered; // Of a SHARED_STATE part, which only grows.
  LIST(struct Part *) includes;
  LIST(Served) served; // Of a recorded span.
  bool lacks_callees;  // It has a method's own facts alone.
  bool is_stored;      // As it is now, under `stored_id`.
  uint32_t stored_id;
} Part;

typedef LIST(Part *) PartList;

// One method that a fork's method called.
typedef struct Branch {
  uint32_t edge;
  Part *tree;
  bool stores;    // It may have changed the state.
  bool is_stored; // Its result may have gone into the state.
} Branch;

// A method's part in filling one state; see forks.h.
typedef struct Fork {
  uint32_t root;
  Part *small; // Its call trees that were small. The large ones are split into the rest.
  Part *stem;
  LIST(Branch) branches;
  Bitset storing_blocks;
} Fork;

// The code that filled a field, or a file, a property or objects that tests share.
typedef struct State {
  const char *name;
  Part *fillers;                // Call trees that every user of the state inherits.
  Table forks;                  // By method number.
  LIST(struct State *) feeders; // States through which objects that this one leads to were changed.
  bool is_in_bean;              // An instance field, shared only through a cached context.
} State;

typedef struct KnownClass {
  const char *name;
  PartList initialisers;
  IdList makers;   // The numbers of the recorded spans that ran one of its constructors.
  State instances; // What tests did to instances that they had not made.
} KnownClass;

typedef struct KnownMethod {
  KnownClass *class;
  const Member *member; // With only its name and descriptor.
  bool is_constructor, caches_in_library;
  uint32_t last_edge, root_edge; // See KnownFact. The second is that of a call by no method.
  IdList callbacks;              // The methods that were called back while it called a library.
  Part *kept;                    // Its call trees, where a library may keep their results; or NULL.
} KnownMethod;

// The project method behind a lambda or a method reference.
typedef struct Lambda {
  const Member *member; // With only its name and descriptor.
  uint32_t number;      // Among the ledger's methods; 0 until it has run.
} Lambda;

typedef LIST(Lambda *) LambdaList;

// What is kept of a fact once it has been stored.
typedef struct KnownFact {
  Winnow__Fact__Kind kind;
  uint32_t method, callee;
  // Of a call: the first fact with this caller and callee, plus one. That fact has in
  // `earlier_edge` the edge that its caller had before.
  uint32_t edge, earlier_edge;
  uint32_t range_count;
  union {
    const uint32_t *ranges;   // Of a block.
    const char *receiver;     // Of a call.
    const Winnow__Fact *fill; // Of a fill.
  };
  struct {
    uint32_t *items;
    size_t count;
  } implied;
  const LambdaList *lambdas; // Those that a block makes.
  KnownClass *class;         // The class that it names, or a call's receiver.
  State *state;              // The state that it touches or fills.
} KnownFact;

typedef struct Ledger {
  Arena *arena;
  Desk *desk;
  Sparse methods; // Only those that some fact has; item 0 stands for none.
  Sparse facts;
  uint32_t method_count, fact_count;
  Winnow__RecordingChunk *chunk; // Gets the methods and facts that are added.
  Arena *chunk_arena;
  PartList parts;
  Part *library;
  Table method_numbers, plain_facts, classes, states, lambdas, signatures, receivers;
} Ledger;

static inline KnownFact *ledger_fact(const Ledger *ledger, uint32_t index) {
  return SPARSE_ITEM(&ledger->facts, KnownFact, index);
}

static inline KnownMethod *ledger_known(const Ledger *ledger, uint32_t number) {
  return SPARSE_ITEM(&ledger->methods, KnownMethod, number);
}

const Code *ledger_code(const Ledger *ledger, uint32_t method); // Lasts until the chunk is taken.
bool ledger_block_covers(const KnownFact *block, uint32_t pc);

KnownClass *ledger_class(Ledger *ledger, const char *name); // NULL unless it is the project's.
State *ledger_state(Ledger *ledger, const char *name);
Part *ledger_add_part(Ledger *ledger, Winnow__Span__Kind kind, const char *name);

bool ledger_method(Ledger *ledger, const Winnow__Method *method, uint32_t *number, Error *err);

// Takes a fact that lives in the chunk's arena, and works out what it implies.
bool ledger_add_fact(Ledger *ledger, Winnow__Fact *fact, uint32_t *index, Error *err);

// Adds a fact and those that it implies to a set. Returns whether the set grew.
bool ledger_gather(const Ledger *ledger, uint32_t fact, Arena *arena, Bitset *set);
