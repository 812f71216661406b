// text_block.h: the content of a text block (JLS 3.10.6).
#pragma once

#include "source/lexer.h"

// Without its quotes and its incidental white space. Escapes stay as they are written.
Bytes text_block_content(const Token *block, Arena *arena);
