#include "server/meter.h"

#include <pthread.h>

#include "base/message.h"

struct Meter {
  Arena *arena;
  pthread_mutex_t lock;
  Winnow__Metrics *metrics; // Its requests are in the order of Request's fields.
};

Meter *meter_new(void) {
  Arena *arena = arena_new();
  Meter *meter = ARENA_NEW(arena, Meter);
  *meter = (Meter){.arena = arena, .metrics = MESSAGE_NEW(arena, metrics)};
  pthread_mutex_init(&meter->lock, NULL);
  for (unsigned i = 0; i < winnow__request__descriptor.n_fields; i++) {
    Winnow__Metrics__Requests *requests = MESSAGE_NEW(arena, metrics__requests);
    requests->kind = (char *)winnow__request__descriptor.fields[i].name;
    MESSAGE_PUSH(arena, meter->metrics, requests, requests);
  }
  return meter;
}

void meter_free(Meter *meter) {
  pthread_mutex_destroy(&meter->lock);
  arena_free(meter->arena);
}

void meter_note_request(Meter *meter, Winnow__Request__BodyCase kind, Ending ending,
                        int64_t micros) {
  const ProtobufCMessageDescriptor *type = &winnow__request__descriptor;
  const ProtobufCFieldDescriptor *field = protobuf_c_message_descriptor_get_field(type, kind);
  if (!field)
    return;
  pthread_mutex_lock(&meter->lock);
  Winnow__Metrics__Requests *requests = meter->metrics->requests[field - type->fields];
  requests->count++;
  requests->failed += ending == ENDING_FAILED;
  requests->cancelled += ending == ENDING_CANCELLED;
  requests->micros += micros > 0 ? (uint64_t)micros : 0;
  pthread_mutex_unlock(&meter->lock);
}

void meter_note_run(Meter *meter, const Winnow__RunSummary *summary) {
  pthread_mutex_lock(&meter->lock);
  meter->metrics->tests_ran += summary->ran;
  meter->metrics->tests_skipped += summary->skipped;
  meter->metrics->tests_failed += summary->failed;
  meter->metrics->saved_micros += summary->saved_micros;
  pthread_mutex_unlock(&meter->lock);
}

void meter_note_refusal(Meter *meter) {
  pthread_mutex_lock(&meter->lock);
  meter->metrics->refused_connections++;
  pthread_mutex_unlock(&meter->lock);
}

void meter_note_bad_frame(Meter *meter) {
  pthread_mutex_lock(&meter->lock);
  meter->metrics->bad_frames++;
  pthread_mutex_unlock(&meter->lock);
}

Winnow__Metrics *meter_read(Meter *meter, Arena *arena) {
  pthread_mutex_lock(&meter->lock);
  Winnow__Metrics *copy = message_copy(arena, meter->metrics);
  pthread_mutex_unlock(&meter->lock);
  return copy;
}
