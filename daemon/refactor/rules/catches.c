// Catch clauses that are merged or give way to a test, and resources that a `try` takes over.
#include <string.h>

#include "base/text.h"
#include "refactor/code/flow.h"
#include "refactor/code/heading.h"
#include "refactor/rules/rules.h"

static bool is_catch(const Node *node) {
  return node_is(node, "catch_clause");
}

static const Node *types_of(const Node *clause) {
  return node_child(node_child(clause, "catch_formal_parameter"), "catch_type");
}

static Span body_span(const Node *node) {
  return flow_inside(node_field(node, "body"));
}

// How many of the types of `clause` the clauses in `others` catch by name, and how many they miss.
typedef struct Overlap {
  size_t caught, missed;
} Overlap;

static Overlap overlap(const Node *clause, Span others, Arena *arena) {
  TextList names = {0};
  SIBLINGS_EACH (other, others) {
    const Node *types = types_of(other);
    NODE_EACH (type, types)
      LIST_PUSH(arena, &names, heading_simple_name(type, arena));
  }
  Overlap result = {0};
  const Node *types = types_of(clause);
  NODE_EACH (type, types) {
    if (node_is(type, "|"))
      continue;
    if (text_list_has(&names, heading_simple_name(type, arena)))
      result.caught++;
    else
      result.missed++;
  }
  return result;
}

static Span clauses_of(const Node *try) {
  return (Span){try + 1, node_end(try)};
}

// The clauses of `try` that `new` stands for: those whose types it lists and, if it has a type that
// is new and so perhaps their superclass, those that are gone and did the same.
static NodeList merged_into(Edit *edit, const Node *new, const Node *try) {
  Arena *arena = edit->arena;
  bool has_new_type = overlap(new, clauses_of(try), arena).missed;
  NodeList merged = {0};
  NODE_EACH (old, try) {
    if (!is_catch(old))
      continue;
    bool is_gone = !overlap(old, clauses_of(node_parent(new)), arena).caught;
    if (overlap(old, span_of(new), arena).caught ||
        (has_new_type && is_gone && edit_alike(edit, SIDE_OLD, body_span(old), body_span(new))))
      LIST_PUSH(arena, &merged, old);
  }
  return merged;
}

void rule_merged_catches(Findings *findings, const BodyMatch *body) {
  Edit edit;
  if (!edit_open(findings, body, &edit))
    return;
  NodeList olds = edit_changed(&edit, SIDE_OLD, is_catch);
  NodeList news = edit_changed(&edit, SIDE_NEW, is_catch);
  const Node *done = NULL;
  LIST_EACH (new, news)
    LIST_EACH (old, olds) {
      const Node *try = node_parent(*old);
      NodeList merged = try == done ? (NodeList){0} : merged_into(&edit, *new, try);
      if (merged.count < 2 ||
          !edit_alike(&edit, SIDE_OLD, body_span(try), body_span(node_parent(*new))))
        continue;
      edit_report(&edit, "Merge Catch", "to", merged, (NodeList){new, 1, 1});
      done = try;
      break;
    }
}

static bool catches_a_slip(const Node *clause, Arena *arena) {
  static const char *const slips[] = {"NullPointer",   "OutOfBounds", "ClassCast",
                                      "NoSuchElement", "EmptyStack",  "Arithmetic"};
  const char *types = snippet_text(types_of(clause), arena);
  for (size_t i = 0; i < COUNT_OF(slips); i++)
    if (strstr(types, slips[i]))
      return true;
  return false;
}

// The test looks at something that the tried code uses, and that code and the handler live on.
static bool forestalls(Edit *edit, const Choice *test, const Node *clause) {
  Words tried = edit_words(edit, SIDE_OLD, body_span(node_parent(clause)));
  Words handled = edit_words(edit, SIDE_OLD, body_span(clause));
  const Node *statement = test->node;
  while (!text_ends_with(statement->kind, "_statement") &&
         !text_ends_with(statement->kind, "_declaration") && node_parent(statement))
    statement = node_parent(statement);
  Words onward = edit_words(edit, SIDE_NEW, (Span){statement, flow_after(statement).to});
  return phrase_shared(edit_words(edit, SIDE_NEW, span_of(test->condition)), tried) &&
         words_cover(onward, tried, 60) &&
         (words_cover(onward, handled, 50) || catches_a_slip(clause, edit->arena));
}

void rule_exception_tests(Findings *findings, const Pair *pair) {
  Edit edit;
  if (!edit_open(findings, pair->body, &edit))
    return;
  NodeList clauses = edit_changed(&edit, SIDE_OLD, is_catch);
  long gone = clauses.count ? edit_surplus(&edit, SIDE_OLD, is_catch) : 0;
  if (gone <= 0)
    return;
  NodeList kept = edit_changed(&edit, SIDE_NEW, is_catch);
  ChoiceList choices[SIDE_COUNT];
  flow_changed_choices(&edit, choices);
  LIST_EACH (clause, clauses) {
    bool is_kept = false;
    LIST_EACH (other, kept)
      is_kept |= overlap(*clause, span_of(*other), edit.arena).caught > 0;
    LIST_EACH (test, choices[SIDE_NEW])
      if (!is_kept && !test->is_taken && forestalls(&edit, test, *clause) && gone-- > 0) {
        test->is_taken = true;
        edit_report_one(&edit, "Replace Exception With Test", "with", *clause, test->node);
        break;
      }
  }
}

static bool is_resource(const Node *node) {
  return node_is(node, "resource");
}

// The plain local that had the resource's name or value.
static const Entity *former_local(Edit *edit, const Node *resource) {
  const Node *name = node_field(resource, "name"), *value = node_field(resource, "value");
  LIST_EACH (variable, edit->code[SIDE_OLD]->variables) {
    const Entity *old = *variable;
    if (node_is(old->node, "local_variable_declaration") &&
        (node_says(name ? name : resource, old->name) ||
         (value && edit_hash(edit, SIDE_OLD, old->code) == edit_hash(edit, SIDE_NEW, value))))
      return old;
  }
  return NULL;
}

void rule_resources(Findings *findings, const BodyMatch *body) {
  Edit edit;
  if (!edit_open(findings, body, &edit))
    return;
  NodeList resources = edit_changed(&edit, SIDE_NEW, is_resource);
  if (!resources.count || edit_surplus(&edit, SIDE_NEW, is_resource) <= 0)
    return;
  const Node *done = NULL;
  LIST_EACH (resource, resources) {
    const Node *try = node_parent(node_parent(*resource));
    const Entity *local = try == done ? NULL : former_local(&edit, *resource);
    if (!local)
      continue;
    edit_report_one(&edit, "Try With Resources", "to", local->node, try);
    done = try;
  }
}
