// server.h: the daemon's life, from opening its store to the end of its event loop.
#pragma once

#include "server/wire/home.h"

typedef struct Server Server;

// Opens the store and listens. The caller holds the home's LOCK_DAEMON. With `idle_seconds` of 0
// the server never stops for want of clients.
bool server_open(const Home *home, double idle_seconds, Server **out, Error *err);

// Serves until it is told to stop, has been idle, or can no longer be reached; then frees the
// server. If requests are still being answered after a short grace, it ends the process instead.
void server_run(Server *server);
