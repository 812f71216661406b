// service.h: the daemon's answers, apart from how requests arrive. Sessions may be served on
// different threads at once; each takes one request at a time.
#pragma once

#include "base/arena.h"
#include "base/error.h"
#include "protocol.pb-c.h"
#include "store/store.h"

typedef struct Service Service;
typedef struct Session Session; // The state of one connection.

Service *service_new(Store *store);
void service_free(Service *service); // After every session is closed.

Session *session_open(Service *service);
void session_close(Session *session); // May use the store, so it is not for the event loop.

// Answers any request but hello, status and stop. The response lives in `arena` or the session.
bool session_answer(Session *session, const Winnow__Request *request, Arena *arena,
                    Winnow__Response *response, Error *err);
