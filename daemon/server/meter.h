// meter.h: counts of what the daemon has done. Safe for any thread.
#pragma once

#include "base/arena.h"
#include "protocol.pb-c.h"

typedef struct Meter Meter;
typedef enum Ending { ENDING_ANSWERED, ENDING_FAILED, ENDING_CANCELLED } Ending;

Meter *meter_new(void);
void meter_free(Meter *meter);

void meter_note_request(Meter *meter, Winnow__Request__BodyCase kind, Ending ending,
                        int64_t micros);
void meter_note_run(Meter *meter, const Winnow__RunSummary *summary);
void meter_note_refusal(Meter *meter);
void meter_note_bad_frame(Meter *meter);

Winnow__Metrics *meter_read(Meter *meter, Arena *arena);
