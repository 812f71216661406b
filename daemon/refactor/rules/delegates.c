// Hide Delegate, and its reverse, Remove Middle Man. On one side a client calls a method that only
// forwards to a delegate; on the other that method is missing, and the client goes to the delegate.
#include "base/text.h"
#include "refactor/code/callers.h"
#include "refactor/code/flow.h"
#include "refactor/rules/rules.h"

// The name after the last dot of a call or a field access.
static const Node *selected(const Node *node) {
  return node_field(node, node_is(node, "field_access") ? "field" : "name");
}

// The field that `name` gives access to in `class`: its own name, or that of a getter. Or NULL.
static const Entity *field_behind(const Entity *class, const Node *name, Arena *arena) {
  const char *text = node_text(name, arena);
  const Entity *field = roster_field(class, text);
  const Entity *getter = field ? NULL : roster_method(class, text);
  const Node *returned = getter ? flow_sole_expression(getter) : NULL;
  return returned ? roster_field(class, node_text(returned, arena)) : field;
}

typedef struct Forwarding {
  const Entity *method, *delegate;
  const Node *target; // The name of what it asks of the delegate.
} Forwarding;

static bool read_forwarding(const Entity *method, Arena *arena, Forwarding *out) {
  const Node *sole = flow_sole_expression(method);
  // Of `a.b().c()`, it is `a.b()` that asks something of the delegate; but `a` may be a getter.
  while (node_field(snippet_bare(node_field(sole, "object")), "object") &&
         !node_is(node_field(node_field(sole, "object"), "object"), "this"))
    sole = snippet_bare(node_field(sole, "object"));
  const Node *receiver = snippet_bare(node_field(sole, "object"));
  if (node_is(receiver, "method_invocation"))
    receiver = selected(receiver);
  if (!node_is(receiver, "identifier") || !selected(sole))
    return false;
  *out = (Forwarding){method, field_behind(method->owner, receiver, arena), selected(sole)};
  return out->delegate;
}

// Whether `receiver` is the delegate, got from the class that has it, at once or through a local.
static bool is_delegate(const Forwarding *forwarding, const Entity *client, const Node *receiver,
                        Arena *arena) {
  const Entity *server = forwarding->method->owner->match;
  if (!server)
    return receiver; // The whole middle man is gone, so the client has the delegate itself.
  if (node_is(receiver, "identifier")) {
    const Entity *local =
        entity_named(body_of(client, arena)->variables, node_text(receiver, arena));
    receiver = local ? snippet_bare(local->code) : NULL;
  }
  const Entity *field = selected(receiver) ? field_behind(server, selected(receiver), arena) : NULL;
  return field && (field->match == forwarding->delegate ||
                   text_equal(field->name, forwarding->delegate->name));
}

static bool goes_direct(const Forwarding *forwarding, const Entity *client, Arena *arena) {
  SPAN_EACH (node, span_of(client->code))
    if ((node_is(node, "method_invocation") || node_is(node, "field_access")) &&
        snippet_equal(selected(node), forwarding->target) &&
        is_delegate(forwarding, client, snippet_bare(node_field(node, "object")), arena))
      return true;
  return false;
}

static void find_clients(Findings *findings, Callers *callers, const Forwarding *forwarding) {
  static const char *const types[SIDE_COUNT] = {"Remove Middle Man", "Hide Delegate"};
  const Entity *method = forwarding->method;
  CallerList list = callers_of(callers, method);
  const Pair *last = NULL;
  LIST_EACH (caller, list) {
    const Entity *callee = matching_callee(findings->matching, caller->call);
    if (caller->pair == last || !caller->call->receiver ||
        (!method->owner->match && callee != method) ||
        caller->pair->sides[method->side]->owner == method->owner ||
        !goes_direct(forwarding, caller->pair->sides[side_opposite(method->side)], findings->arena))
      continue;
    if (!last) {
      findings_add(findings, types[method->side], "%s behind %s",
                   findings_name(findings, forwarding->delegate),
                   findings_inside(findings, method));
      findings_entity(findings, method, "delegating method");
    }
    findings_pair(findings, caller->pair, "client");
    last = caller->pair;
  }
}

// A short method may have been matched with the getter of the delegate, which takes its place.
static bool is_one_sided(const Forwarding *forwarding) {
  const Entity *other = forwarding->method->match;
  return !other || node_says(flow_sole_expression(other), forwarding->delegate->name);
}

void rule_delegates(Findings *findings) {
  for (Side side = 0; side < SIDE_COUNT; side++) {
    Callers callers = {.matching = findings->matching, .side = side};
    LIST_EACH (class, findings->matching->classes[side])
      LIST_EACH (method, (*class)->methods) {
        Forwarding forwarding;
        // A new class that wraps another hides no delegate of its own.
        if ((side == SIDE_OLD || (*class)->match) &&
            read_forwarding(*method, findings->arena, &forwarding) && is_one_sided(&forwarding))
          find_clients(findings, &callers, &forwarding);
      }
  }
}
