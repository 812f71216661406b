#include "source/pieces.h"

static bool opens_type(const Token *token) {
  if (token->kind != TOKEN_WORD || token[1].kind != TOKEN_WORD)
    return false;
  return token_is(token, "class") || token_is(token, "interface") || token_is(token, "enum") ||
         (token_is(token, "record") && (token_is(token + 2, "(") || token_is(token + 2, "<")));
}

// The last token of an enum's constants: the `;` after them, or the one before the closing brace.
static const Token *skip_constants(const Token *token) {
  for (token++; token->kind != TOKEN_END && !token_is(token, "}");) {
    if (token_is(token, ";"))
      return token;
    token = token_is(token, "{") ? token_after_group(token, "{", "}") : token + 1;
  }
  return token - 1;
}

// Returns the last token of the declaration that starts at `token`. For a type, which is no piece,
// that is the one before its members.
static const Token *skip_declaration(const Token *token, bool *is_piece) {
  bool is_type = false, is_enum = false, has_value = false;
  *is_piece = false;
  for (; token->kind != TOKEN_END && !token_is(token, "}"); token++) {
    is_type |= opens_type(token);
    is_enum |= token_is(token, "enum");
    has_value |= token_is(token, "=") || (token_is(token, "default") && token_is(token - 1, ")"));
    if (token_is(token, "{") && is_type)
      return is_enum ? skip_constants(token) : token;
    if (token_is(token, "("))
      token = token_after_group(token, "(", ")") - 1;
    else if (token_is(token, "{"))
      token = token_after_group(token, "{", "}") - 1;
    *is_piece = token_is(token, ";") || (token_is(token, "}") && !has_value);
    if (*is_piece)
      break;
  }
  return token;
}

ExtentList pieces_find(const SourceText *text, Arena *arena) {
  Arena *scratch = arena_new();
  ExtentList pieces = {0};
  for (const Token *first = lexer_split(text->data, text->size, scratch);
       first->kind != TOKEN_END;) {
    bool is_piece;
    const Token *last = skip_declaration(first, &is_piece);
    if (is_piece && last != first)
      LIST_PUSH(arena, &pieces,
                (Extent){(uint32_t)(first->start - text->data),
                         (uint32_t)(last->start - text->data) + last->size});
    first = last->kind == TOKEN_END ? last : last + 1;
  }
  arena_free(scratch);
  return pieces;
}

static bool lists_declarations(const Node *node) {
  return node_is(node, "program") || node_is(node, "class_body") ||
         node_is(node, "interface_body") || node_is(node, "annotation_type_body") ||
         node_is(node, "enum_body_declarations");
}

const Node *pieces_node(const Node *root, const char *start, uint32_t size) {
  const Node *low = root + 1, *high = node_end(root);
  while (low < high) {
    const Node *middle = low + (high - low) / 2;
    if (middle->start < start)
      low = middle + 1;
    else
      high = middle;
  }
  bool fits = low != node_end(root) && low->start == start && low->size == size;
  return fits && lists_declarations(node_parent(low)) ? low : NULL;
}

static void copy_donor(Node *out, const Node *donor, const Node *stand_in) {
  for (uint32_t i = 0; i <= donor->descendants; i++) {
    out[i] = donor[i];
    out[i].start = stand_in->start + (donor[i].start - donor->start);
    out[i].line = stand_in->line + (donor[i].line - donor->line);
  }
}

// `grafts` has the donor for each node, or NULL.
static const Node *copy_tree(const Node *root, const Node *const *grafts, Arena *arena,
                             Arena *scratch) {
  uint32_t count = root->descendants + 1, *places = ARENA_ARRAY(scratch, uint32_t, count + 1);
  for (uint32_t i = 0; i < count; i++)
    places[i + 1] = places[i] + 1 + (grafts[i] ? grafts[i]->descendants : 0);
  Node *tree = ARENA_ARRAY(arena, Node, places[count]);
  for (uint32_t i = 0; i < count; i++) {
    Node *node = &tree[places[i]];
    if (grafts[i])
      copy_donor(node, grafts[i], &root[i]);
    else
      *node = root[i];
    node->descendants = places[i + 1 + root[i].descendants] - places[i] - 1;
    node->to_parent = places[i] - places[i - root[i].to_parent];
  }
  return tree;
}

const Node *pieces_graft(const Node *root, const SourceText *text, ExtentList gaps,
                         const Node *const *donors, Arena *arena) {
  Arena *scratch = arena_new();
  const Node **grafts = ARENA_ARRAY(scratch, const Node *, root->descendants + 1);
  bool fits = true;
  for (size_t i = 0; fits && i < gaps.count; i++) {
    Extent gap = gaps.items[i];
    const Node *stand_in = pieces_node(root, text->data + gap.start, gap.end - gap.start);
    fits = stand_in && donors[i] && node_is(node_parent(stand_in), node_parent(donors[i])->kind);
    if (fits)
      grafts[stand_in - root] = donors[i];
  }
  const Node *tree = fits ? copy_tree(root, grafts, arena, scratch) : NULL;
  arena_free(scratch);
  return tree;
}
