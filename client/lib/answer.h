// answer.h: the public structs, made from the protocol's messages. An answer points into its
// message, which must lie in `arena`, and takes that arena over: winnow_free() frees it.
#pragma once

#include <winnow/answers.h>

#include "base/arena.h"
#include "protocol.pb-c.h"

typedef void *AnswerMaker(const Winnow__Response *response, Arena *arena);

AnswerMaker answer_status, answer_run, answer_summary, answer_selection, answer_filtered_selection,
    answer_explanation, answer_changes, answer_verification, answer_config, answer_packed,
    answer_shard_plan;

// What the makers share.
void *answer_new(Arena *arena, size_t size);
const WinnowChange *answer_change_of(const Winnow__Change *message, Arena *arena);
