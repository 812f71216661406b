// status.c: `winnow status` and `winnow stop`, which never start a daemon.
#include <inttypes.h>

#include "base/message.h"
#include "base/size.h"
#include "base/text.h"
#include "command.h"
#include "encode.h"
#include "exchange.h"
#include "print.h"
#include "prometheus.h"

static const WinnowOptions connection = {.never_start = true,
                                         .timeout_seconds = PROMPT_TIMEOUT_SECONDS};

static void print_json(const Winnow__Status *status) {
  json_t *object = json_object();
  json_object_set_new(object, "running", json_true());
  json_object_set_new(object, "pid", json_integer(status->pid));
  json_object_set_new(object, "socket", encode_text(status->socket));
  json_object_set_new(object, "version", encode_text(status->version));
  json_object_set_new(object, "store", encode_text(status->store));
  json_object_set_new(object, "store_bytes", json_integer((json_int_t)status->store_bytes));
  json_object_set_new(object, "records", json_integer((json_int_t)status->records));
  json_object_set_new(object, "uptime_seconds", json_integer((json_int_t)status->uptime_seconds));
  json_object_set_new(object, "connections", json_integer(status->connections));
  if (status->metrics) {
    json_object_set_new(object, "store_max_bytes",
                        json_integer((json_int_t)status->metrics->store_max_bytes));
    json_object_set_new(object, "stores_set_aside",
                        json_integer(status->metrics->stores_set_aside));
  }
  encode_print(object);
}

static void print_text(const Winnow__Status *status, Arena *arena) {
  print_line("winnowd %s is running", status->version);
  print_line("  pid          %" PRIu32, status->pid);
  print_line("  socket       %s", status->socket);
  print_line("  store        %s (%s, %.1f MiB)", status->store,
             show_count(arena, status->records, "record"), (double)status->store_bytes / (1 << 20));
  print_line("  uptime       %s", show_duration(arena, status->uptime_seconds * 1000000));
  print_line("  connections  %" PRIu32, status->connections);
  if (status->metrics)
    print_line("  store's cap  %s", size_show(arena, status->metrics->store_max_bytes));
  if (status->metrics && status->metrics->stores_set_aside)
    print_line("  set aside    %s, as %s.damaged-*",
               show_count(arena, status->metrics->stores_set_aside, "damaged store"),
               status->store);
}

static int print_absence(const char *format) {
  if (text_equal(format, "json"))
    encode_print(json_pack("{sb sn sn}", "running", false, "pid", "socket"));
  else if (text_equal(format, "prometheus"))
    prometheus_print(NULL);
  else
    print_line("winnowd is not running");
  return EXIT_NOT_RUNNING;
}

static int run_status(const Invocation *invocation) {
  Arena *arena = invocation->arena;
  const char *format = command_option(invocation, "format");
  Winnow__Request *request = MESSAGE_NEW(arena, request);
  request->body_case = WINNOW__REQUEST__BODY_STATUS;
  request->status = MESSAGE_NEW(arena, status_request);
  WinnowError error;
  WinnowClient *client = command_connect(invocation, connection, &error);
  const Winnow__Response *response =
      client ? exchange_send(client, request, WINNOW__RESPONSE__BODY_STATUS, arena, &error) : NULL;
  if (!response)
    return error.code == WINNOW_NOT_RUNNING ? print_absence(format) : command_fail(&error);
  if (text_equal(format, "json"))
    print_json(response->status);
  else if (text_equal(format, "prometheus"))
    prometheus_print(response->status);
  else
    print_text(response->status, arena);
  return EXIT_OK;
}

static int run_stop(const Invocation *invocation) {
  WinnowError error;
  WinnowClient *client = command_connect(invocation, connection, &error);
  bool stopped = client && winnow_stop(client, &error);
  if (!stopped && error.code != WINNOW_NOT_RUNNING)
    return command_fail(&error);
  if (invocation->format == FORMAT_JSON)
    encode_print(json_pack("{sb}", "stopped", stopped));
  else
    print_note("%s", stopped ? "the daemon has stopped" : "no daemon is running");
  return EXIT_OK;
}

const Command status_command = {
    .name = "status",
    .synopsis = "[--format text|json|prometheus]",
    .summary = "show the daemon and its store",
    .description = "Shows the daemon's process, socket and store. If no daemon is running, starts\n"
                   "none and exits with 3.",
    .own_options = (const Option[]){{.name = "format",
                                     .value = "FORMAT",
                                     .help = "text (the default), json or prometheus",
                                     .choices = "text json prometheus"},
                                    {0}},
    .run = run_status,
};

const Command stop_command = {
    .name = "stop",
    .synopsis = "[--format text|json]",
    .summary = "stop the daemon",
    .description = "Stops the daemon, and returns once its process has gone. Succeeds if none is\n"
                   "running. The records stay.",
    .options = OPTION_FORMAT,
    .run = run_stop,
};
