#include "command.h"

#include <stdio.h>
#include <stdlib.h>

#include "print.h"
#include "server/wire/deadline.h"
#include "server/wire/home.h"

TextList command_option_values(const Invocation *invocation, const char *name) {
  const TextList *values = table_get(&invocation->own_options, name);
  return values ? *values : (TextList){0};
}

const char *command_option(const Invocation *invocation, const char *name) {
  TextList values = command_option_values(invocation, name);
  return values.count ? values.items[values.count - 1] : NULL;
}

bool command_timeout(double *seconds, WinnowError *error) {
  const char *setting = getenv("WINNOW_TIMEOUT");
  if (!setting || !*setting || (seconds_parse(setting, seconds) && *seconds > 0))
    return true;
  error->code = WINNOW_BAD_INPUT;
  (void)snprintf(error->message, sizeof error->message,
                 "WINNOW_TIMEOUT is '%s', not a positive number of seconds", setting);
  return false;
}

static void close_client(void *client) {
  winnow_close(client);
}

static void pass_on_notice(Arena *arena) {
  Home home;
  Error err;
  const char *notice =
      home_find(HOME_LOOK, arena, &home, &err) ? home_take_notice(&home, arena) : NULL;
  if (notice)
    print_note("warning: %s; all tests run once more", notice);
}

WinnowClient *command_connect(const Invocation *invocation, WinnowOptions options,
                              WinnowError *error) {
  if (!command_timeout(&options.timeout_seconds, error))
    return NULL;
  WinnowClient *client = winnow_connect(&options, error);
  arena_defer(invocation->arena, close_client, client);
  if (client && !options.never_start)
    pass_on_notice(invocation->arena);
  return client;
}

WinnowClient *command_connect_for_query(const Invocation *invocation, WinnowError *error) {
  return command_connect(invocation, (WinnowOptions){.timeout_seconds = QUERY_TIMEOUT_SECONDS},
                         error);
}

int command_fail(const WinnowError *error) {
  print_note("%s", error->message);
  switch (error->code) {
  case WINNOW_BAD_INPUT:
    return EXIT_BAD_INPUT;
  case WINNOW_STALE:
    return EXIT_STALE;
  case WINNOW_STORE:
    return EXIT_STORE;
  case WINNOW_NOT_RUNNING:
    return EXIT_NOT_RUNNING;
  case WINNOW_CANNOT_START:
  case WINNOW_DISCONNECTED:
  case WINNOW_TIMEOUT:
  case WINNOW_PROTOCOL:
    return EXIT_UNREACHABLE;
  case WINNOW_FAILED:
    break;
  }
  return EXIT_FAILED;
}

int command_fail_locally(const Error *err) {
  print_note("%s", err->message);
  return err->kind == ERROR_BAD_INPUT ? EXIT_BAD_INPUT : EXIT_FAILED;
}
