#include "explain/enquiry.h"

#include "base/message.h"
#include "base/text.h"
#include "exchange.h"
#include "java_options.h"
#include "server/wire/caller.h"

#define KINDS(request, response)                                                                   \
  { WINNOW__REQUEST__BODY_##request, WINNOW__RESPONSE__BODY_##response }

static const struct {
  Winnow__Request__BodyCase request;
  Winnow__Response__BodyCase response;
} kinds[] = {
    [TOPIC_WHY] = KINDS(WHY, EXPLANATION),        [TOPIC_GRAPH] = KINDS(GRAPH, GRAPH),
    [TOPIC_REACHERS] = KINDS(REACHERS, REACHERS), [TOPIC_SUSPECTS] = KINDS(SUSPECTS, SUSPECTS),
    [TOPIC_REPORT] = KINDS(REPORT, REPORT),       [TOPIC_COVERAGE] = KINDS(COVERAGE, COVERAGE),
    [TOPIC_STATS] = KINDS(STATS, STATS),
};

static const Winnow__Request *make_request(Topic topic, Winnow__Caller *caller, char *subject,
                                           Arena *arena) {
  Winnow__Request *request = MESSAGE_NEW(arena, request);
  request->body_case = kinds[topic].request;
  if (topic == TOPIC_WHY) {
    request->why = MESSAGE_NEW(arena, why_request);
    request->why->caller = caller;
    request->why->test = subject;
  } else {
    request->graph = MESSAGE_NEW(arena, enquiry); // The other topics' members are of this type too.
    request->graph->caller = caller;
    request->graph->subject = subject;
  }
  return request;
}

const Winnow__Response *enquiry_send(WinnowClient *client, Topic topic, const char *subject,
                                     Arena *arena, WinnowError *error) {
  Winnow__Caller *caller;
  Error err;
  if (!caller_describe(NULL, NULL, arena, &caller, &err))
    return exchange_fail(error, WINNOW_FAILED, err.message);
  const Winnow__Request *request =
      make_request(topic, caller, text_copy(arena, subject ? subject : ""), arena);
  return exchange_send(client, request, kinds[topic].response, arena, error);
}

const Winnow__Response *enquiry_ask(const Invocation *invocation, Topic topic, WinnowError *error) {
  java_options_remove_agent(invocation->arena); // As the enclosing run did, for its own JVMs.
  WinnowClient *client = command_connect_for_query(invocation, error);
  return client ? enquiry_send(client, topic, invocation->arguments[0], invocation->arena, error)
                : NULL;
}
