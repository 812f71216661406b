// trip.h: what `winnow push` and `winnow pull` have in common.
#pragma once

#include "command.h"
#include "share/courier.h"
#include "share/s3/bucket.h"

typedef struct Trip {
  const Invocation *invocation;
  Remote remote;
  Bucket *bucket;
  WinnowClient *client;
  Winnow__ShareRequest__Plan plan;
  Tally tally;
  uint64_t objects, passed_over;
  bool is_read_only;
  const char *warning; // Why the bucket was given up; or NULL.
  int status;
} Trip;

// Each returns whether the trip can go on. If not, it has said why and set `status`.
bool trip_prepare(Trip *trip, const Command *command, const Invocation *invocation);
// Lists the objects that start with `start`, and connects to the daemon.
bool trip_begin(Trip *trip, const char *start);
bool trip_plan(Trip *trip, Winnow__ShareRequest__Plan__Step step,
               const Winnow__ShareResponse **out);

// Both return false. A bucket that fails is no failure of the command, unless --strict says so.
bool trip_give_up(Trip *trip, const Error *err);
bool trip_fail(Trip *trip, const WinnowError *error);

// Prints the JSON, or else `summary` if all went well. Returns the exit code.
int trip_end(const Trip *trip, const char *summary);

#define TRIP_STRICT_OPTION                                                                         \
  { .name = "strict", .value = "", .help = "exit with 1 after a warning" }
