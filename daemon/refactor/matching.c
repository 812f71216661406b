#include "refactor/matching.h"

#include <string.h>

#include "base/cancel.h"
#include "base/text.h"
#include "refactor/match/matcher.h"

// How many methods of one name are looked at for the target of a call.
enum { NAMESAKE_LIMIT = 64 };

static void index_members(Matching *matching, EntityList members) {
  LIST_EACH (member, members) {
    TableEntry *entry = table_enter(matching->arena, &matching->members[(*member)->side],
                                    bytes_of_text((*member)->name));
    EntityList *list = entry->value =
        entry->value ? entry->value : ARENA_NEW(matching->arena, EntityList);
    LIST_PUSH(matching->arena, list, *member);
  }
}

static void match_signatures(Matcher *matcher) {
  LIST_EACH (classes, matcher->matching->pairs[ENTITY_CLASS])
    members_match_by_signature(matcher, *classes);
}

// A variable that went into a helper is not one that the host lost.
static void drop_extracted_variables(BodyMatch *body) {
  for (Side side = 0; side < SIDE_COUNT; side++) {
    EntityList *variables = &body->unmatched_variables[side];
    size_t count = 0;
    LIST_EACH (variable, *variables)
      if (!(*variable)->match || (*variable)->match->owner->match || !body->sides[side]->match)
        variables->items[count++] = *variable;
    variables->count = count;
  }
}

const Matching *matching_find(const SourceFileList files[SIDE_COUNT], Arena *arena) {
  Matching *matching = ARENA_NEW(arena, Matching);
  *matching = (Matching){.arena = arena, .catalog = catalog_open(files, arena)};
  if (cancel_requested())
    return NULL;
  for (Side side = 0; side < SIDE_COUNT; side++) {
    matching->classes[side] = matching->catalog->changed[side];
    LIST_EACH (class, matching->classes[side]) {
      index_members(matching, (*class)->methods);
      index_members(matching, (*class)->fields);
    }
  }
  Matcher matcher = {.matching = matching, .catalog = matching->catalog, .arena = arena};
  static void (*const phases[])(Matcher *) = {
      classes_match_by_name, match_signatures, classes_match_by_content,
      match_signatures,      methods_match,    extractions_find,
      fields_match,          members_guess};
  for (size_t i = 0; i < COUNT_OF(phases); i++) {
    phases[i](&matcher);
    if (cancel_requested())
      return NULL;
  }
  LIST_EACH (body, matching->bodies)
    variables_match(&matcher, *body);
  LIST_EACH (body, matching->bodies)
    drop_extracted_variables(*body);
  return matching;
}

const StatementPair *matching_statement(const BodyMatch *body, const Statement *statement) {
  Side side = statement->member->side;
  return statement->member == body->sides[side] && body->pair_at[side]
             ? body->pair_at[side][statement->index]
             : NULL;
}

Entity *matching_class(const Matching *matching, const Entity *from, const char *type) {
  return catalog_class(matching->catalog, from, type);
}

bool matching_inherits(const Matching *matching, const Entity *class, const Entity *ancestor) {
  return class && ancestor && catalog_inherits(matching->catalog, class, ancestor);
}

EntityList matching_members(const Matching *matching, Side side, const char *name) {
  const EntityList *members = table_get(&matching->members[side], name);
  return members ? *members : (EntityList){0};
}

static bool takes_arguments(const Entity *method, const Call *call) {
  size_t count = method->parameters.count;
  if (call->is_reference || call->arguments.count == count)
    return true;
  return count && call->arguments.count + 1 >= count &&
         node_is(method->parameters.items[count - 1]->node, "spread_parameter");
}

// The declared type of a variable or field, or the type that a literal or `new` makes; or NULL.
static const char *type_of(const Matching *matching, const Statement *statement, const Node *node) {
  node = snippet_bare(node);
  if (node_is(node, "string_literal"))
    return "String";
  if (node_is(node, "object_creation_expression") || node_is(node, "cast_expression"))
    return node_text(node_field(node, "type"), matching->arena);
  if (!node_is(node, "identifier"))
    return NULL;
  const Entity *variable = body_variable_at(statement, node);
  const char *name = node_text(node, matching->arena);
  for (const Entity *class = statement->member->owner; class && !variable; class = class->owner)
    variable = roster_field(class, name);
  if (variable)
    return text_equal(variable->type, "var") ? NULL : variable->type;
  return (phrase_word_of(node) & WORD_KIND_MASK) == WORD_FIXED ? name : NULL;
}

static bool names_class(const char *type, const Entity *class) {
  size_t size = strcspn(type, "<"), name_size = strlen(class->name);
  return size >= name_size && !strncmp(type + size - name_size, class->name, name_size) &&
         (size == name_size || type[size - name_size - 1] == '.');
}

// How likely it is that the call is on an object of `class`; zero if it cannot be.
static int rate_receiver(const Matching *matching, const Call *call, const Entity *class) {
  const Entity *from = call->statement->member->owner;
  if (call->is_creation)
    return 1;
  if (!call->receiver || node_is(call->receiver, "this") || node_is(call->receiver, "super")) {
    bool is_super = node_is(call->receiver, "super") || text_equal(call->name, "super");
    for (const Entity *around = from; around; around = around->owner) {
      if (around == class)
        return is_super ? 0 : 4;
      if (matching_inherits(matching, around, class))
        return 3;
    }
    return call->receiver ? 0 : 1;
  }
  const char *type = type_of(matching, call->statement, call->receiver);
  if (!type)
    return 1;
  if (names_class(type, class))
    return 4;
  const Entity *declared = matching_class(matching, from, type);
  if (matching_inherits(matching, declared, class))
    return 3;
  return matching_inherits(matching, class, declared) ? 2 : 0;
}

static int rate_arguments(const Matching *matching, const Call *call, const Entity *method) {
  int rate = call->arguments.count == method->parameters.count;
  for (size_t i = 0; i < call->arguments.count && i < method->parameters.count; i++)
    rate += text_equal(type_of(matching, call->statement, call->arguments.items[i]),
                       method->parameters.items[i]->type);
  return rate;
}

Entity *matching_callee(const Matching *matching, const Call *call) {
  const Entity *caller = call->statement->member;
  const char *name = call->name;
  if (text_equal(name, "this"))
    name = caller->owner->name;
  else if (text_equal(name, "super") && caller->owner->supertypes.count)
    name = caller->owner->supertypes.items[0];
  EntityList namesakes = matching_members(matching, caller->side, name);
  if (namesakes.count > NAMESAKE_LIMIT)
    namesakes = roster_methods(caller->owner, name);
  namesakes.count = namesakes.count < NAMESAKE_LIMIT ? namesakes.count : NAMESAKE_LIMIT;
  Entity *best = NULL;
  int best_rate = 0;
  LIST_EACH (method, namesakes) {
    if ((*method)->kind != ENTITY_METHOD || !takes_arguments(*method, call))
      continue;
    int rate = 1024 * rate_receiver(matching, call, (*method)->owner);
    if (rate)
      rate +=
          4 * rate_arguments(matching, call, *method) + 2 * (*method != caller) + !(*method)->match;
    if (rate > best_rate) {
      best = *method;
      best_rate = rate;
    }
  }
  return best;
}

bool matching_gives_way(const BodyMatch *body, const Entity *part, const Entity *whole) {
  uint32_t lost = phrase_name(part->name, WORD_VARIABLE);
  uint32_t gained = phrase_name(whole->name, WORD_VARIABLE);
  LIST_EACH (pair, body->pairs) {
    const Phrase *before = &pair->sides[part->side]->phrase;
    const Phrase *after = &pair->sides[whole->side]->phrase;
    if (pair->replacements.count && phrase_count_word(before, lost) &&
        !phrase_count_word(after, lost) && phrase_count_word(after, gained) &&
        !phrase_count_word(before, gained))
      return true;
  }
  return false;
}

bool matching_is_alone(const Matching *matching, const Entity *entity) {
  return entity && !entity->match && catalog_is_changed(matching->catalog, entity);
}

bool matching_is_incidental(const Pair *pair) {
  const Entity *old = pair->sides[SIDE_OLD], *new = pair->sides[SIDE_NEW];
  if (node_is(old->node, "catch_formal_parameter") && !text_equal(old->type, new->type))
    return true;
  if (old->kind == ENTITY_METHOD)
    return pair->is_moved && !new->owner->match;
  return old->kind == ENTITY_VARIABLE && entity_class(old)->match != entity_class(new);
}
