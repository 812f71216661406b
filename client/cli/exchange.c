#include "exchange.h"

#include <stdio.h>

#include "base/message.h"
#include "terminal.h"

const Winnow__Response *exchange_fail(WinnowError *error, WinnowCode code, const char *message) {
  error->code = code;
  (void)snprintf(error->message, sizeof error->message, "%s", message);
  return NULL;
}

const Winnow__Response *exchange_send(WinnowClient *client, const Winnow__Request *request,
                                      Winnow__Response__BodyCase expected, Arena *arena,
                                      WinnowError *error) {
  Bytes sent = message_pack(arena, request);
  terminal_begin_wait();
  WinnowPacked *packed = winnow_exchange(client, sent.data, sent.size, error);
  terminal_end_wait();
  if (!packed)
    return NULL;
  const Winnow__Response *response =
      message_unpack(arena, &winnow__response__descriptor, (Bytes){packed->data, packed->size});
  winnow_free(packed);
  if (!response || response->body_case != expected)
    return exchange_fail(error, WINNOW_PROTOCOL,
                         "the daemon's answer is not of the kind that was asked for");
  return response;
}
