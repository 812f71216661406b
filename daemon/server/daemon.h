// daemon.h: what all connections share, and the requests that concern the daemon itself.
#pragma once

#include <stdatomic.h>

#include "select/service.h"
#include "server/meter.h"
#include "server/settings.h"
#include "server/wire/home.h"

typedef struct Daemon {
  const Home *home;
  Limits limits;
  Store *store;
  Service *service;
  Meter *meter;
  int64_t start_micros;
  atomic_uint connections;
  atomic_bool stopping;
} Daemon;

bool daemon_status(Daemon *daemon, Arena *arena, Winnow__Status **out, Error *err);

// Shrinks the store to `max_bytes`, or to the daemon's cap if that is 0.
bool daemon_collect(Daemon *daemon, uint64_t max_bytes, Arena *arena, Winnow__Collected **out,
                    Error *err);
