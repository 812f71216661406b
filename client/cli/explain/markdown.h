// markdown.h: a run's summary, short enough for a pull-request comment.
#pragma once

#include "base/bytes.h"
#include "protocol.pb-c.h"

Bytes markdown_of(const Winnow__Report *report, Arena *arena);
