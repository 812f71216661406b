#include "share/trip.h"

#include <stdlib.h>

#include "base/text.h"
#include "encode.h"
#include "print.h"
#include "usage.h"

bool trip_prepare(Trip *trip, const Command *command, const Invocation *invocation) {
  *trip = (Trip){.invocation = invocation, .plan = WINNOW__SHARE_REQUEST__PLAN__INIT};
  const char *url = invocation->arguments[0] ? invocation->arguments[0] : getenv("WINNOW_REMOTE");
  Error err;
  if (!url || !*url)
    trip->status = usage_mistake(command, "a URL is missing, and WINNOW_REMOTE is not set");
  else if (!remote_read(url, invocation->arena, &trip->remote, &err))
    trip->status = command_fail_locally(&err);
  remote_hide_credentials();
  return trip->status == EXIT_OK;
}

bool trip_give_up(Trip *trip, const Error *err) {
  trip->warning =
      text_format(trip->invocation->arena, "cannot use %s: %s", trip->remote.url, err->message);
  print_note("warning: %s", trip->warning);
  return false;
}

bool trip_fail(Trip *trip, const WinnowError *error) {
  trip->status = command_fail(error);
  return false;
}

bool trip_begin(Trip *trip, const char *start) {
  Arena *arena = trip->invocation->arena;
  TextList listing = {0};
  Error err;
  trip->bucket = bucket_open(&trip->remote, arena, &err);
  if (!trip->bucket || !bucket_list(trip->bucket, start, arena, &listing, &err))
    return trip_give_up(trip, &err);
  trip->plan.objects = (char **)listing.items;
  trip->plan.n_objects = listing.count;
  trip->plan.folder = (char *)courier_folder(arena);
  trip->plan.all = command_option(trip->invocation, "all") != NULL;
  WinnowError error;
  trip->client = command_connect_for_query(trip->invocation, &error);
  return trip->client || trip_fail(trip, &error);
}

bool trip_plan(Trip *trip, Winnow__ShareRequest__Plan__Step step,
               const Winnow__ShareResponse **out) {
  WinnowError error;
  trip->plan.step = step;
  *out = courier_plan(trip->client, &trip->plan, trip->invocation->arena, &error);
  return *out || trip_fail(trip, &error);
}

static void print_json(const Trip *trip) {
  const Tally *tally = &trip->tally;
  encode_print(json_pack(
      "{so sI sI sI sI sI sI sb so}", "remote", encode_text(trip->remote.url), "objects",
      (json_int_t)trip->objects, "bytes", (json_int_t)tally->bytes, "recordings",
      (json_int_t)tally->recordings, "records", (json_int_t)tally->records, "new_records",
      (json_int_t)tally->new_records, "passed_over", (json_int_t)trip->passed_over, "read_only",
      trip->is_read_only, "warning", trip->warning ? encode_text(trip->warning) : json_null()));
}

int trip_end(const Trip *trip, const char *summary) {
  if (trip->status != EXIT_OK)
    return trip->status;
  if (trip->invocation->format == FORMAT_JSON)
    print_json(trip);
  else if (!trip->warning)
    print_line("%s", summary);
  bool has_warned = trip->warning || trip->passed_over;
  return has_warned && command_option(trip->invocation, "strict") ? EXIT_FAILED : EXIT_OK;
}
