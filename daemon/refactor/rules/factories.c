// Replace Constructor With Factory Method.
#include "base/text.h"
#include "refactor/code/callers.h"
#include "refactor/code/heading.h"
#include "refactor/rules/rules.h"

// Whether `method` is where a factory for `product` belongs: a static method of the class or of the
// supertype that it returns, or any method of a factory class.
static bool is_placed_as_factory(const Entity *method, const char *product, Arena *arena) {
  const char *home = method->owner->name;
  const char *result = heading_simple_name(method->type_node, arena);
  if (text_ends_with(home, "Factory"))
    return text_equal(result, product) || text_ends_with(product, result);
  return (method->flags & ACC_STATIC) && (text_equal(home, product) || text_equal(home, result));
}

static const Entity *hidden_constructor(const Entity *class) {
  LIST_EACH (method, class->methods) {
    bool hides_default = !(*method)->match && ((*method)->flags & ACC_PRIVATE) && class->match &&
                         !entity_named(class->match->methods, class->match->name);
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
    if (callers_count(caller->pair->sides[SIDE_OLD], product, arena) >
        callers_count(caller->pair->sides[SIDE_NEW], product, arena))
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
    if (call->is_creation && is_placed_as_factory(method, call->name, findings->arena) &&
        report_factory(findings, callers, method, call->name))
      return;
}

void rule_factory_methods(Findings *findings) {
  Callers callers = {.matching = findings->matching, .side = SIDE_NEW};
  LIST_EACH (class, findings->matching->classes[SIDE_NEW])
    LIST_EACH (method, (*class)->methods)
      find_factory(findings, &callers, *method);
}
