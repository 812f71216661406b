#include "source/syntax.h"

#include <errno.h>
#include <pthread.h>
#include <string.h>
#include <tree_sitter/api.h>

#include "base/text.h"
#include "source/mend.h"

const TSLanguage *tree_sitter_java(void);

enum { QUOTED_SIZE_LIMIT = 40, STACK_BASE_SIZE = 1 << 20, STACK_SIZE_PER_TOKEN = 256 };

typedef struct Parse {
  const char *path;
  const SourceText *text;
  const Token *tokens;
  ExtentList gaps;
  Condensed condensed;
  const Node *root;
  Arena *arena, *scratch;
  Error *err;
} Parse;

static bool fail_at(const Parse *parse, const char *at, const char *cause) {
  return error_set(parse->err, ERROR_BAD_INPUT, "%s:%u: syntax error: %s", parse->path,
                   source_line_at(parse->text, (uint32_t)(at - parse->text->data)), cause);
}

static bool fail_on_token(const Parse *parse, const Token *token) {
  if (token->kind == TOKEN_END)
    return fail_at(parse, token[-1].start, "unexpected end of file");
  if ((unsigned char)*token->start < ' ')
    return fail_at(parse, token->start,
                   text_format(parse->scratch, "unexpected character U+%04X", *token->start));
  size_t size = strcspn(token->start, "\n");
  size = size < token->size ? size : token->size;
  while (size > QUOTED_SIZE_LIMIT || ((unsigned char)token->start[size] & 0xc0) == 0x80)
    size--;
  return fail_at(parse, token->start,
                 text_format(parse->scratch, "unexpected '%.*s'", (int)size, token->start));
}

static bool fail_at_token_from(const Parse *parse, const char *at) {
  const Token *token = parse->tokens;
  while (token->kind != TOKEN_END && token->start < at)
    token++;
  return fail_on_token(parse, token);
}

static bool fail_on_unclosed(const Parse *parse, const Token *token) {
  const char *what = *token->start == '/' ? "comment" : "literal";
  if (token->kind == TOKEN_SYMBOL)
    what = text_format(parse->scratch, "'%c'", *token->start);
  return fail_at(parse, token->start, text_format(parse->scratch, "%s is not closed", what));
}

// Finds the faults that the parser would describe badly, or take long to recover from.
static bool check_tokens(const Parse *parse) {
  static const char openers[] = "([{", closers[] = ")]}";
  LIST(const Token *) open = {0};
  for (const Token *token = parse->tokens; token->kind != TOKEN_END; token++) {
    if (token->kind == TOKEN_UNCLOSED)
      return fail_on_unclosed(parse, token);
    if (token->kind != TOKEN_SYMBOL)
      continue;
    if ((unsigned char)*token->start < ' ' || strchr("#\\`", *token->start))
      return fail_on_token(parse, token);
    if (strchr(openers, *token->start))
      LIST_PUSH(parse->scratch, &open, token);
    if (open.count > SYNTAX_NESTING_LIMIT)
      return fail_at(parse, token->start,
                     text_format(parse->scratch,
                                 "brackets are nested too deeply: the limit is %d levels",
                                 SYNTAX_NESTING_LIMIT));
    const char *closer = strchr(closers, *token->start);
    if (!closer)
      continue;
    if (!open.count)
      return fail_on_token(parse, token);
    const Token *opener = open.items[--open.count];
    if (*opener->start != openers[closer - closers])
      return *opener->start == '{' ? fail_on_token(parse, token) : fail_on_unclosed(parse, opener);
  }
  return !open.count || fail_on_unclosed(parse, open.items[open.count - 1]);
}

static bool cursor_to_faulty_child(TSTreeCursor *cursor) {
  if (!ts_tree_cursor_goto_first_child(cursor))
    return false;
  do {
    if (ts_node_has_error(ts_tree_cursor_current_node(cursor)))
      return true;
  } while (ts_tree_cursor_goto_next_sibling(cursor));
  ts_tree_cursor_goto_parent(cursor);
  return false;
}

static bool fail_on_first_fault(const Parse *parse, TSNode root) {
  TSTreeCursor cursor = ts_tree_cursor_new(root);
  while (cursor_to_faulty_child(&cursor)) {
  }
  TSNode node = ts_tree_cursor_current_node(&cursor);
  ts_tree_cursor_delete(&cursor);
  const Stretch *stretch = parse->condensed.stretches.items;
  const char *at =
      parse->text->data + condense_origin(&parse->condensed, ts_node_start_byte(node), &stretch);
  if (!ts_node_is_missing(node))
    return fail_at_token_from(parse, at);
  const char *quote = ts_node_is_named(node) ? "" : "'";
  return fail_at(parse, at,
                 text_format(parse->scratch, "missing %s%s%s", quote, ts_node_type(node), quote));
}

// The grammar also takes bare statements, which no compiler does.
static bool check_top_level(const Parse *parse) {
  NODE_EACH (child, parse->root)
    if (!node_is(child, ";") && !text_ends_with(child->kind, "_declaration"))
      return fail_at(parse, child->start, "expected a declaration");
  return true;
}

// Until close_node(), its size is its end in the condensed text.
static Node open_node(const Parse *parse, const TSTreeCursor *cursor, const Stretch **stretch) {
  TSNode node = ts_tree_cursor_current_node(cursor);
  uint32_t start = condense_origin(&parse->condensed, ts_node_start_byte(node), stretch);
  return (Node){.kind = ts_node_type(node),
                .field = ts_tree_cursor_current_field_name(cursor),
                .start = parse->text->data + start,
                .size = ts_node_end_byte(node),
                .line = (*stretch)->line};
}

static void close_node(const Parse *parse, Node *node, const Node *end, const Stretch **stretch) {
  node->size = condense_origin(&parse->condensed, node->size, stretch) -
               (uint32_t)(node->start - parse->text->data);
  node->descendants = (uint32_t)(end - node - 1);
}

static const Node *flatten(const Parse *parse, TSNode root) {
  LIST(Node) nodes = {0};
  TSTreeCursor cursor = ts_tree_cursor_new(root);
  const Stretch *stretch = parse->condensed.stretches.items;
  size_t parent = 0;
  for (bool more = true; more;) {
    Node node = open_node(parse, &cursor, &stretch);
    node.to_parent = (uint32_t)(nodes.count - parent);
    LIST_PUSH(parse->scratch, &nodes, node);
    if (!node_is(&node, "string_literal") && ts_tree_cursor_goto_first_child(&cursor)) {
      parent = nodes.count - 1;
      continue;
    }
    Node *end = nodes.items + nodes.count;
    close_node(parse, end - 1, end, &stretch);
    while (!ts_tree_cursor_goto_next_sibling(&cursor) &&
           (more = ts_tree_cursor_goto_parent(&cursor))) {
      close_node(parse, &nodes.items[parent], end, &stretch);
      parent -= nodes.items[parent].to_parent;
    }
  }
  ts_tree_cursor_delete(&cursor);
  return arena_copy(parse->arena, nodes.items, nodes.count * sizeof(Node));
}

static bool run_parser(Parse *parse) {
  const char *mended = mend_for_grammar(parse->text, parse->tokens, parse->scratch);
  parse->condensed =
      condense_tokens(parse->text, parse->tokens, mended, parse->gaps, parse->scratch);
  const char *input = buffer_text(&parse->condensed.text);
  TSParser *parser = ts_parser_new();
  TSTree *tree = NULL;
  if (ts_parser_set_language(parser, tree_sitter_java()))
    tree = ts_parser_parse_string(parser, NULL, input, (uint32_t)parse->condensed.text.size);
  ts_parser_delete(parser);
  if (!tree)
    return error_set(parse->err, ERROR_IO,
                     "cannot parse '%s': the Java grammar does not fit this tree-sitter library",
                     parse->path);
  TSNode top = ts_tree_root_node(tree);
  bool ok = !ts_node_has_error(top) || fail_on_first_fault(parse, top);
  if (ok)
    parse->root = flatten(parse, top);
  ts_tree_delete(tree);
  return ok;
}

static void *parser_thread(void *parse) {
  return run_parser(parse) ? parse : NULL;
}

// tree-sitter recurses over ambiguous code, as deep as `(a) - (b) - ...` is long. So it gets a
// stack to suit the file, of which only the pages that it touches cost anything.
static bool run_on_own_stack(Parse *parse) {
  size_t size = STACK_BASE_SIZE;
  for (const Token *token = parse->tokens; token->kind != TOKEN_END; token++)
    size += STACK_SIZE_PER_TOKEN;
  pthread_attr_t attributes;
  pthread_t thread;
  void *result = NULL;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, size);
  errno = pthread_create(&thread, &attributes, parser_thread, parse);
  if (errno)
    error_from_errno(parse->err, "parse", parse->path);
  else
    pthread_join(thread, &result);
  pthread_attr_destroy(&attributes);
  return result;
}

static const Node *parse_text(Parse parse) {
  parse.scratch = arena_new();
  parse.tokens = lexer_split(parse.text->data, parse.text->size, parse.scratch);
  bool ok = check_tokens(&parse) && run_on_own_stack(&parse) && check_top_level(&parse);
  arena_free(parse.scratch);
  return ok ? parse.root : NULL;
}

bool syntax_parse(const char *path, const SourceText *text, Arena *arena, const Node **root,
                  Error *err) {
  const Node *tree =
      text->tree ? text->tree
                 : parse_text((Parse){.path = path, .text = text, .arena = arena, .err = err});
  if (tree)
    *root = tree;
  return tree;
}

const Node *syntax_parse_around(const SourceText *text, ExtentList gaps, Arena *arena) {
  Error ignored;
  return parse_text(
      (Parse){.path = "", .text = text, .gaps = gaps, .arena = arena, .err = &ignored});
}

const Node *node_field(const Node *node, const char *field) {
  NODE_EACH (child, node)
    if (child->field && *child->field == *field && text_equal(child->field, field))
      return child;
  return NULL;
}

const Node *node_child(const Node *node, const char *kind) {
  NODE_EACH (child, node)
    if (node_is(child, kind))
      return child;
  return NULL;
}

bool node_says(const Node *node, const char *text) {
  return node && bytes_equal(node_bytes(node), bytes_of_text(text));
}

Bytes node_bytes(const Node *node) {
  return (Bytes){(const uint8_t *)node->start, node->size};
}

char *node_text(const Node *node, Arena *arena) {
  return text_slice(arena, node->start, node->size);
}
