// pull.c: `winnow pull`.
#include <stdlib.h>

#include "base/size.h"
#include "base/text.h"
#include "print.h"
#include "share/trip.h"

enum { WARNING_LIMIT = 3 };

static bool pass_over(Trip *trip, const char *object, const char *cause) {
  if (trip->passed_over++ < WARNING_LIMIT)
    print_note("warning: passed over %s: %s", object, cause);
  return true;
}

static bool import_object(Trip *trip, const char *object, Bytes bundle) {
  if (!bundle.size)
    return pass_over(trip, object, "it is empty");
  FILE *memory = fmemopen((void *)bundle.data, bundle.size, "r");
  if (!memory)
    abort();
  WinnowError error;
  bool ok = courier_import(trip->client, memory, &trip->tally, &error);
  (void)fclose(memory);
  trip->objects += ok;
  return ok || (error.code == WINNOW_BAD_INPUT ? pass_over(trip, object, error.message)
                                               : trip_fail(trip, &error));
}

static bool pull_object(Trip *trip, const char *object) {
  Arena *arena = arena_new();
  Bytes bundle;
  Error err;
  bool ok;
  if (bucket_get(trip->bucket, object, arena, &bundle, &err))
    ok = import_object(trip, object, bundle);
  else
    ok = err.kind == ERROR_BAD_INPUT ? pass_over(trip, object, err.message)
                                     : trip_give_up(trip, &err);
  arena_free(arena);
  return ok;
}

static bool take_step(Trip *trip, Winnow__ShareRequest__Plan__Step step) {
  const Winnow__ShareResponse *plan;
  if (!trip_plan(trip, step, &plan))
    return false;
  for (size_t i = 0; i < plan->n_objects; i++)
    if (!pull_object(trip, plan->objects[i]))
      return false;
  return true;
}

static int run_pull(const Invocation *invocation) {
  Arena *arena = invocation->arena;
  Trip trip;
  if (!trip_prepare(&trip, &pull_command, invocation))
    return trip.status;
  if (trip_begin(&trip, "recordings/") &&
      take_step(&trip, WINNOW__SHARE_REQUEST__PLAN__STEP__PULL_SNAPSHOTS) &&
      take_step(&trip, WINNOW__SHARE_REQUEST__PLAN__STEP__PULL_CLASSES))
    take_step(&trip, WINNOW__SHARE_REQUEST__PLAN__STEP__PULL_RECORDINGS);
  if (trip.passed_over > WARNING_LIMIT)
    print_note("warning: passed over %s",
               show_count(arena, trip.passed_over - WARNING_LIMIT, "more object"));
  return trip_end(&trip, text_format(arena, "pulled %s in %s (%s) from %s",
                                     show_count(arena, trip.tally.new_records, "new record"),
                                     show_count(arena, trip.objects, "object"),
                                     size_show(arena, trip.tally.bytes), trip.remote.url));
}

const Command pull_command = {
    .name = "pull",
    .synopsis = "[--all] [--strict] [--format text|json] [s3://BUCKET/PREFIX]",
    .summary = "fetch records from an S3 bucket",
    .description =
        "Fetches what the store lacks of all that was pushed to the URL, less what this\n"
        "project's expiry would remove. The default URL is WINNOW_REMOTE; the server and the\n"
        "credentials come from the usual AWS variables. A bucket that is down or refuses\n"
        "costs a warning, and so does a damaged object.",
    .options = OPTION_FORMAT,
    .own_options =
        (const Option[]){{.name = "all", .value = "", .help = "fetch records of any age"},
                         TRIP_STRICT_OPTION,
                         {0}},
    .most_arguments = 1,
    .run = run_pull,
};
