// answer.h: the public structs, made from the protocol's messages. An answer points into its
// message, which must lie in `arena`, and takes that arena over: winnow_free() frees it.
#pragma once

#include "base/arena.h"
#include "protocol.pb-c.h"

typedef void *AnswerMaker(const Winnow__Response *response, Arena *arena);

AnswerMaker answer_status, answer_run, answer_summary, answer_selection, answer_explanation,
    answer_changes, answer_config;
