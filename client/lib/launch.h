// launch.h: starting the daemon's program.
#pragma once

#include "base/error.h"
#include "server/wire/deadline.h"

// Runs `program --detach`, and waits until the daemon listens or has said why it cannot. With a
// NULL `program`, it looks where WinnowOptions says.
bool launch_daemon(const char *program, Deadline deadline, Error *err);
