// exchange.h: requests for which libwinnow has no function of their own.
#pragma once

#include <winnow/winnow.h>

#include "base/arena.h"
#include "protocol.pb-c.h"

// Returns the response if it is of the `expected` kind. A terminal shows that winnow is waiting.
const Winnow__Response *exchange_send(WinnowClient *client, const Winnow__Request *request,
                                      Winnow__Response__BodyCase expected, Arena *arena,
                                      WinnowError *error);

// Fills `error`, and returns NULL.
const Winnow__Response *exchange_fail(WinnowError *error, WinnowCode code, const char *message);
