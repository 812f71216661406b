#include "server/activation.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "server/wire/socket.h"

enum { PASSED_SOCKET = 3 };

static int option_of(int socket, int name) {
  int value = 0;
  (void)getsockopt(socket, SOL_SOCKET, name, &value, &(socklen_t){sizeof value});
  return value;
}

// NULL unless it is a listening Unix stream socket with a path.
static const char *path_of(int socket, Arena *arena) {
  struct sockaddr_un address = {0};
  if (getsockname(socket, (struct sockaddr *)&address, &(socklen_t){sizeof address}) != 0 ||
      address.sun_family != AF_UNIX || address.sun_path[0] != '/' ||
      option_of(socket, SO_TYPE) != SOCK_STREAM || !option_of(socket, SO_ACCEPTCONN))
    return NULL;
  return text_slice(arena, address.sun_path, strnlen(address.sun_path, sizeof address.sun_path));
}

bool activation_take(int *socket, const char **path, Arena *arena, Error *err) {
  if (!text_equal(getenv("LISTEN_PID"), text_format(arena, "%d", getpid())))
    return true;
  const char *name = text_equal(getenv("LISTEN_FDS"), "1") ? path_of(PASSED_SOCKET, arena) : NULL;
  if (!name)
    return error_set(err, ERROR_BAD_INPUT,
                     "the service manager must pass one listening Unix stream socket with a path");
  if (!socket_check_folder(path_parent(arena, name), err))
    return false;
  (void)fcntl(PASSED_SOCKET, F_SETFD, FD_CLOEXEC);
  *socket = PASSED_SOCKET;
  *path = name;
  return true;
}
