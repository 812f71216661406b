#include "refactor/match/matcher.h"

#include <string.h>

#include "base/digest.h"
#include "base/text.h"
#include "refactor/match/replace.h"

static uint64_t vote_key(EntityKind kind, Bytes old, Bytes new) {
  return hash_bytes(hash_bytes(kind, old), new);
}

static Bytes bytes_of_key(const uint64_t *key) {
  return (Bytes){(const uint8_t *)key, sizeof *key};
}

static void add_vote(Matcher *matcher, EntityKind kind, const Node *old, const Node *new) {
  if (snippet_equal(old, new))
    return;
  Arena *arena = matcher->arena;
  uint64_t key = vote_key(kind, node_bytes(old), node_bytes(new));
  TableEntry *entry = table_enter(arena, &matcher->votes, bytes_of_key(&key));
  size_t *count = entry->value = entry->value ? entry->value : ARENA_NEW(arena, size_t);
  if ((*count)++)
    return;
  key = hash_bytes(kind, node_bytes(old));
  entry = table_enter(arena, &matcher->substitutes, bytes_of_key(&key));
  TextList *names = entry->value = entry->value ? entry->value : ARENA_NEW(arena, TextList);
  LIST_PUSH(arena, names, node_text(new, arena));
}

// The name of the class, method or field that a replaced part is a use of, or NULL.
static const Node *name_used(const Statement *statement, const Node *node, EntityKind *kind) {
  node = node_is(node, "generic_type") ? node + 1 : node;
  node = node_is(node, "method_invocation") ? node_field(node, "name") : node;
  *kind = ENTITY_CLASS;
  if (node_is(node, "type_identifier"))
    return node;
  node = snippet_last_name(node);
  if (!node || body_variable_at(statement, node))
    return NULL;
  if ((phrase_word_of(node) & WORD_KIND_MASK) == WORD_VARIABLE)
    *kind = ENTITY_FIELD;
  else if (!text_equal(node->field, "object"))
    *kind = ENTITY_METHOD;
  return node;
}

static void count_votes(Matcher *matcher, const StatementPair *pair) {
  LIST_EACH (replacement, pair->replacements) {
    EntityKind kinds[SIDE_COUNT];
    const Node *names[SIDE_COUNT];
    for (Side side = 0; side < SIDE_COUNT; side++)
      names[side] = name_used(pair->sides[side], replacement->sides[side], &kinds[side]);
    if (names[SIDE_OLD] && names[SIDE_NEW] && kinds[SIDE_OLD] == kinds[SIDE_NEW])
      add_vote(matcher, kinds[SIDE_OLD], names[SIDE_OLD], names[SIDE_NEW]);
  }
}

size_t matcher_votes(const Matcher *matcher, const Entity *old, const Entity *new) {
  uint64_t key = vote_key(old->kind, bytes_of_text(old->name), bytes_of_text(new->name));
  const TableEntry *entry = table_find(&matcher->votes, bytes_of_key(&key));
  return entry ? *(const size_t *)entry->value : 0;
}

TextList matcher_substitutes(const Matcher *matcher, const Entity *old) {
  uint64_t key = hash_text(old->kind, old->name);
  const TableEntry *entry = table_find(&matcher->substitutes, bytes_of_key(&key));
  return entry ? *(const TextList *)entry->value : (TextList){0};
}

void matcher_index_body(const Matcher *matcher, BodyMatch *body) {
  for (Side side = 0; side < SIDE_COUNT; side++) {
    body->pair_at[side] = NULL;
    if (body->pairs.count)
      body->pair_at[side] = ARENA_ARRAY(matcher->arena, const StatementPair *,
                                        body->sides[side]->body->statements.count);
    for (size_t i = body->pairs.count; i--;)
      body->pair_at[side][body->pairs.items[i].sides[side]->index] = &body->pairs.items[i];
  }
}

BodyMatch *matcher_add_body(Matcher *matcher, Entity *old, Entity *new, Alignment alignment) {
  BodyMatch *body = ARENA_NEW(matcher->arena, BodyMatch);
  *body = (BodyMatch){.sides = {old, new},
                      .pairs = alignment.pairs,
                      .unmatched = {alignment.unmatched[SIDE_OLD], alignment.unmatched[SIDE_NEW]}};
  LIST_EACH (pair, body->pairs) {
    pair->replacements = replace_find(pair->sides[SIDE_OLD], pair->sides[SIDE_NEW], matcher->arena);
    count_votes(matcher, pair);
  }
  matcher_index_body(matcher, body);
  LIST_PUSH(matcher->arena, &matcher->matching->bodies, body);
  return body;
}

static Pair *new_pair(const Matcher *matcher, Entity *old, Entity *new) {
  Pair *pair = ARENA_NEW(matcher->arena, Pair);
  *pair = (Pair){.sides = {old, new},
                 .is_moved = old->owner ? !new->owner || old->owner->match != new->owner
                                        : new->owner != NULL};
  return pair;
}

Pair *matcher_pair(Matcher *matcher, Entity *old, Entity *new) {
  Pair *pair = new_pair(matcher, old, new);
  LIST_PUSH(matcher->arena, &matcher->matching->pairs[old->kind], pair);
  for (Side side = 0; side < SIDE_COUNT; side++)
    if (!pair->sides[side]->match) {
      pair->sides[side]->match = pair->sides[side_opposite(side)];
      pair->sides[side]->pair = pair;
    }
  if (old->kind == ENTITY_CLASS) {
    if (!text_equal(old->name, new->name)) {
      table_put(matcher->arena, &matcher->class_names, old->name, new->name);
      phrase_rename(&matcher->class_words, old->name, new->name, matcher->arena);
    }
    return pair;
  }
  const Entity *route[] = {old->owner, new->owner};
  if (old->kind == ENTITY_METHOD && pair->is_moved)
    table_enter(matcher->arena, &matcher->routes, (Bytes){(const uint8_t *)route, sizeof route});
  Alignment alignment = {0};
  if (old->hash != new->hash) {
    body_of(old, matcher->arena);
    body_of(new, matcher->arena);
    alignment = statements_compare(old, new, &matcher->class_words, matcher->arena);
  }
  if (node_is(old->type_node, "type_identifier") && node_is(new->type_node, "type_identifier"))
    add_vote(matcher, ENTITY_CLASS, old->type_node, new->type_node);
  pair->body = matcher_add_body(matcher, old, new, alignment);
  return pair;
}

bool matcher_has_route(const Matcher *matcher, const Entity *old, const Entity *new) {
  const Entity *route[] = {old, new};
  return table_find(&matcher->routes, (Bytes){(const uint8_t *)route, sizeof route});
}

void matcher_guess(Matcher *matcher, Entity *old, Entity *new) {
  LIST_PUSH(matcher->arena, &matcher->matching->guesses, new_pair(matcher, old, new));
}

// Packages and outer classes are left out, so that `java.util.List` is `List`.
uint64_t matcher_type(const Matcher *matcher, const Entity *entity) {
  uint64_t hash = 0;
  for (const char *at = entity->type; at && *at;) {
    size_t size = strcspn(at, "<>,[]. ");
    Bytes word = {(const uint8_t *)at, size ? size : 1};
    at += word.size;
    if (size && at[0] == '.' && at[1] != '.') {
      at++;
      continue;
    }
    const TableEntry *renamed =
        entity->side == SIDE_OLD ? table_find(&matcher->class_names, word) : NULL;
    hash = hash_bytes(hash, renamed ? bytes_of_text(renamed->value) : word);
  }
  return hash;
}

uint64_t matcher_parameter_types(const Matcher *matcher, const Entity *method) {
  uint64_t hash = 0;
  LIST_EACH (parameter, method->parameters)
    hash = hash_number(hash, matcher_type(matcher, *parameter));
  return hash;
}

static bool inherit_either_way(Catalog *catalog, const Entity *a, const Entity *b) {
  return a && b && (catalog_inherits(catalog, a, b) || catalog_inherits(catalog, b, a));
}

bool matcher_are_kin(const Matcher *matcher, const Entity *old, const Entity *new) {
  return inherit_either_way(matcher->catalog, old->match, new) ||
         inherit_either_way(matcher->catalog, old, new->match);
}

EntityList matcher_lone(const Matcher *matcher, EntityList entities) {
  EntityList lone = {0};
  LIST_EACH (entity, entities)
    if (!(*entity)->match)
      LIST_PUSH(matcher->arena, &lone, *entity);
  return lone;
}

EntityList matcher_lone_members(const Matcher *matcher, Side side, EntityKind kind) {
  EntityList lone = {0};
  LIST_EACH (class, matcher->matching->classes[side])
    LIST_EACH (member, kind == ENTITY_METHOD ? (*class)->methods : (*class)->fields)
      if (!(*member)->match)
        LIST_PUSH(matcher->arena, &lone, *member);
  return lone;
}
