// condense.h: the text that the parser is given. It costs time by the byte, so it gets the tokens
// alone, one space or line end apart.
#pragma once

#include "source/decode.h"
#include "source/lexer.h"

// The bytes of a text from `start` to before `end`.
typedef struct Extent {
  uint32_t start, end;
} Extent;

typedef LIST(Extent) ExtentList;

// From `offset` on, the condensed text runs beside the true one from `origin` on, in one line.
typedef struct Stretch {
  uint32_t offset, origin, line;
} Stretch;

typedef struct Condensed {
  Buffer text;
  LIST(Stretch) stretches; // In order; the first is at zero.
} Condensed;

// `spelling` has the bytes to take for each token, at its offset in `text`. The tokens of each gap
// become one `;`, whose start and end lead back to those of the gap. Gaps are in order.
Condensed condense_tokens(const SourceText *text, const Token *tokens, const char *spelling,
                          ExtentList gaps, Arena *arena);

// Moves `*at`, one of the stretches, to that of `offset`, and returns the offset in the true text.
uint32_t condense_origin(const Condensed *condensed, uint32_t offset, const Stretch **at);
