#include "server/daemon.h"

#include <inttypes.h>
#include <malloc.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/message.h"
#include "base/size.h"
#include "base/text.h"
#include "server/log.h"
#include "store/upkeep.h"

static Winnow__Metrics *measure(const Daemon *daemon, Arena *arena) {
  Winnow__Metrics *metrics = meter_read(daemon->meter, arena);
  struct mallinfo2 heap = mallinfo2();
  metrics->heap_bytes = heap.uordblks + heap.hblkhd;
  metrics->store_max_bytes = daemon->limits.store_bytes;
  metrics->stores_set_aside = (uint32_t)store_list_set_aside(daemon->home->store, arena).count;
  return metrics;
}

bool daemon_status(Daemon *daemon, Arena *arena, Winnow__Status **out, Error *err) {
  StoreSize size;
  if (!store_size(daemon->store, &size, err))
    return false;
  int64_t uptime = clock_micros() - daemon->start_micros;
  Winnow__Status *status = *out = MESSAGE_NEW(arena, status);
  status->pid = (uint32_t)getpid();
  status->socket = text_copy(arena, daemon->home->socket);
  status->version = text_copy(arena, WINNOW_VERSION);
  status->store = text_copy(arena, daemon->home->store);
  status->store_bytes = size.bytes;
  status->records = size.records;
  status->uptime_seconds = uptime > 0 ? (uint64_t)uptime / 1000000 : 0;
  status->connections = daemon->connections;
  status->metrics = measure(daemon, arena);
  return true;
}

bool daemon_collect(Daemon *daemon, uint64_t max_bytes, Arena *arena, Winnow__Collected **out,
                    Error *err) {
  Winnow__Collected *collected = *out = MESSAGE_NEW(arena, collected);
  collected->max_bytes = max_bytes ? max_bytes : daemon->limits.store_bytes;
  StoreSize before, after;
  if (!store_size(daemon->store, &before, err) ||
      !store_collect(daemon->store, collected->max_bytes, clock_micros(), err) ||
      !store_size(daemon->store, &after, err))
    return false;
  collected->bytes_before = before.bytes;
  collected->bytes_after = after.bytes;
  collected->records_before = before.records;
  collected->records_after = after.records;
  log_line("shrank the store from %s to %s, and from %" PRIu64 " to %" PRIu64 " records",
           size_show(arena, before.bytes), size_show(arena, after.bytes), before.records,
           after.records);
  return true;
}
