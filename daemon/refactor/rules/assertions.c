// Assertions that state an assumption, and tests that turn to assertThrows.
#include <string.h>

#include "base/text.h"
#include "refactor/code/flow.h"
#include "refactor/rules/rules.h"

static bool says_any(const Node *node, const char *const *words) {
  while (*words && !node_says(node, *words))
    words++;
  return *words;
}

static bool is_assertion(const Node *node) {
  static const char *const classes[] = {"Assert", "Preconditions", "Validate", "Verify", NULL};
  static const char *const methods[] = {"checkArgument", "checkState", "checkNotNull",
                                        "requireNonNull", NULL};
  if (node_is(node, "expression_statement") && node_is(node + 1, "method_invocation"))
    return says_any(node_field(node + 1, "object"), classes) ||
           says_any(node_field(node + 1, "name"), methods);
  if (!node_is(node, "if_statement") || node_field(node, "alternative"))
    return node_is(node, "assert_statement");
  const Node *then = flow_inside(node_field(node, "consequence")).from;
  return node_is(then, "throw_statement") &&
         node_says(node_field(then + 2, "type"), "AssertionError");
}

static bool is_test_code(const Entity *member) {
  const char *path = member->file->path;
  return entity_has_annotation(member, "Test") || strstr(path, "src/test/") ||
         text_ends_with(path, "Test.java") || text_ends_with(path, "Tests.java");
}

// An assertion about a new variable comes with new code, and states no assumption of the old.
static bool is_about_old_code(Edit *edit, const Statement *assertion) {
  const Entity *old = edit->body->sides[SIDE_OLD];
  STATEMENT_EACH (part, assertion) {
    const Entity *variable = snippet_is_variable(part) ? body_variable_at(assertion, part) : NULL;
    if (variable && entity_list_has(edit->body->unmatched_variables[SIDE_NEW], variable))
      return false;
  }
  return phrase_shared(words_of_statement(assertion, NULL, edit->arena),
                       edit_words(edit, SIDE_OLD, span_of(old->owner->node)));
}

void rule_assertions(Findings *findings, const Pair *pair) {
  Edit edit;
  const Entity *method = pair->sides[SIDE_NEW];
  if (!edit_open(findings, pair->body, &edit) || is_test_code(method))
    return;
  long added = edit_surplus(&edit, SIDE_NEW, is_assertion);
  LIST_EACH (statement, pair->body->unmatched[SIDE_NEW]) {
    const Node *node = (*statement)->node;
    if (!is_assertion(node) || !is_about_old_code(&edit, *statement) || added-- <= 0)
      continue;
    findings_add(findings, "Introduce Assertion", "%s in %s", snippet_text(node, edit.arena),
                 findings_inside(findings, method));
    findings_code(findings, method, node, "assertion");
    edit_add_members(&edit);
  }
}

static bool is_assert_throws(const Node *node) {
  static const char *const names[] = {"assertThrows", "assertThrowsExactly", "expectThrows", NULL};
  return node_is(node, "method_invocation") && says_any(node_field(node, "name"), names);
}

// Where the old test expected the exception in another way: an annotation, a catch or a rule.
static const Node *expectation(const Entity *test, const Node *exception) {
  SPAN_EACH (node, span_of(test->node)) {
    bool expects =
        node_is(node, "annotation") || node_is(node, "catch_formal_parameter") ||
        (node_is(node, "method_invocation") && node_says(node_field(node, "name"), "expect"));
    if (expects && snippet_find(node, exception))
      return node_is(node, "catch_formal_parameter") ? node_parent(node) : node;
  }
  return NULL;
}

void rule_assert_throws(Findings *findings, const Pair *pair) {
  Edit edit;
  if (!edit_open(findings, pair->body, &edit))
    return;
  const Entity *old = pair->sides[SIDE_OLD];
  NodeList calls = edit_changed(&edit, SIDE_NEW, is_assert_throws);
  long added = calls.count ? edit_surplus(&edit, SIDE_NEW, is_assert_throws) : 0;
  LIST_EACH (call, calls) {
    const Node *arguments = node_field(*call, "arguments");
    const Node *class = node_child(arguments, "class_literal");
    const Node *code = node_child(arguments, "lambda_expression");
    const Node *expected = class ? expectation(old, class + 1) : NULL;
    Words run = edit_words(&edit, SIDE_NEW,
                           span_of(code ? code : node_child(arguments, "method_reference")));
    if (expected && words_cover(edit_words(&edit, SIDE_OLD, span_of(old->code)), run, 70) &&
        added-- > 0)
      edit_report_one(&edit, "Assert Throws", "to", expected, *call);
  }
}
