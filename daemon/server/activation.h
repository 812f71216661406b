// activation.h: a listening socket that a service manager, such as systemd, passed to the daemon.
#pragma once

#include "base/arena.h"
#include "base/error.h"

// Gives the socket and its path. If none was passed, succeeds and leaves both untouched.
bool activation_take(int *socket, const char **path, Arena *arena, Error *err);
