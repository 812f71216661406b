// state.h: where the two sides are on one path, and what they hold. They share their memory and
// their facts, since all events so far have matched.
//
// A new string, builder or box is unborn while just one slot holds it and nothing has asked who it
// is. It is then only its content; its allocation becomes an event when it is copied or stored.
#pragma once

#include "prove/facts.h"

enum { FRAME_LIMIT = 8 };

typedef struct Frame {
  const Body *body;
  uint32_t index; // Of the instruction; in a caller, of the call.
  uint32_t stage; // How far that instruction has come, so that no step is taken twice.
  uint32_t height;
  const Term **locals; // NULL where there is nothing, or nothing that is read again.
  const Term **stack;  // One item for a value, wide or not.
  const Term *lock;    // Of a synchronized method, until it is released.
  bool is_locked;
} Frame;

// The edges that a side has taken since the last event.
typedef struct Trail {
  const Body *bodies[2];
  uint32_t indexes[2];
  const struct Trail *rest;
} Trail;

typedef struct Thread {
  Frame frames[FRAME_LIMIT];
  uint32_t depth;
  const char *raising; // The class of an exception that the JVM is about to make, or NULL.
  const Term *thrown;  // An exception on its way to a handler, or NULL.
  uint32_t handler;    // The next one to try.
  Answer given;        // To the question at which it stopped; UNKNOWN if there is none yet.
  const Trail *trail;
} Thread;

typedef struct State {
  Thread sides[SIDE_COUNT];
  const Term *memory;
  const Facts *facts;
} State;

State *state_copy(const State *state, Arena *arena);

// Forgets dead locals. Returns a key that is equal for states that differ only in their values.
Bytes state_control(State *state, Arena *arena);

Frame *thread_top(Thread *thread);
const Instruction *frame_instruction(const Frame *frame);
bool frame_is_guarded(const Frame *frame); // Whether some handler covers that instruction.

// Returns false if the arguments do not fit the body.
bool thread_enter(Thread *thread, const Body *body, const Term *const *arguments, uint32_t count,
                  Arena *arena);

bool term_is_unborn(const Term *term);
