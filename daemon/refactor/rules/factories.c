// Replace Constructor With Factory Method.
#include "base/text.h"
#include "refactor/code/callers.h"
#include "refactor/code/heading.h"
#include "refactor/rules/rules.h"

// A factory is a static method of the product's class or of the supertype that it returns, or any
// method of a class that is named as a factory.
static bool is_factory_for(const Entity *method, const Call *creation, Arena *arena) {
  const char *home = method->owner->name;
  const char *result = heading_simple_name(method->type_node, arena);
  bool is_returned = node_is(creation->statement->node, "return_statement") &&
                     !node_is(node_parent(creation->node), "argument_list");
  if (!creation->is_creation || node_child(creation->node, "class_body") ||
      !(is_returned || text_equal(result, creation->name)))
    return false;
  if (text_ends_with(home, "Factory"))
    return true;
  bool is_own = text_equal(home, creation->name) && creation->statement->value == creation->node;
  return (method->flags & ACC_STATIC) && (is_own || text_equal(home, result));
}

// An older overload that hands on to the new one was a factory already.
static bool has_turned(const Caller *caller, const Entity *factory, const char *product,
                       Arena *arena) {
  const Entity *old = caller->pair->sides[SIDE_OLD], *new = caller->pair->sides[SIDE_NEW];
  return !(new->owner == factory->owner &&text_equal(new->name, factory->name)) &&
         callers_count(old, product, arena) > callers_count(new, product, arena);
}

static const Entity *hidden_constructor(const Entity *class) {
  LIST_EACH (method, class->methods) {
    bool hides_default = !(*method)->match && ((*method)->flags & ACC_PRIVATE) && class->match &&
                         !roster_method(class->match, class->match->name);
    if ((*method)->is_constructor && (heading_is_narrowed(*method) || hides_default))
      return *method;
  }
  return NULL;
}

static bool report_factory(Findings *findings, Callers *callers, const Entity *factory,
                           const char *product) {
  Arena *arena = findings->arena;
  const Entity *class = factory->owner;
  const Entity *hidden = text_equal(class->name, product) ? hidden_constructor(class) : NULL;
  CallerList all = callers_of(callers, factory), turned = {0};
  LIST_EACH (caller, all)
    if (has_turned(caller, factory, product, arena))
      LIST_PUSH(arena, &turned, *caller);
  if (!hidden && !turned.count)
    return false;
  findings_add(findings, "Replace Constructor With Factory Method", "new %s with %s", product,
               findings_inside(findings, factory));
  findings_entity(findings, factory, "factory method");
  if (hidden && hidden->pair)
    findings_pair(findings, hidden->pair, "hidden");
  else if (hidden)
    findings_context(findings, class->match, "class with a default constructor");
  LIST_EACH (caller, turned)
    findings_pair(findings, caller->pair, "calling");
  return true;
}

static void find_factory(Findings *findings, Callers *callers, const Entity *method) {
  if (method->match || !method->type_node)
    return;
  const Body *code = body_of(method, findings->arena);
  LIST_EACH (call, code->calls)
    if (is_factory_for(method, call, findings->arena) &&
        report_factory(findings, callers, method, call->name))
      return;
}

void rule_factory_methods(Findings *findings) {
  Callers callers = {.matching = findings->matching, .side = SIDE_NEW};
  LIST_EACH (class, findings->matching->classes[SIDE_NEW])
    LIST_EACH (method, (*class)->methods)
      find_factory(findings, &callers, *method);
}
