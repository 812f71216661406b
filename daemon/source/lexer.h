// lexer.h: Java's tokens, without layout and comments. It accepts any text; the parser judges it.
#pragma once

#include <string.h>

#include "base/bytes.h"
#include "base/list.h"

typedef enum TokenKind {
  TOKEN_END,
  TOKEN_WORD, // A name or a keyword.
  TOKEN_NUMBER,
  TOKEN_QUOTED, // A string or a character.
  TOKEN_TEXT_BLOCK,
  TOKEN_SYMBOL,   // Each `>` is a token of its own, since `>>` may close two type arguments.
  TOKEN_UNCLOSED, // A literal or comment that does not end.
} TokenKind;

typedef struct Token {
  const char *start;
  uint32_t size;
  TokenKind kind;
} Token;

// The tokens point into `text`, and lie between two of kind TOKEN_END.
const Token *lexer_split(const char *text, size_t size, Arena *arena);

// Inline, since `text` is nearly always a literal.
static inline bool token_is(const Token *token, const char *text) {
  return token->size && token->size == strlen(text) && memcmp(token->start, text, token->size) == 0;
}

char *token_text(const Token *token, Arena *arena);

// Each returns the token after what it names, or `token` itself if that does not start there.
const Token *token_after_name(const Token *token); // With dots in it.
const Token *token_after_annotations(const Token *token);
const Token *token_after_group(const Token *token, const char *open, const char *close);
