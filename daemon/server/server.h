// server.h: the daemon's life, from opening its store to the end of its event loop.
#pragma once

#include "server/settings.h"
#include "server/wire/home.h"

typedef struct Server Server;

// Opens the store and listens: on `passed_socket`, unless that is -1. The caller holds the home's
// LOCK_DAEMON, and has started no thread.
bool server_open(const Home *home, Limits limits, int passed_socket, Server **out, Error *err);

// Serves until it is told to stop, has been idle, or is no longer fit to; then frees the
// server. If requests are still being answered after a short grace, it ends the process instead.
void server_run(Server *server);
