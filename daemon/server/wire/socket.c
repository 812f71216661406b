#include "server/wire/socket.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/file.h"

static bool open_socket(const char *path, struct sockaddr_un *address, int *out, Error *err) {
  *address = (struct sockaddr_un){.sun_family = AF_UNIX};
  *out = -1;
  size_t size = strlen(path) + 1;
  if (size > sizeof address->sun_path)
    return error_set(err, ERROR_BAD_INPUT, "the path '%s' is too long for a socket", path);
  memcpy(address->sun_path, path, size);
  *out = socket(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  return *out >= 0 || error_from_errno(err, "make a socket for", path);
}

bool socket_check_folder(const char *folder, Error *err) {
  struct stat info;
  return (lstat(folder, &info) == 0 && S_ISDIR(info.st_mode) && info.st_uid == geteuid()) ||
         error_set(err, ERROR_IO, "cannot put the socket in '%s': not a folder of your own",
                   folder);
}

static bool make_private(const char *folder, Error *err) {
  if (mkdir(folder, 0700) != 0 && errno != EEXIST)
    return error_from_errno(err, "create the folder", folder);
  return socket_check_folder(folder, err) &&
         (chmod(folder, 0700) == 0 || error_from_errno(err, "protect", folder));
}

bool socket_listen(const char *path, int *out, Error *err) {
  Arena *arena = arena_new();
  bool is_private = make_private(path_parent(arena, path), err);
  arena_free(arena);
  struct sockaddr_un address;
  if (!is_private || !open_socket(path, &address, out, err))
    return false;
  unlink(path);
  if (bind(*out, (struct sockaddr *)&address, sizeof address) == 0 && chmod(path, 0600) == 0 &&
      listen(*out, SOMAXCONN) == 0)
    return true;
  error_from_errno(err, "listen on", path);
  close(*out);
  return false;
}

bool socket_check_peer(int socket, pid_t *pid, Error *err) {
  struct ucred peer;
  socklen_t size = sizeof peer;
  if (getsockopt(socket, SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0)
    return error_set(err, ERROR_IO, "the user at the other end is unknown");
  if (peer.uid != geteuid())
    return error_set(err, ERROR_IO, "the other end belongs to another user (%u)", peer.uid);
  *pid = peer.pid;
  return true;
}

bool socket_is_abandoned(int socket) {
  struct pollfd watched = {.fd = socket};
  return poll(&watched, 1, 0) > 0 && watched.revents & (POLLHUP | POLLERR);
}

SocketResult socket_late(Deadline deadline, Error *err) {
  error_set(err, ERROR_IO, "the daemon did not answer within %g s", deadline.seconds);
  return SOCKET_LATE;
}

static SocketResult no_daemon(const char *path, Error *err) {
  error_set(err, ERROR_IO, "no daemon is running at '%s'", path);
  return SOCKET_GONE;
}

static SocketResult reach(int socket, const struct sockaddr_un *address, Deadline deadline,
                          Error *err) {
  while (connect(socket, (const struct sockaddr *)address, sizeof *address) != 0) {
    if (errno == ENOENT || errno == ENOTDIR || errno == ECONNREFUSED)
      return no_daemon(address->sun_path, err);
    if (errno != EAGAIN && errno != EINTR) {
      error_from_errno(err, "connect to", address->sun_path);
      return SOCKET_FAILED;
    }
    if (!deadline_pause(deadline))
      return socket_late(deadline, err);
  }
  return SOCKET_OK;
}

SocketResult socket_connect(const char *path, Deadline deadline, int *out, pid_t *daemon,
                            Error *err) {
  if (access(path, F_OK) != 0 && errno == ENOENT)
    return no_daemon(path, err);
  struct sockaddr_un address;
  int socket;
  if (!open_socket(path, &address, &socket, err))
    return SOCKET_FAILED;
  SocketResult result = reach(socket, &address, deadline, err);
  if (result == SOCKET_OK && !socket_check_peer(socket, daemon, err)) {
    error_wrap(err, "cannot trust '%s'", path);
    result = SOCKET_FAILED;
  }
  if (result == SOCKET_OK)
    *out = socket;
  else
    close(socket);
  return result;
}

static SocketResult lost(Error *err) {
  error_set(err, ERROR_IO, "the connection to the daemon was lost");
  return SOCKET_GONE;
}

SocketResult socket_send(int socket, Bytes bytes, Deadline deadline, Error *err) {
  for (size_t sent = 0; sent < bytes.size;) {
    ssize_t count = send(socket, bytes.data + sent, bytes.size - sent, MSG_NOSIGNAL);
    if (count >= 0)
      sent += (size_t)count;
    else if (errno != EAGAIN && errno != EINTR)
      return lost(err);
    else if (!deadline_await(deadline, socket, POLLOUT))
      return socket_late(deadline, err);
  }
  return SOCKET_OK;
}

SocketResult socket_receive(int socket, Deadline deadline, SocketPiece *out, Error *err) {
  out->size = 0;
  while (deadline_await(deadline, socket, POLLIN)) {
    ssize_t count = recv(socket, out->data, sizeof out->data, 0);
    if (count > 0) {
      out->size = (size_t)count;
      return SOCKET_OK;
    }
    if (count == 0 || (errno != EAGAIN && errno != EINTR))
      return lost(err);
  }
  return socket_late(deadline, err);
}
