// line.h: a connection to the daemon of WINNOW_HOME, on which any failure ends the benchmark.
#pragma once

#include "protocol.pb-c.h"
#include "server/wire/frame.h"

typedef struct Line Line;

// Starts `daemon` if none is running. The line is closed with the arena.
Line *line_open(const char *daemon, Arena *arena);

// Sends a frame, and gives the answer as it came. It is valid until the line is used again.
Bytes line_exchange(Line *line, Bytes frame);

// Each takes one of the messages that a Request can hold.
Bytes line_frame(Winnow__Request__BodyCase kind, const void *body, Arena *arena);
const Winnow__Response *line_ask(Line *line, Winnow__Request__BodyCase kind, const void *body,
                                 Arena *arena);
const Winnow__Response *line_read(Bytes answer, Arena *arena);

#define REQUEST(name) WINNOW__REQUEST__BODY_##name

void line_stop_daemon(void); // If one is running.
