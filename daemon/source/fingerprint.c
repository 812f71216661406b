#include "source/fingerprint.h"

#include <string.h>

#include "base/text.h"
#include "source/guess.h"
#include "source/shape.h"
#include "source/text_block.h"

// A name where it is used.
typedef struct Use {
  const char *name;
  const Token *token;
  const Node *node; // NULL where the parser was given a blank.
} Use;

static void add_bytes(Fingerprint *print, const char *start, size_t size) {
  print->hash = hash_bytes(print->hash, (Bytes){(const uint8_t *)start, size});
}

static void add_word(Fingerprint *print, const char *word) {
  add_bytes(print, word, strlen(word));
}

// Adds the tokens of `java.util.Map.` for `java/util/Map$Entry` and `Entry`. With no name, the
// whole type is the qualifier.
static void add_qualifier_of(Fingerprint *print, const char *type, const char *name) {
  const char *end = type + strlen(type) - (name ? strlen(name) : 0);
  while (type < end) {
    size_t size = strcspn(type, "/$");
    add_bytes(print, type, size);
    add_word(print, ".");
    type += size + (type[size] != '\0');
  }
}

static void qualify_member(Fingerprint *print, const char *owner) {
  if (owner)
    add_qualifier_of(print, owner, NULL);
}

static bool is_own_instance_member(const Fingerprint *print, Binding binding) {
  return !(binding.flags & ACC_STATIC) &&
         text_equal(binding.type, print->context->scope.type->name);
}

static void qualify_bound(Fingerprint *print, Binding binding) {
  if (is_own_instance_member(print, binding))
    return;
  qualify_member(print, binding.type);
  if (!(binding.flags & ACC_STATIC))
    fingerprint_add_words(print, "this.");
}

static const char *guessed_owner(const Fingerprint *print, const char *name) {
  return guess_owner(print->context->scope.unit, name, print->context->scratch);
}

static void qualify_type(Fingerprint *print, Use use) {
  if (locals_have_type(&print->locals, use.name, use.token->start))
    return;
  const char *type = resolve_known_type(print->context->scope, use.name);
  add_qualifier_of(print, type ? type : resolve_type(print->context->scope, use.name), use.name);
  mention_type(print->mentions, use.name);
}

static void qualify_method(Fingerprint *print, Use use) {
  if (text_equal(use.name, "this") || text_equal(use.name, "super") ||
      locals_have_member(&print->locals, use.name, true, use.token->start))
    return;
  Binding binding = resolve_member(print->context->scope, use.name, true);
  if (binding.type)
    qualify_bound(print, binding);
  else
    qualify_member(print, guessed_owner(print, use.name));
}

static bool is_qualifier(Use use) {
  return token_is(use.token + 1, ".") || token_is(use.token + 1, "::");
}

static bool looks_like_constant(const char *name) {
  return !strpbrk(name, "abcdefghijklmnopqrstuvwxyz");
}

// Neither a local nor a known field: a type, a package, or a field of an unknown class.
static void qualify_unbound(Fingerprint *print, Use use) {
  if (is_qualifier(use) && (resolve_known_type(print->context->scope, use.name) ||
                            (guess_is_type_name(use.name) && !looks_like_constant(use.name)))) {
    qualify_type(print, use);
    return;
  }
  mention_field(print->mentions, use.name);
  bool may_be_package = is_qualifier(use) && !guess_is_type_name(use.name);
  if (!may_be_package && !node_is(node_parent(use.node), "switch_label"))
    qualify_member(print, guessed_owner(print, use.name));
}

static void qualify_value(Fingerprint *print, Use use) {
  const Local *local = locals_variable(&print->locals, use.name, use.token->start);
  if (local) {
    print->hash = hash_number(print->hash, local->position);
    return;
  }
  if (locals_have_member(&print->locals, use.name, false, use.token->start)) {
    mention_field(print->mentions, use.name);
    return;
  }
  Binding binding = resolve_member(print->context->scope, use.name, false);
  // The constant in `case RED` is found in the selector's type, whatever is imported.
  bool is_enum_label = binding.flags & ACC_ENUM && node_is(node_parent(use.node), "switch_label");
  if (!binding.type) {
    qualify_unbound(print, use);
    return;
  }
  mention_field(print->mentions, use.name);
  if (!is_enum_label)
    qualify_bound(print, binding);
}

// The grammar cannot tell `Type::method` from `value::method`, nor `(Type) - x` from `(value) - x`.
static bool stands_for_type(const Fingerprint *print, Use use) {
  const Node *parent = node_parent(use.node);
  bool placed_so = !use.node || shape_is_annotation(parent) || node_is(parent, "record_pattern") ||
                   node_is(parent, "scoped_identifier");
  if (node_is(use.node, "type_identifier"))
    placed_so = !token_is(token_after_name(use.token), "::");
  return placed_so &&
         (guess_is_type_name(use.name) || resolve_known_type(print->context->scope, use.name));
}

static bool is_callee(const Node *node) {
  return node && text_equal(node->field, "name") && node_is(node_parent(node), "method_invocation");
}

// Labels, and the elements of annotations.
static bool needs_no_scope(const Node *node) {
  const Node *parent = node_parent(node);
  return text_equal(node->field, "key") || node_is(parent, "labeled_statement") ||
         node_is(parent, "break_statement") || node_is(parent, "continue_statement");
}

static void mention_selected(Fingerprint *print, Use use) {
  if (node_is(node_parent(use.node), "field_access"))
    mention_field(print->mentions, use.name);
  if (guess_is_type_name(use.name) && !is_callee(use.node) &&
      (is_qualifier(use) || !node_is(node_parent(use.node), "field_access")))
    mention_type(print->mentions, use.name);
}

// Adds what must come before the name for it to mean the same anywhere.
static void qualify(Fingerprint *print, const Token *token, const Node *node) {
  if (node && (!text_ends_with(node->kind, "identifier") || needs_no_scope(node)))
    return;
  Use use = {token_text(token, print->context->scratch), token, node};
  if (token_is(token - 1, ".") || token_is(token - 1, "::"))
    mention_selected(print, use);
  else if (is_callee(node) && !node_field(node_parent(node), "object"))
    qualify_method(print, use);
  else if (stands_for_type(print, use))
    qualify_type(print, use);
  else if (node && !is_callee(node) && !text_equal(use.name, "var"))
    qualify_value(print, use);
}

static bool is_redundant_this(const Fingerprint *print, const Token *token) {
  if (!token_is(token, "this") || token_is(token - 1, ".") || !token_is(token + 1, ".") ||
      token[2].kind != TOKEN_WORD || locals_in_class(&print->locals, token->start))
    return false;
  const char *name = token_text(token + 2, print->context->scratch);
  bool is_method = token_is(token + 3, "(");
  if (!is_method && locals_variable(&print->locals, name, token->start))
    return false;
  Binding binding = resolve_member(print->context->scope, name, is_method);
  return !binding.type || is_own_instance_member(print, binding);
}

static bool is_implicit_super_call(const Token *token) {
  return token_is(token, "super") && token_is(token - 1, "{") && token_is(token + 1, "(") &&
         token_is(token + 2, ")") && token_is(token + 3, ";");
}

// How many tokens from here on say only what the compiler assumes without them.
static size_t redundant_tokens(const Fingerprint *print, const Token *token) {
  if (is_implicit_super_call(token))
    return 4;
  return is_redundant_this(print, token) ? 2 : 0;
}

static void add_token(Fingerprint *print, const Token *token) {
  if (token->kind != TOKEN_TEXT_BLOCK) {
    add_bytes(print, token->start, token->size);
    return;
  }
  add_word(print, "\"\"\"");
  print->hash = hash_bytes(print->hash, text_block_content(token, print->context->scratch));
}

// Goes through the tokens and, in step, through the nodes from `node` to `end`.
static void add_tokens(Fingerprint *print, const Token *token, const Node *node, const Node *end) {
  for (const Token *next_counted = token; token->kind != TOKEN_END; token++) {
    const Node *leaf = NULL;
    bool is_declared = false;
    for (; node != end && node->start <= token->start; node++) {
      leaf = node;
      is_declared = locals_visit(&print->locals, node);
      mention_callee(print->mentions, node);
    }
    if (token >= next_counted)
      next_counted = token + redundant_tokens(print, token);
    if (token < next_counted)
      continue;
    if (token->kind == TOKEN_WORD && !is_declared)
      qualify(print, token, leaf);
    add_token(print, token);
  }
}

Fingerprint fingerprint_start(const Context *context, Mentions *mentions) {
  return (Fingerprint){.context = context, .mentions = mentions, .locals.context = context};
}

void fingerprint_add(Fingerprint *print, const Node *node) {
  if (node)
    add_tokens(print, lexer_split(node->start, node->size, print->context->scratch), node,
               node_end(node));
}

void fingerprint_add_text(Fingerprint *print, const char *start, const char *end) {
  add_tokens(print, lexer_split(start, (size_t)(end - start), print->context->scratch), NULL, NULL);
}

void fingerprint_add_words(Fingerprint *print, const char *code) {
  for (const Token *token = lexer_split(code, strlen(code), print->context->scratch);
       token->kind != TOKEN_END; token++)
    add_token(print, token);
}
