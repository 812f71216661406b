// janitor.h: the chores that no request asks for: keeping the store under its cap, and giving
// memory back.
#pragma once

#include "server/daemon.h"
#include "server/worker.h"

typedef struct Janitor {
  Daemon *daemon;
  Worker worker;
  bool is_busy;
  uint64_t size_left;    // Of the store's file after the last collection, which may have failed.
  uint64_t last_trimmed; // The `last_closed` of that round.
  uint64_t trimmed_ms;   // When that was, by the loop's clock.
} Janitor;

void janitor_init(Janitor *janitor, Daemon *daemon, uv_loop_t *loop);

// For the event loop to call now and then, with the time at which a connection last closed.
void janitor_make_round(Janitor *janitor, uint64_t last_closed);
