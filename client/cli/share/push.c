// push.c: `winnow push`.
#include <stdlib.h>
#include <strings.h>

#include "base/size.h"
#include "base/text.h"
#include "print.h"
#include "share/trip.h"

// Whatever is no plain denial forbids, so that a slip cannot let an untrusted branch write.
static bool is_read_only(void) {
  const char *value = getenv("WINNOW_REMOTE_READ_ONLY");
  return value && *value && !text_equal(value, "0") && strcasecmp(value, "false") != 0;
}

static bool put(Trip *trip, const char *object, Bytes bundle, const Tally *tally) {
  Error err;
  if (tally->left_out) {
    trip->passed_over++;
    return true;
  }
  if (!bucket_put(trip->bucket, object, bundle, &err))
    return trip_give_up(trip, &err);
  trip->objects++;
  trip->tally.bytes += bundle.size;
  trip->tally.recordings += tally->recordings;
  trip->tally.records += tally->records;
  trip->tally.new_records += tally->records;
  return true;
}

static bool push_object(Trip *trip, const char *object) {
  char *data = NULL;
  size_t size = 0;
  FILE *memory = open_memstream(&data, &size);
  if (!memory)
    abort();
  Tally tally = {0};
  WinnowError error;
  bool ok =
      courier_export(trip->client, NULL, object, memory, &tally, &error) || trip_fail(trip, &error);
  if (ferror(memory) || fclose(memory) != 0)
    abort();
  ok = ok && put(trip, object, (Bytes){(uint8_t *)data, size}, &tally);
  free(data);
  return ok;
}

static const char *push(Trip *trip) {
  Arena *arena = trip->invocation->arena;
  const Winnow__ShareResponse *plan;
  if (!trip_begin(trip, "") || !trip_plan(trip, WINNOW__SHARE_REQUEST__PLAN__STEP__PUSH, &plan))
    return "";
  for (size_t i = 0; i < plan->n_objects; i++)
    if (!push_object(trip, plan->objects[i]))
      return "";
  trip->passed_over += plan->left_out;
  if (trip->passed_over)
    print_note("warning: %s could not be pushed; see the manual on sharing",
               show_count(arena, trip->passed_over, "object"));
  if (!plan->recordings && !trip->objects)
    return "nothing to push: the store has no records of this project";
  return text_format(arena, "pushed %s in %s (%s) to %s",
                     show_count(arena, trip->tally.records, "record"),
                     show_count(arena, trip->objects, "object"),
                     size_show(arena, trip->tally.bytes), trip->remote.url);
}

static int run_push(const Invocation *invocation) {
  Trip trip;
  if (!trip_prepare(&trip, &push_command, invocation))
    return trip.status;
  trip.is_read_only = is_read_only();
  return trip_end(&trip, trip.is_read_only ? "pushed nothing: WINNOW_REMOTE_READ_ONLY is set"
                                           : push(&trip));
}

const Command push_command = {
    .name = "push",
    .synopsis = "[--all] [--strict] [--format text|json] [s3://BUCKET/PREFIX]",
    .summary = "send this project's records to an S3 bucket",
    .description =
        "Sends the records, class files and sources that the bucket lacks. Outside any\n"
        "project it sends those of all. The default URL is WINNOW_REMOTE; the server and the\n"
        "credentials come from the usual AWS variables. Does nothing if\n"
        "WINNOW_REMOTE_READ_ONLY is set. A bucket that is down or refuses costs a warning.",
    .options = OPTION_FORMAT,
    .own_options =
        (const Option[]){{.name = "all", .value = "", .help = "send the records of every project"},
                         TRIP_STRICT_OPTION,
                         {0}},
    .most_arguments = 1,
    .run = run_push,
};
