// socket.h: Unix sockets between processes of one user. All are non-blocking and close on exec.
#pragma once

#include <sys/types.h>

#include "base/bytes.h"
#include "base/error.h"
#include "server/wire/deadline.h"

typedef enum SocketResult {
  SOCKET_OK,
  SOCKET_GONE, // Nothing listens, or the other end has closed.
  SOCKET_LATE,
  SOCKET_FAILED,
} SocketResult;

// Listens at `path`, in place of whatever is there, in a folder that it makes private.
bool socket_listen(const char *path, int *out, Error *err);

// Fails unless the other end is this user's. `pid` is 0 for a process in another PID namespace.
bool socket_check_peer(int socket, pid_t *pid, Error *err);

// The client's side. Each fills `err` unless it gives SOCKET_OK.
SocketResult socket_connect(const char *path, Deadline deadline, int *out, pid_t *daemon,
                            Error *err);
SocketResult socket_send(int socket, Bytes bytes, Deadline deadline, Error *err);

typedef struct SocketPiece {
  size_t size;
  uint8_t data[16 << 10];
} SocketPiece;
SocketResult socket_receive(int socket, Deadline deadline, SocketPiece *out, Error *err);

SocketResult socket_late(Deadline deadline, Error *err); // Fills `err` and gives SOCKET_LATE.

bool socket_check_folder(const char *folder, Error *err); // That it is the user's own, and no link.

// Whether the other end has closed. One that has only finished writing still awaits its answer.
bool socket_is_abandoned(int socket);
