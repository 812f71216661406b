// Replace Method With Method Object: all that a method did is done by a new class made for a call.
#include "refactor/code/edit.h"
#include "refactor/rules/rules.h"

enum { REMNANT_LIMIT = 3 }; // Statements: to make the object, run it and return its result.

static bool is_run(const Body *code, const Entity *class) {
  LIST_EACH (call, code->calls)
    if (!call->is_creation && call->receiver && roster_method(class, call->name))
      return true;
  return false;
}

// An object that goes into a field outlives the call.
static bool is_kept(const Call *creation) {
  const Statement *statement = creation->statement;
  return statement->value == creation->node && statement->target &&
         !body_variable_at(statement, statement->target);
}

void rule_method_objects(Findings *findings, const Pair *pair) {
  Edit edit;
  if (!edit_open(findings, pair->body, &edit))
    return;
  const Entity *old = pair->sides[SIDE_OLD], *new = pair->sides[SIDE_NEW];
  const Body *remnant = edit.code[SIDE_NEW];
  if (remnant->statements.count > REMNANT_LIMIT ||
      remnant->statements.count >= edit.code[SIDE_OLD]->statements.count)
    return;
  LIST_EACH (call, remnant->calls) {
    const Entity *class =
        call->is_creation ? matching_class(findings->matching, new->owner, call->name) : NULL;
    if (!class || !matching_is_alone(findings->matching, class) || !class->fields.count ||
        is_kept(call) || !is_run(remnant, class) ||
        !words_cover(edit_words(&edit, SIDE_NEW, span_of(class->node)),
                     edit_words(&edit, SIDE_OLD, span_of(old->code)), 70))
      continue;
    findings_add(findings, "Replace Method With Method Object", "%s with class %s",
                 findings_inside(findings, old), class->full_name);
    findings_pair(findings, pair, "delegating");
    findings_entity(findings, class, "class of the method object");
    return;
  }
}
