#include "refactor/model/body.h"

#include "base/text.h"
#include "refactor/model/snippet.h"

// How many variables of one name are tried for the one that is in scope.
enum { NAMESAKE_LIMIT = 64 };

static bool holds_statements(const Node *node) {
  static const char *const kinds[] = {"block",          "constructor_body",
                                      "class_body",     "switch_block",
                                      "switch_rule",    "switch_block_statement_group",
                                      "interface_body", "enum_body"};
  for (size_t i = 0; node->descendants && i < COUNT_OF(kinds); i++)
    if (node_is(node, kinds[i]))
      return true;
  return false;
}

static bool begins_statement(const Node *node) {
  if (!node->descendants || holds_statements(node))
    return false;
  const Node *parent = node_parent(node);
  if (holds_statements(parent) || node_is(node, "catch_clause") || node_is(node, "finally_clause"))
    return true;
  return text_ends_with(parent->kind, "_statement") &&
         (text_equal(node->field, "body") || text_equal(node->field, "consequence") ||
          text_equal(node->field, "alternative") || node_is(parent, "labeled_statement"));
}

bool body_is_nested(const Statement *statement, const Node *node) {
  return node != statement->node && (holds_statements(node) || begins_statement(node));
}

const Node *body_next_node(const Statement *statement, const Node *node) {
  const Node *end = node_end(statement->node);
  node++;
  while (node != end && (body_is_nested(statement, node) || node_is(node, "else")))
    node = node_end(node);
  return node == end ? NULL : node;
}

static bool is_compound(const Node *node) {
  return node_field(node, "body") || node_is(node, "if_statement") ||
         node_is(node, "finally_clause") || node_is(node, "labeled_statement");
}

static void find_target_and_value(Statement *statement) {
  const Node *node = statement->node, *value = node_field(node, "condition");
  const Node *declarator = node_field(node, "declarator");
  if (node == statement->member->code) {
    value = node;
  } else if (declarator) {
    statement->target = node_field(declarator, "name");
    value = node_field(declarator, "value");
  } else if (node_is(node, "enhanced_for_statement")) {
    statement->target = node_field(node, "name");
    value = node_field(node, "value");
  } else if (node_is(node, "expression_statement")) {
    value = node + 1;
    if (node_says(node_field(value, "operator"), "=")) {
      statement->target = snippet_bare(node_field(value, "left"));
      value = node_field(value, "right");
    }
  } else if (node_is(node, "return_statement") || node_is(node, "throw_statement") ||
             node_is(node, "yield_statement")) {
    value = node->descendants > 2 ? node + 2 : NULL;
  }
  statement->value = snippet_bare(value);
}

static void add_call(Body *body, const Statement *statement, const Node *node, Arena *arena) {
  Call call = {.node = node, .statement = statement};
  if (node_is(node, "method_invocation")) {
    call.name = node_text(node_field(node, "name"), arena);
    call.receiver = node_field(node, "object");
  } else if (node_is(node, "object_creation_expression")) {
    const Node *type = node_field(node, "type");
    type = node_is(type, "generic_type") ? type + 1 : type;
    call.name = node_text(node_end(type) - 1, arena);
    call.is_creation = true;
  } else if (node_is(node, "explicit_constructor_invocation")) {
    call.name = node_text(node_field(node, "constructor"), arena);
  } else if (node_is(node, "method_reference")) {
    call.is_reference = true;
    call.is_creation = node_is(node_end(node) - 1, "new");
    call.name = node_text(call.is_creation ? node + 1 : node_end(node) - 1, arena);
    call.receiver = call.is_creation ? NULL : node + 1;
  } else {
    return;
  }
  call.arguments = snippet_items(node_field(node, "arguments"), arena);
  LIST_PUSH(arena, &body->calls, call);
}

static void add_named(Body *body, Entity *variable, Arena *arena) {
  TableEntry *entry = table_enter(arena, &body->named, bytes_of_text(variable->name));
  if (!entry->value)
    entry->value = ARENA_NEW(arena, EntityList);
  EntityList *namesakes = entry->value;
  LIST_PUSH(arena, namesakes, variable);
}

static void read_leaf(Body *body, Statement *statement, const Node *leaf, Arena *arena) {
  Phrase *phrase = &statement->phrase;
  LIST_PUSH(arena, &phrase->tokens, phrase_word_of(leaf));
  if (statement->value && leaf < statement->value)
    phrase->value_start = (uint32_t)phrase->tokens.count;
  if (statement->value && leaf < node_end(statement->value))
    phrase->value_end = (uint32_t)phrase->tokens.count;
  Entity *variable = entity_read_variable(statement->member, leaf, arena);
  if (variable) {
    variable->statement = statement;
    variable->position = (uint32_t)body->variables.count;
    LIST_PUSH(arena, &body->variables, variable);
    add_named(body, variable, arena);
    return;
  }
  variable = body_variable_at(statement, leaf);
  if (variable && variable->statement != statement &&
      (!variable->uses.count || variable->uses.items[variable->uses.count - 1] != statement))
    LIST_PUSH(arena, &variable->uses, statement);
}

static void read_statement(Body *body, Statement *statement, Arena *arena) {
  statement->is_compound =
      statement->node != statement->member->code && is_compound(statement->node);
  find_target_and_value(statement);
  STATEMENT_EACH (part, statement) {
    if (part->descendants)
      add_call(body, statement, part, arena);
    else if (!snippet_is_implicit(part))
      read_leaf(body, statement, part, arena);
  }
  phrase_finish(&statement->phrase, arena);
  statement->hash = statement->phrase.hash;
  LIST_EACH (word, statement->phrase.words)
    LIST_PUSH(arena, &body->words, *word);
}

// Ends the statements, from `open` outwards, that lie before `node`. Returns the one that does not.
static Statement *close_before(const Body *body, Statement *open, const Node *node) {
  for (; open && node >= node_end(open->node); open = (Statement *)open->parent)
    open->descendants = (uint32_t)body->statements.count - open->index - 1;
  return open;
}

static void read_statements(Body *body, Entity *member, Arena *arena) {
  const Node *end = node_end(member->kind == ENTITY_FIELD ? member->declarator : member->code);
  Statement *open = NULL;
  for (const Node *node = member->code; node != end; node++) {
    if (node == member->code ? holds_statements(node) : !begins_statement(node))
      continue;
    open = close_before(body, open, node);
    Statement *statement = ARENA_NEW(arena, Statement);
    *statement = (Statement){.node = node,
                             .member = member,
                             .parent = open,
                             .index = (uint32_t)body->statements.count,
                             .depth = open ? open->depth + 1 : 0};
    LIST_PUSH(arena, &body->statements, statement);
    read_statement(body, statement, arena);
    open = statement;
  }
  close_before(body, open, end);
}

const Body *body_of(const Entity *member, Arena *arena) {
  if (member->body)
    return member->body;
  Entity *own = (Entity *)member; // The body is only a cache.
  Body *body = own->body = ARENA_NEW(arena, Body);
  LIST_EACH (parameter, member->parameters)
    add_named(body, *parameter, arena);
  if (member->code)
    read_statements(body, own, arena);
  phrase_sort(&body->words);
  return body;
}

// How many of `namesakes` are declared by `statement` or before it.
static size_t count_declared(const EntityList *namesakes, const Statement *statement) {
  size_t low = 0, high = namesakes->count;
  while (low < high) {
    size_t middle = (low + high) / 2;
    const Statement *declaration = namesakes->items[middle]->statement;
    if (!declaration || declaration->index <= statement->index)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

Entity *body_variable_at(const Statement *statement, const Node *identifier) {
  if (!snippet_is_variable(identifier) || text_equal(identifier->field, "field"))
    return NULL;
  const TableEntry *entry = table_find(&statement->member->body->named, node_bytes(identifier));
  const EntityList *namesakes = entry ? entry->value : NULL;
  size_t count = namesakes ? count_declared(namesakes, statement) : 0;
  for (size_t i = 1; i <= count && i <= NAMESAKE_LIMIT; i++) {
    Entity *variable = namesakes->items[count - i];
    if (variable->node <= identifier && identifier < node_end(variable->scope))
      return variable;
  }
  return NULL;
}
