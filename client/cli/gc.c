// gc.c: `winnow gc`.
#include "base/message.h"
#include "base/size.h"
#include "command.h"
#include "encode.h"
#include "exchange.h"
#include "print.h"
#include "usage.h"

static void print_collected(const Winnow__Collected *collected, const Invocation *invocation) {
  Arena *arena = invocation->arena;
  if (invocation->format == FORMAT_JSON)
    encode_print(json_pack("{sI sI sI sI sI}", "bytes_before", (json_int_t)collected->bytes_before,
                           "bytes_after", (json_int_t)collected->bytes_after, "records_before",
                           (json_int_t)collected->records_before, "records_after",
                           (json_int_t)collected->records_after, "max_bytes",
                           (json_int_t)collected->max_bytes));
  else
    print_line("the store went from %s to %s, and from %s to %s; its cap is %s",
               size_show(arena, collected->bytes_before), size_show(arena, collected->bytes_after),
               show_number(arena, collected->records_before),
               show_count(arena, collected->records_after, "record"),
               size_show(arena, collected->max_bytes));
}

static int run_gc(const Invocation *invocation) {
  Arena *arena = invocation->arena;
  Winnow__Request *request = MESSAGE_NEW(arena, request);
  request->body_case = WINNOW__REQUEST__BODY_GC;
  request->gc = MESSAGE_NEW(arena, gc_request);
  const char *cap = command_option(invocation, "max-size");
  if (cap && !size_parse(cap, &request->gc->max_bytes))
    return usage_mistake(&gc_command, "'%s' is not a size, such as 500M or 2G", cap);
  WinnowError error;
  WinnowClient *client = command_connect_for_query(invocation, &error);
  const Winnow__Response *response =
      client ? exchange_send(client, request, WINNOW__RESPONSE__BODY_COLLECTED, arena, &error)
             : NULL;
  if (!response)
    return command_fail(&error);
  print_collected(response->collected, invocation);
  return EXIT_OK;
}

const Command gc_command = {
    .name = "gc",
    .synopsis = "[--max-size SIZE] [--format text|json]",
    .summary = "shrink the store",
    .description = "Removes what no record needs, and then the oldest records of any project\n"
                   "until the store fits its cap. Gives the freed space back to the disk. A test\n"
                   "whose records are gone runs again.",
    .options = OPTION_FORMAT,
    .own_options =
        (const Option[]){{.name = "max-size",
                          .value = "SIZE",
                          .help = "such as 500M (default: the daemon's WINNOW_MAX_SIZE)"},
                         {0}},
    .run = run_gc,
};
