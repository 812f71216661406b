#include "refactor/model/phrase.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/digest.h"
#include "base/text.h"
#include "refactor/model/snippet.h"

// Substitution stops here, since each variable may double what the one before it stands for.
enum { SUBSTITUTED_SIZE_LIMIT = 1000 };
enum { NAME_PART_LIMIT = 16 };

uint32_t phrase_word(Bytes text, WordKind kind) {
  return ((uint32_t)hash_bytes(0, text) & ~(uint32_t)WORD_KIND_MASK) | kind;
}

uint32_t phrase_name(const char *name, WordKind kind) {
  return phrase_word(bytes_of_text(name), kind);
}

// By Java's conventions, as in `Math.max`.
static bool is_type_name(const Node *name) {
  if (!isupper((unsigned char)*name->start) || !text_equal(name->field, "object"))
    return false;
  for (uint32_t i = 1; i < name->size; i++)
    if (islower((unsigned char)name->start[i]))
      return true;
  return false;
}

static WordKind kind_of(const Node *leaf) {
  if (!leaf->kind[1] && strchr("(){}[],;.=", *leaf->kind))
    return WORD_PUNCTUATION;
  if (snippet_is_variable(leaf))
    return is_type_name(leaf) ? WORD_FIXED : WORD_VARIABLE;
  if (text_ends_with(leaf->kind, "_literal") || node_is(leaf, "true") || node_is(leaf, "false"))
    return WORD_LITERAL;
  bool is_noise = node_is(node_parent(leaf), "type_arguments") && !leaf->kind[1];
  return is_noise || node_is(leaf, "final") ? WORD_PUNCTUATION : WORD_FIXED;
}

uint32_t phrase_word_of(const Node *leaf) {
  return phrase_word(node_bytes(leaf), kind_of(leaf));
}

static int compare_words(const void *a, const void *b) {
  uint32_t x = *(const uint32_t *)a, y = *(const uint32_t *)b;
  return (x > y) - (x < y);
}

void phrase_sort(IdList *words) {
  if (words->count > 1)
    qsort(words->items, words->count, sizeof(uint32_t), compare_words);
}

static uint64_t hash_tokens(const Phrase *phrase, size_t start, size_t end) {
  if (start == end)
    return 0;
  return hash_bytes(0, (Bytes){(const uint8_t *)(phrase->tokens.items + start),
                               (end - start) * sizeof(uint32_t)});
}

void phrase_finish(Phrase *phrase, Arena *arena) {
  size_t count = phrase->tokens.count;
  phrase->words = (IdList){ARENA_ARRAY(arena, uint32_t, count), 0, count};
  phrase->value_words = (IdList){ARENA_ARRAY(arena, uint32_t, count), 0, count};
  phrase->shape = 0;
  for (size_t i = 0; i < count; i++) {
    uint32_t token = phrase->tokens.items[i];
    WordKind kind = token & WORD_KIND_MASK;
    phrase->shape = hash_number(phrase->shape, kind == WORD_VARIABLE ? kind : token);
    if (kind == WORD_PUNCTUATION)
      continue;
    phrase->words.items[phrase->words.count++] = token;
    if (i >= phrase->value_start && i < phrase->value_end)
      phrase->value_words.items[phrase->value_words.count++] = token;
  }
  phrase_sort(&phrase->words);
  phrase_sort(&phrase->value_words);
  phrase->hash = hash_tokens(phrase, 0, count);
  phrase->value_hash = hash_tokens(phrase, phrase->value_start, phrase->value_end);
}

Phrase phrase_of(const Node *expression, Arena *arena) {
  Phrase phrase = {0};
  expression = snippet_bare(expression);
  for (const Node *leaf = expression; leaf != node_end(expression);) {
    if (!leaf->descendants && !snippet_is_implicit(leaf))
      LIST_PUSH(arena, &phrase.tokens, phrase_word_of(leaf));
    leaf = node_is(leaf, "block") || node_is(leaf, "class_body") ? node_end(leaf) : leaf + 1;
  }
  phrase.value_end = (uint32_t)phrase.tokens.count;
  phrase_finish(&phrase, arena);
  return phrase;
}

static Bytes key_of(const uint32_t *word) {
  return (Bytes){(const uint8_t *)word, sizeof *word};
}

void phrase_define(Substitution *substitution, const char *variable, Phrase phrase, Arena *arena) {
  uint32_t word = phrase_name(variable, WORD_VARIABLE);
  table_enter(arena, &substitution->phrases, key_of(&word))->value =
      arena_copy(arena, &phrase, sizeof phrase);
}

void phrase_rename(Table *renamed, const char *old, const char *new, Arena *arena) {
  uint32_t word = phrase_name(old, WORD_FIXED);
  Phrase *phrase = ARENA_NEW(arena, Phrase);
  LIST_PUSH(arena, &phrase->tokens, phrase_name(new, WORD_FIXED));
  table_enter(arena, renamed, key_of(&word))->value = phrase;
}

static const Phrase *definition_at(const Phrase *phrase, size_t at,
                                   const Substitution *substitution) {
  const uint32_t *token = &phrase->tokens.items[at];
  if ((*token & WORD_KIND_MASK) == WORD_FIXED && substitution->renamed) {
    const TableEntry *entry = table_find(substitution->renamed, key_of(token));
    return entry ? entry->value : NULL;
  }
  if ((*token & WORD_KIND_MASK) != WORD_VARIABLE || at < phrase->value_start)
    return NULL;
  const TableEntry *entry = table_find(&substitution->phrases, key_of(token));
  if (!entry || (at && token[-1] == phrase_name(".", WORD_PUNCTUATION)))
    return NULL;
  return entry->value;
}

Phrase phrase_substitute(const Phrase *phrase, const Substitution *substitution, Arena *arena) {
  size_t first = 0;
  while (first < phrase->tokens.count && !definition_at(phrase, first, substitution))
    first++;
  if (first == phrase->tokens.count)
    return *phrase;
  Phrase result = {.value_start = phrase->value_start};
  for (size_t i = 0; i < phrase->tokens.count; i++) {
    const Phrase *definition = definition_at(phrase, i, substitution);
    if (definition && result.tokens.count + definition->tokens.count < SUBSTITUTED_SIZE_LIMIT) {
      LIST_EACH (token, definition->tokens)
        LIST_PUSH(arena, &result.tokens, *token);
    } else {
      LIST_PUSH(arena, &result.tokens, phrase->tokens.items[i]);
    }
    if (i + 1 == phrase->value_end)
      result.value_end = (uint32_t)result.tokens.count;
  }
  phrase_finish(&result, arena);
  return result;
}

size_t phrase_count(const Phrase *whole, const Phrase *part) {
  size_t size = part->value_end - part->value_start, count = 0;
  for (size_t i = 0; size && i + size <= whole->tokens.count; i++)
    count += !memcmp(whole->tokens.items + i, part->tokens.items + part->value_start,
                     size * sizeof(uint32_t));
  return count;
}

size_t phrase_count_word(const Phrase *phrase, uint32_t word) {
  size_t count = 0;
  LIST_EACH (token, phrase->tokens)
    count += *token == word;
  return count;
}

// For lists of such different lengths that a search in the long one beats a walk through it.
static size_t shared_by_search(IdList few, IdList many) {
  size_t shared = 0, low = 0;
  LIST_EACH (word, few) {
    for (size_t high = many.count; low < high;) {
      size_t middle = (low + high) / 2;
      if (many.items[middle] < *word)
        low = middle + 1;
      else
        high = middle;
    }
    bool is_there = low < many.count && many.items[low] == *word;
    shared += is_there;
    low += is_there;
  }
  return shared;
}

size_t phrase_shared(IdList a, IdList b) {
  if (a.count > 16 * b.count || b.count > 16 * a.count)
    return a.count < b.count ? shared_by_search(a, b) : shared_by_search(b, a);
  size_t shared = 0;
  for (size_t i = 0, j = 0; i < a.count && j < b.count;) {
    uint32_t x = a.items[i], y = b.items[j];
    shared += x == y;
    i += x <= y;
    j += y <= x;
  }
  return shared;
}

double phrase_likeness(IdList a, IdList b) {
  return a.count + b.count ? 2.0 * (double)phrase_shared(a, b) / (double)(a.count + b.count) : 1;
}

static bool starts_part(Bytes name, size_t at) {
  if (!at || name.data[at - 1] == '_')
    return true;
  return isupper(name.data[at]) &&
         (!isupper(name.data[at - 1]) || (at + 1 < name.size && islower(name.data[at + 1])));
}

// A hash of each part, in which case and a plural's `s` do not count.
static IdList parts_of_name(Bytes name, uint32_t parts[NAME_PART_LIMIT]) {
  IdList list = {parts, 0, NAME_PART_LIMIT};
  for (size_t i = 0; i < name.size; i++) {
    if (name.data[i] == '_')
      continue;
    if (starts_part(name, i) && list.count < NAME_PART_LIMIT)
      parts[list.count++] = 0;
    if (list.count &&
        (tolower(name.data[i]) != 's' || (i + 1 < name.size && !starts_part(name, i + 1))))
      parts[list.count - 1] = parts[list.count - 1] * 31 + (uint32_t)tolower(name.data[i]);
  }
  phrase_sort(&list);
  return list;
}

static double likeness_by_parts(Bytes a, Bytes b) {
  if (a.size == b.size && !strncasecmp((const char *)a.data, (const char *)b.data, a.size))
    return 1;
  uint32_t a_parts[NAME_PART_LIMIT], b_parts[NAME_PART_LIMIT];
  return phrase_likeness(parts_of_name(a, a_parts), parts_of_name(b, b_parts));
}

double phrase_likeness_of_names(const char *a, const char *b) {
  return likeness_by_parts(bytes_of_text(a), bytes_of_text(b));
}

double phrase_likeness_of_identifiers(const Node *a, const Node *b) {
  return a && b ? likeness_by_parts(node_bytes(a), node_bytes(b)) : 0;
}
