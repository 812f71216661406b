// enquiry.h: the questions whose answers are shown as the protocol has them.
#pragma once

#include "command.h"
#include "protocol.pb-c.h"

typedef enum Topic {
  TOPIC_WHY,
  TOPIC_GRAPH,
  TOPIC_REACHERS,
  TOPIC_SUSPECTS,
  TOPIC_REPORT,
  TOPIC_COVERAGE,
  TOPIC_STATS,
} Topic;

// The response holds the topic's answer. `subject` may be NULL.
const Winnow__Response *enquiry_send(WinnowClient *client, Topic topic, const char *subject,
                                     Arena *arena, WinnowError *error);

// Connects, and asks about the command's first argument, if it has one.
const Winnow__Response *enquiry_ask(const Invocation *invocation, Topic topic, WinnowError *error);
