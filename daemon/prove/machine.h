// machine.h: runs one side symbolically, through all that is silent, up to an event or to a
// question that the facts do not answer.
//
// An instruction is tried anew each time the side runs, and changes nothing until it is through,
// but for the stage that it has reached.
#pragma once

#include "prove/state.h"

typedef enum EventKind {
  EVENT_CALL,        // Also a dynamic call site or constant.
  EVENT_TO_TEXT,     // String.valueOf(Object), whose result replaces what is in `slot`.
  EVENT_LAMBDA,      // `name` leaves out the target.
  EVENT_WRITE,       // Of object, index and value.
  EVENT_SHARED_READ, // Of a volatile field.
  EVENT_ALLOCATE,    // The uninitialised or unborn object in `slot`.
  EVENT_NEW_ARRAY,
  EVENT_INITIALISE, // The classes that the operands say are initialised.
  EVENT_LOCK,
  EVENT_UNLOCK,
  EVENT_RAISE,  // The JVM makes an exception.
  EVENT_RETURN, // From the outermost method.
  EVENT_THROW,  // Out of it.
} EventKind;

// Two events match if kind, name and operands do.
typedef struct Event {
  EventKind kind;
  const char *name; // Interned, or NULL.
  const Term *const *operands;
  uint32_t count;

  uint32_t pops;      // How many values it takes from the stack.
  const char *result; // The descriptor, in the new side's terms, of what it pushes; or NULL.
  const Term **slot;
  bool may_throw;
  bool is_barrier;           // A write after which anything may be read.
  const Constant *reference; // Of a call, field or call site.
  const Member *callee;      // Where a call resolves, or NULL.
  bool is_virtual;
} Event;

typedef enum StopKind {
  RUNNING,
  AT_EVENT,
  AT_QUESTION, // Also at a loop's test that the facts do answer, so that the loop can be closed.
  STUCK,
} StopKind;

// What all machines of one proof share.
typedef struct Effort {
  uint64_t steps, budget;
  const char *failure; // Why there can be no proof, or NULL.
  bool keeps_trails;
  Table stable_fields;
} Effort;

typedef struct Machine {
  World *world;
  Effort *effort;
  State *state;
  Side side;

  StopKind stop;
  Event event;
  Condition question;
  uint32_t checks; // Of the current try.
} Machine;

// Returns whether the side got anywhere.
bool machine_run(Machine *machine);

// Lets the side go on from its event. `result` is NULL if it has none.
void machine_complete(Machine *machine, const Term *result);
void machine_throw(Machine *machine, const Term *exception);

// Enters `body` in place of the call at which the side has stopped.
void machine_inline(Machine *machine, const Body *body);

// Begins a method, with the lock of a synchronized one still to be taken.
void machine_enter(Machine *machine, const Body *body, const Term *const *arguments,
                   uint32_t count);

// For the files that give instructions their meaning.

Thread *machine_thread(const Machine *machine);
Frame *machine_frame(const Machine *machine);
Terms *machine_terms(const Machine *machine);

void machine_fail(Machine *machine, const char *cause);

// These fail the proof, and give harmless values, where the code does not verify.
const Term *const *machine_top(Machine *machine, uint32_t count); // The deepest first.
const Term *machine_peek(Machine *machine, uint32_t below);
void machine_push(Machine *machine, const Term *value);

void machine_jump(Machine *machine, uint32_t index);

// Ends the instruction: takes `pops` values, and pushes `result` unless that is NULL.
void machine_finish(Machine *machine, uint32_t pops, const Term *result);

void machine_stop_at(Machine *machine, Event event); // Its operands are copied.

// Returns UNKNOWN after stopping at the question.
Answer machine_ask(Machine *machine, Condition question);

// Each of these returns false if the instruction cannot go on now.
bool machine_require(Machine *machine, Condition condition, const char *exception);
bool machine_require_not_null(Machine *machine, const Term *reference);
bool machine_require_born(Machine *machine, uint32_t count); // Of the top values.

// Whether the instruction has been through its next stage already.
bool machine_has_passed(Machine *machine);
