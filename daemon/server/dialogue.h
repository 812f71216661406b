// dialogue.h: the protocol on one connection, from a request's bytes to its reply's. It knows
// nothing of the event loop, and is not to be called on it.
#pragma once

#include "base/bytes.h"
#include "server/daemon.h"

// Start one as `(Dialogue){.daemon = daemon, .socket = socket}`.
typedef struct Dialogue {
  Daemon *daemon;
  int socket; // Only to tell whether the client has gone.
  bool greeted;
  Session *session; // NULL until a request needs it.
} Dialogue;

typedef enum Sequel { SEQUEL_CONTINUE, SEQUEL_HANG_UP, SEQUEL_STOP } Sequel;

typedef struct Reply {
  Bytes frame;
  Sequel sequel; // What to do once it is sent.
} Reply;

Reply dialogue_answer(Dialogue *dialogue, Bytes message, Arena *arena);
void dialogue_end(Dialogue *dialogue);

// These two never wait, so the loop may call them. A refusal ends the connection.
Reply reply_of_error(const Error *err, Arena *arena);
Reply reply_of_refusal(const char *cause, Arena *arena);
