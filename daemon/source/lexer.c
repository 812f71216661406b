#include "source/lexer.h"

#include <string.h>

#include "base/text.h"

static bool is_digit(char c) {
  return c >= '0' && c <= '9';
}

static bool is_word_part(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit(c) || c == '_' || c == '$' ||
         (unsigned char)c >= 0x80;
}

static bool looks_at(const char *at, const char *end, const char *text) {
  size_t size = strlen(text);
  return (size_t)(end - at) >= size && memcmp(at, text, size) == 0;
}

// Stops at a comment that does not end.
static const char *skip_layout(const char *at, const char *end) {
  while (at < end) {
    if (*at == ' ' || *at == '\n' || *at == '\t' || *at == '\f') {
      at++;
    } else if (*at == '/' && looks_at(at, end, "//")) {
      const char *line_end = memchr(at, '\n', (size_t)(end - at));
      at = line_end ? line_end : end;
    } else if (*at == '/' && looks_at(at, end, "/*")) {
      const char *close = memmem(at + 2, (size_t)(end - at - 2), "*/", 2);
      if (!close)
        break;
      at = close + 2;
    } else {
      break;
    }
  }
  return at;
}

static Token token_between(const char *start, const char *end, TokenKind kind) {
  return (Token){start, (uint32_t)(end - start), kind};
}

static Token read_literal(const char *start, const char *end, const char *quote, TokenKind kind) {
  const char *at = start + strlen(quote);
  while (at < end && (*at != '\n' || kind == TOKEN_TEXT_BLOCK)) {
    if (*at == *quote && looks_at(at, end, quote))
      return token_between(start, at + strlen(quote), kind);
    at += *at == '\\' && at + 1 < end && at[1] != '\n' ? 2 : 1;
  }
  return token_between(start, at, TOKEN_UNCLOSED);
}

static Token read_number(const char *start, const char *end) {
  char exponent = looks_at(start, end, "0x") || looks_at(start, end, "0X") ? 'p' : 'e';
  const char *at = start + 1;
  while (at < end && (is_word_part(*at) || *at == '.' ||
                      ((*at == '+' || *at == '-') && (at[-1] | 0x20) == exponent)))
    at++;
  return token_between(start, at, TOKEN_NUMBER);
}

static Token read_symbol(const char *at, const char *end) {
  static const char symbols[][4] = {"...", "<<=", "<<", "<=", "->", "::", "++", "--", "&&", "||",
                                    "==",  "!=",  "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^="};
  bool is_alone = *at == '(' || *at == ')' || *at == ';' || *at == ','; // The commonest.
  for (size_t i = 0; !is_alone && i < COUNT_OF(symbols); i++)
    if (*at == symbols[i][0] && looks_at(at, end, symbols[i]))
      return token_between(at, at + strlen(symbols[i]), TOKEN_SYMBOL);
  return token_between(at, at + 1, TOKEN_SYMBOL);
}

static Token read_token(const char *start, const char *end) {
  if (is_digit(*start) || (*start == '.' && start + 1 < end && is_digit(start[1])))
    return read_number(start, end);
  if (is_word_part(*start)) {
    const char *at = start;
    while (at < end && is_word_part(*at))
      at++;
    return token_between(start, at, TOKEN_WORD);
  }
  if (looks_at(start, end, "\"\"\""))
    return read_literal(start, end, "\"\"\"", TOKEN_TEXT_BLOCK);
  if (*start == '"' || *start == '\'')
    return read_literal(start, end, *start == '"' ? "\"" : "'", TOKEN_QUOTED);
  if (looks_at(start, end, "/*"))
    return token_between(start, end, TOKEN_UNCLOSED);
  return read_symbol(start, end);
}

const Token *lexer_split(const char *text, size_t size, Arena *arena) {
  LIST(Token) tokens = {0};
  const char *end = text + size;
  LIST_PUSH(arena, &tokens, token_between(text, text, TOKEN_END));
  for (const char *at = skip_layout(text, end); at < end;) {
    Token token = read_token(at, end);
    LIST_PUSH(arena, &tokens, token);
    at = skip_layout(at + token.size, end);
  }
  LIST_PUSH(arena, &tokens, token_between(end, end, TOKEN_END));
  return tokens.items + 1;
}

char *token_text(const Token *token, Arena *arena) {
  return text_slice(arena, token->start, token->size);
}

const Token *token_after_name(const Token *token) {
  if (token->kind != TOKEN_WORD)
    return token;
  while (token_is(token + 1, ".") && token[2].kind == TOKEN_WORD)
    token += 2;
  return token + 1;
}

const Token *token_after_annotations(const Token *token) {
  while (token_is(token, "@") && !token_is(token + 1, "interface"))
    token = token_after_group(token_after_name(token + 1), "(", ")");
  return token;
}

const Token *token_after_group(const Token *token, const char *open, const char *close) {
  if (!token_is(token, open))
    return token;
  size_t depth = 0;
  do {
    depth += token_is(token, open);
    depth -= token_is(token, close);
    token++;
  } while (depth && token->kind != TOKEN_END);
  return token;
}
