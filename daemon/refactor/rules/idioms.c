// Lambdas, pipelines and diamonds in place of the older ways to write them.
#include "base/text.h"
#include "refactor/code/flow.h"
#include "refactor/rules/rules.h"

static bool is_anonymous(const Node *node) {
  return node_is(node, "object_creation_expression") && node_child(node, "class_body");
}

static bool is_lambda(const Node *node) {
  return node_is(node, "lambda_expression") || node_is(node, "method_reference");
}

static bool does_the_same(Edit *edit, const Node *anonymous, const Node *lambda) {
  NodeList members = shape_members(node_child(anonymous, "class_body"), edit->arena);
  if (members.count != 1 || !shape_is_method(members.items[0]))
    return false;
  const Node *method = members.items[0], *code = node_field(lambda, "body");
  NodeList names = snippet_items(node_field(lambda, "parameters"), edit->arena);
  if (node_is(node_field(lambda, "parameters"), "identifier"))
    LIST_PUSH(edit->arena, &names, node_field(lambda, "parameters"));
  ParameterList parameters = shape_parameters(method, edit->arena);
  Table renames = {0};
  for (size_t i = 0; i < names.count && i < parameters.count; i++)
    if (node_is(names.items[i], "identifier"))
      table_put(edit->arena, &renames, node_text(names.items[i], edit->arena),
                node_text(parameters.items[i].name, edit->arena));
  return words_alike(edit_words(edit, SIDE_OLD, span_of(node_field(method, "body"))),
                     words_of(span_of(code ? code : lambda), &renames, edit->arena));
}

void rule_lambdas(Findings *findings, const BodyMatch *body) {
  Edit edit;
  if (!edit_open(findings, body, &edit))
    return;
  NodeList classes = edit_changed(&edit, SIDE_OLD, is_anonymous);
  long gone = classes.count ? edit_surplus(&edit, SIDE_OLD, is_anonymous) : 0;
  if (gone <= 0)
    return;
  NodeList lambdas = edit_changed(&edit, SIDE_NEW, is_lambda);
  LIST_EACH (class, classes)
    LIST_EACH (lambda, lambdas)
      if (*lambda && does_the_same(&edit, *class, *lambda) && gone-- > 0) {
        edit_report_one(&edit, "Replace Anonymous With Lambda", "with", *class, *lambda);
        *lambda = NULL;
        break;
      }
}

static bool starts_pipeline(const Node *node) {
  static const char *const names[] = {"stream",   "parallelStream", "forEach",
                                      "removeIf", "rangeClosed",    "forEachRemaining"};
  if (!node_is(node, "method_invocation"))
    return false;
  const Node *name = node_field(node, "name"), *object = node_field(node, "object");
  for (size_t i = 0; i < COUNT_OF(names); i++)
    if (node_says(name, names[i]))
      return true;
  return node_says(object, "Stream") || node_says(object, "IntStream") ||
         node_says(object, "LongStream");
}

static const Node *whole_chain(const Node *call) {
  while (text_equal(call->field, "object"))
    call = node_parent(call);
  return call;
}

// What a loop's head names, with the initial values of the locals among that: a list or an
// iterator.
static Words source_of(Edit *edit, Side side, const Node *loop) {
  const Node *source = node_field(loop, "value"), *code = node_field(loop, "body");
  if (node_is(loop, "do_statement"))
    source = node_field(loop, "condition");
  Span head = source ? span_of(source) : (Span){loop, code};
  NodeList nodes = {0};
  SPAN_EACH (node, head) {
    if (node->descendants)
      continue;
    LIST_PUSH(edit->arena, &nodes, node);
    const Entity *local = entity_named(edit->code[side]->variables, node_text(node, edit->arena));
    if (local && local->code)
      LIST_PUSH(edit->arena, &nodes, local->code);
  }
  return words_of_all(nodes, edit_renames(edit, side), edit->arena);
}

// They go over the same thing, and do something alike with it.
static bool walks_the_same(Edit *edit, Side side, const Node *loop, const Node *pipeline) {
  Words piped = edit_words(edit, side_opposite(side), span_of(pipeline));
  Words looped = edit_words(edit, side, span_of(loop));
  return phrase_shared(looped, piped) > 1 &&
         (words_cover(piped, looped, 30) || words_cover(looped, piped, 30)) &&
         phrase_shared(source_of(edit, side, loop), piped);
}

static void find_pipelines(Edit *edit, Side loop_side) {
  static const char *const types[SIDE_COUNT] = {"Replace Loop With Pipeline",
                                                "Replace Pipeline With Loop"};
  NodeList loops = edit_changed(edit, loop_side, flow_is_loop);
  NodeList starts =
      loops.count ? edit_changed(edit, side_opposite(loop_side), starts_pipeline) : (NodeList){0};
  long gone = starts.count ? edit_surplus(edit, loop_side, flow_is_loop) : 0;
  if (gone <= 0 || edit_surplus(edit, side_opposite(loop_side), starts_pipeline) <= 0)
    return;
  const Node *done = NULL;
  LIST_EACH (start, starts) {
    const Node *nodes[SIDE_COUNT], *pipeline = whole_chain(*start);
    LIST_EACH (loop, loops)
      if (*loop && pipeline != done && walks_the_same(edit, loop_side, *loop, pipeline) &&
          gone-- > 0) {
        nodes[loop_side] = *loop;
        nodes[side_opposite(loop_side)] = done = pipeline;
        edit_report_one(edit, types[loop_side], "with", nodes[SIDE_OLD], nodes[SIDE_NEW]);
        *loop = NULL;
      }
  }
}

void rule_pipelines(Findings *findings, const BodyMatch *body) {
  Edit edit;
  if (!edit_open(findings, body, &edit))
    return;
  for (Side side = 0; side < SIDE_COUNT; side++)
    find_pipelines(&edit, side);
}

static const Node *type_arguments(const Node *creation) {
  return node_child(node_field(creation, "type"), "type_arguments");
}

static NodeList generic_creations(const Statement *statement, Arena *arena) {
  NodeList creations = {0};
  STATEMENT_EACH (part, statement)
    if (node_is(part, "object_creation_expression") && type_arguments(part))
      LIST_PUSH(arena, &creations, part);
  return creations;
}

static bool has_diamond(const Node *creation) {
  return type_arguments(creation)->descendants == 2;
}

void rule_diamonds(Findings *findings, const BodyMatch *body) {
  Edit edit;
  if (!edit_open(findings, body, &edit))
    return;
  LIST_EACH (pair, body->pairs) {
    if (pair->sides[SIDE_OLD]->hash == pair->sides[SIDE_NEW]->hash)
      continue;
    NodeList olds = generic_creations(pair->sides[SIDE_OLD], edit.arena);
    NodeList news = generic_creations(pair->sides[SIDE_NEW], edit.arena);
    for (size_t i = 0; i < olds.count && i < news.count; i++) {
      const Node *old = olds.items[i], *new = news.items[i];
      if (!has_diamond(old) && has_diamond(new) &&
          snippet_equal(node_field(old, "type") + 1, node_field(new, "type") + 1))
        edit_report_one(&edit, "Replace Generic With Diamond", "with", old, new);
    }
  }
}
