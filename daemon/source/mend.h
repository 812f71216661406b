// mend.h: the grammar rejects some valid Java, so it is given a copy in which those parts are
// spelled otherwise or left blank. Every byte keeps its offset, so nodes point into the true text.
#pragma once

#include "source/decode.h"
#include "source/lexer.h"

// `tokens` are those of the whole text.
const char *mend_for_grammar(const SourceText *text, const Token *tokens, Arena *arena);
