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
  void (*on_stop_request)(Connections *connections);
  void *owner;
  uint64_t last_closed; // In the loop's time.
  TAILQ_HEAD(, Connection) all;
};

void connections_accept(Connections *connections, uv_stream_t *listener);

// Hangs up on all. One that is being answered leaves the list when its worker has finished.
void connections_close(Connections *connections);
