#include "source/mend.h"

#include <string.h>

typedef struct Copy {
  const char *original;
  char *data;
} Copy;

static char *place_of(const Copy *copy, const Token *token) {
  return copy->data + (token->start - copy->original);
}

static void overwrite(char *start, size_t size, char filler) {
  for (size_t i = 0; i < size; i++)
    if (start[i] != '\n')
      start[i] = filler;
}

static void blank(const Copy *copy, const Token *first, const Token *end) {
  for (const Token *token = first; token < end; token++)
    overwrite(place_of(copy, token), token->size, ' ');
}

static void make_plain_name(const Copy *copy, const Token *word) {
  *place_of(copy, word) = '$';
}

static void mend_currency_signs(const Copy *copy, const Token *word) {
  static const char *const signs[] = {"¢", "£", "¤", "¥", "€"};
  char *start = place_of(copy, word);
  for (size_t at = 0; at < word->size; at++)
    for (size_t i = 0; (unsigned char)start[at] >= 0x80 && i < COUNT_OF(signs); i++)
      if (strncmp(start + at, signs[i], strlen(signs[i])) == 0)
        overwrite(start + at, strlen(signs[i]), '$');
}

static void mend_underscores(const Copy *copy, const Token *number) {
  char *start = place_of(copy, number);
  for (size_t i = 0; i + 1 < number->size; i++)
    if (start[i] == '_')
      start[i] = '0';
}

// Blanks modifiers, and the qualifier of a record's name. Returns the token after the type.
static const Token *mend_pattern_type(const Copy *copy, const Token *first) {
  const Token *name = token_after_annotations(first);
  if (token_is(name, "final"))
    name = token_after_annotations(name + 1);
  blank(copy, first, name);
  const Token *after_name = token_after_name(name);
  const Token *end = token_after_group(after_name, "<", ">");
  if (after_name != name && token_is(end, "("))
    blank(copy, name, after_name - 1);
  return end;
}

// Returns the token after the pattern.
static const Token *mend_pattern(const Copy *copy, const Token *token) {
  size_t depth = 0;
  do {
    token = mend_pattern_type(copy, token);
    if (token_is(token, "(")) {
      depth++;
      token++;
      continue;
    }
    while (token_is(token, "[") || token_is(token, "]"))
      token++;
    if (token->kind == TOKEN_WORD)
      token++;
    for (; depth && token_is(token, ")"); depth--)
      token++;
    if (!depth || !token_is(token, ","))
      break;
    token++;
  } while (depth);
  return token;
}

static bool ends_unnamed_pattern(const Token *token) {
  return token_is(token, "_") || token_is(token, ")");
}

// The grammar takes one pattern to a label, so those after the first are left blank.
static void mend_case(const Copy *copy, const Token *first) {
  const Token *end = mend_pattern(copy, first);
  while (token_is(end, ",") && ends_unnamed_pattern(end - 1)) {
    const Token *comma = end;
    end = mend_pattern(copy, comma + 1);
    if (ends_unnamed_pattern(end - 1))
      blank(copy, comma, end);
  }
}

// Words that are keywords in some places, and that the grammar takes for such in too many.
static bool is_contextual_keyword(const Token *word) {
  static const char *const words[] = {"module", "open", "record", "sealed", "with", "yield"};
  for (size_t i = 0; i < COUNT_OF(words); i++)
    if (token_is(word, words[i]))
      return true;
  return false;
}

// Java 25 lets statements come before this() and super(). Such a call becomes that of a method.
static bool is_late_constructor_call(const Token *word) {
  return (token_is(word, "this") || token_is(word, "super")) && token_is(word + 1, "(") &&
         (token_is(word - 1, ";") || token_is(word - 1, "}") || token_is(word - 1, "."));
}

static void mend_word(const Copy *copy, const Token *word) {
  if (*place_of(copy, word) == ' ')
    return;
  mend_currency_signs(copy, word);
  if (token_is(word, "module") && token_is(word - 1, "import") && word[1].kind == TOKEN_WORD)
    blank(copy, word, word + 1);
  else if (is_late_constructor_call(word) ||
           (is_contextual_keyword(word) && (token_is(word + 1, ".") || token_is(word + 1, ":"))))
    make_plain_name(copy, word);
  else if (token_is(word, "instanceof"))
    mend_pattern(copy, word + 1);
  else if (token_is(word, "case"))
    mend_case(copy, word + 1);
}

// Blanks the annotations of `String @NonNull ... names`, and returns the token after any others.
static const Token *mend_annotations(const Copy *copy, const Token *first) {
  const Token *end = token_after_annotations(first);
  if (token_is(end, "..."))
    blank(copy, first, end);
  return end;
}

const char *mend_for_grammar(const SourceText *text, const Token *tokens, Arena *arena) {
  Copy copy = {text->data, arena_copy(arena, text->data, text->size + 1)};
  const Token *annotations_end = tokens;
  for (const Token *token = tokens; token->kind != TOKEN_END; token++) {
    if (token->kind == TOKEN_WORD)
      mend_word(&copy, token);
    else if (token->kind == TOKEN_NUMBER)
      mend_underscores(&copy, token);
    else if (token->kind == TOKEN_QUOTED && *place_of(&copy, token) != ' ')
      overwrite(place_of(&copy, token) + 1, token->size - 2, 'x');
    else if (token->kind == TOKEN_TEXT_BLOCK && *place_of(&copy, token) != ' ')
      overwrite(place_of(&copy, token) + 3, token->size - 6, 'x');
    else if (token >= annotations_end && token_is(token, "@"))
      annotations_end = mend_annotations(&copy, token);
  }
  return copy.data;
}
