#include "server/janitor.h"

#include <malloc.h>

#include "server/log.h"
#include "store/upkeep.h"

enum { MALLOC_ARENAS = 2, BUSY_TRIM_MS = 5000 };

static uv_handle_t *handle_of(Janitor *janitor) {
  return (uv_handle_t *)&janitor->worker.finished;
}

void janitor_init(Janitor *janitor, Daemon *daemon, uv_loop_t *loop) {
  *janitor = (Janitor){.daemon = daemon};
  // Each of malloc's arenas would keep as much as the largest request that it has served. Requests
  // take their memory in large blocks, and so seldom wait for one another.
  mallopt(M_ARENA_MAX, MALLOC_ARENAS);
  worker_init(&janitor->worker, loop, janitor);
  uv_unref(handle_of(janitor)); // It keeps the loop going only while it is busy.
}

// Down to three quarters, so that the file is not rewritten after every run.
static void collect(void *owner) {
  Janitor *janitor = owner;
  Daemon *daemon = janitor->daemon;
  uint64_t cap = daemon->limits.store_bytes;
  Arena *arena = arena_new();
  Winnow__Collected *collected;
  Error err;
  if (!daemon_collect(daemon, cap - cap / 4, arena, &collected, &err))
    log_line("cannot bring the store under its cap: %s", err.message);
  janitor->size_left = store_file_size(daemon->store);
  arena_free(arena);
}

static void rest(void *owner) {
  Janitor *janitor = owner;
  janitor->is_busy = false;
  uv_unref(handle_of(janitor));
}

// It makes writers wait, so builds are disturbed only when the store is well over its cap.
static bool must_collect(const Janitor *janitor) {
  const Daemon *daemon = janitor->daemon;
  uint64_t bound = daemon->limits.store_bytes;
  if (bound < janitor->size_left)
    bound = janitor->size_left;
  return store_file_size(daemon->store) > bound + (daemon->connections ? bound / 4 : 0);
}

// A daemon that is never without a client must give memory back too.
static void trim(Janitor *janitor, uint64_t last_closed) {
  uint64_t now = uv_now(handle_of(janitor)->loop);
  if (janitor->last_trimmed == last_closed ||
      (janitor->daemon->connections && now < janitor->trimmed_ms + BUSY_TRIM_MS))
    return;
  janitor->last_trimmed = last_closed;
  janitor->trimmed_ms = now;
  malloc_trim(0);
}

void janitor_make_round(Janitor *janitor, uint64_t last_closed) {
  if (janitor->is_busy)
    return;
  Error err;
  if (must_collect(janitor) && worker_start(&janitor->worker, collect, rest, &err)) {
    janitor->is_busy = true;
    uv_ref(handle_of(janitor));
  } else {
    trim(janitor, last_closed);
  }
}
