// connection.h: the clients' sockets on the event loop. Each goes round: read a frame, answer it on
// a worker, write the reply. Nothing is read meanwhile, so a client that floods or never reads
// holds up only itself.
#pragma once

#include <sys/queue.h>
#include <uv.h>

#include "server/dialogue.h"

typedef struct Connections Connections;
struct Connections {
  Daemon *daemon;
  void (*on_stop_request)(Connections *connections, const char *cause);
  void *owner;
  uint64_t last_closed; // In the loop's time.
  size_t held_bytes;    // Of requests that have yet to be answered.
  TAILQ_HEAD(, Connection) all;
};

void connections_accept(Connections *connections, uv_stream_t *listener);

// Hangs up on each client that has for too long owed its greeting or the rest of a frame, or left
// an answer unread. Between requests it may take any time.
void connections_drop_stalled(Connections *connections);

// Hangs up on all. One that is being answered leaves the list when its worker has finished.
void connections_close(Connections *connections);
