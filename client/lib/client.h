// client.h: a connection to the daemon, inside libwinnow.
#pragma once

#include <winnow/winnow.h>

#include "protocol.pb-c.h"
#include "server/wire/frame.h"
#include "server/wire/socket.h"

struct WinnowClient {
  Arena *arena; // Holds the client itself.
  const char *socket_path;
  int socket; // -1 while there is no connection.
  pid_t daemon;
  const char *daemon_version; // Empty if it did not say.
  double timeout_seconds;
  FrameReader reader;
};

WinnowClient *client_new(void);

// Connects to `socket_path` and agrees the version. Fails with WINNOW_NOT_RUNNING if no daemon is
// there, or the one that is there is exiting.
bool client_open(WinnowClient *client, Deadline deadline, WinnowError *error);
void client_disconnect(WinnowClient *client);

// Sends a request, and returns its response if that is of the `expected` kind. NOT_SET takes any.
const Winnow__Response *client_ask(WinnowClient *client, const Winnow__Request *request,
                                   Winnow__Response__BodyCase expected, Arena *arena,
                                   WinnowError *error);

// Fills `error`, unless it is NULL, and returns false.
bool client_fail(WinnowError *error, WinnowCode code, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
