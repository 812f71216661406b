#include "refactor/code/words.h"

#include "base/digest.h"
#include "base/text.h"

Span span_of(const Node *node) {
  return (Span){node, node_end(node)};
}

bool span_has(Span span, const Node *node) {
  return span.from && node >= span.from && node < span.to;
}

static bool is_word(const Node *node) {
  return !node->descendants &&
         (text_ends_with(node->kind, "identifier") || text_ends_with(node->kind, "_literal") ||
          node_is(node, "true") || node_is(node, "false"));
}

static uint32_t token_hash(const Node *node, const Table *renames) {
  const TableEntry *renamed = renames ? table_find(renames, node_bytes(node)) : NULL;
  return phrase_word(renamed ? bytes_of_text(renamed->value) : node_bytes(node), WORD_FIXED);
}

static Words sorted(Words words) {
  phrase_sort(&words);
  return words;
}

static void add_words(Words *words, Span span, const Table *renames, Arena *arena) {
  SPAN_EACH (node, span)
    if (is_word(node))
      LIST_PUSH(arena, words, token_hash(node, renames));
}

Words words_of(Span span, const Table *renames, Arena *arena) {
  Words words = {0};
  add_words(&words, span, renames, arena);
  return sorted(words);
}

Words words_of_all(NodeList nodes, const Table *renames, Arena *arena) {
  Words words = {0};
  LIST_EACH (node, nodes)
    add_words(&words, span_of(*node), renames, arena);
  return sorted(words);
}

Words words_of_statement(const Statement *statement, const Table *renames, Arena *arena) {
  Words words = {0};
  STATEMENT_EACH (node, statement)
    if (is_word(node))
      LIST_PUSH(arena, &words, token_hash(node, renames));
  return sorted(words);
}

Words words_join(Words a, Words b, Arena *arena) {
  Words words = {0};
  LIST_EACH (word, a)
    LIST_PUSH(arena, &words, *word);
  LIST_EACH (word, b)
    LIST_PUSH(arena, &words, *word);
  return sorted(words);
}

Table words_renames_in_call(const Entity *callee, const Call *call, Arena *arena) {
  Table renames = {0};
  for (size_t i = 0; i < callee->parameters.count && i < call->arguments.count; i++) {
    const Node *argument = snippet_bare(call->arguments.items[i]);
    if (node_is(argument, "identifier"))
      table_put(arena, &renames, callee->parameters.items[i]->name, node_text(argument, arena));
  }
  return renames;
}

Words words_of_callee(const Entity *callee, const Call *call, Arena *arena) {
  Table renames = words_renames_in_call(callee, call, arena);
  return words_of(span_of(callee->code), &renames, arena);
}

bool words_cover(Words whole, Words part, unsigned percent) {
  return phrase_shared(whole, part) * 100 >= part.count * percent;
}

bool words_alike(Words a, Words b) {
  if (!a.count || !b.count)
    return a.count == b.count;
  return a.count < b.count ? words_cover(b, a, 50) : words_cover(a, b, 50);
}

static bool is_ornament(const Node *node) {
  if (node_is(node, "(") || node_is(node, ")"))
    return node_is(node_parent(node), "parenthesized_expression");
  return snippet_is_implicit(node) || node_is(node, "{") || node_is(node, "}");
}

uint64_t words_hash(Span span, const Table *renames) {
  uint64_t hash = 0;
  SPAN_EACH (node, span)
    if (!node->descendants && !is_ornament(node))
      hash = hash_number(hash, token_hash(node, renames));
  return hash;
}
