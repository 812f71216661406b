// size.h: numbers of bytes, as people write them.
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "base/arena.h"

// Reads a positive size such as 4096, 500M or 1.5GiB. Units are powers of 1,024.
bool size_parse(const char *text, uint64_t *out);

const char *size_show(Arena *arena, uint64_t bytes); // 1.5 GiB
