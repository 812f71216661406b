// Form Template Method: subclasses give up their versions of a method for one in a superclass, and
// keep what differed as new steps that it calls.
#include "base/text.h"
#include "refactor/code/words.h"
#include "refactor/rules/rules.h"

// The methods of its own class that `method` calls and that a subclass may override.
static EntityList steps_of(const Entity *method, Arena *arena) {
  const Body *code = body_of(method, arena);
  EntityList steps = {0};
  LIST_EACH (call, code->calls) {
    if (call->is_creation || (call->receiver && !node_is(call->receiver, "this")))
      continue;
    Entity *step = roster_method(method->owner, call->name);
    if (step && step != method && !(step->flags & (ACC_PRIVATE | ACC_STATIC | ACC_FINAL)) &&
        !entity_list_has(steps, step))
      LIST_PUSH(arena, &steps, step);
  }
  return steps;
}

// The steps that the class of `old` has gained, with code from it.
static EntityList steps_from(const Entity *old, EntityList steps, Arena *arena) {
  Words words = words_of(span_of(old->code), NULL, arena);
  EntityList gained = {0};
  LIST_EACH (step, steps) {
    Entity *own = roster_method(old->owner->match, (*step)->name);
    if (own && own->code && !roster_method(old->owner, own->name) &&
        words_alike(words, words_of(span_of(own->code), NULL, arena)))
      LIST_PUSH(arena, &gained, own);
  }
  return gained;
}

static void find_template(Findings *findings, const Entity *template, EntityList lost) {
  Arena *arena = findings->arena;
  EntityList steps = steps_of(template, arena), originals = {0}, overrides = {0};
  LIST_EACH (old, lost) {
    if (!steps.count ||
        !matching_inherits(findings->matching, (*old)->owner->match, template->owner))
      continue;
    EntityList gained = steps_from(*old, steps, arena);
    if (gained.count)
      LIST_PUSH(arena, &originals, *old);
    LIST_EACH (step, gained)
      LIST_PUSH(arena, &overrides, *step);
  }
  if (originals.count < 2)
    return;
  findings_add(findings, "Form Template Method", "%s", findings_inside(findings, template));
  LIST_EACH (old, originals)
    findings_entity(findings, *old, "original method declaration");
  findings_entity(findings, template, "template method");
  LIST_EACH (step, steps)
    if (!(*step)->match)
      findings_entity(findings, *step, "declaration of a step");
  LIST_EACH (step, overrides)
    findings_entity(findings, *step, "step in a subclass");
}

// The methods that classes no longer have under their name, by the name that they may have now.
static Table lost_methods(const Matching *matching) {
  Table lost = {0};
  LIST_EACH (class, matching->classes[SIDE_OLD])
    LIST_EACH (method, (*class)->methods) {
      const Entity *new = (*method)->match;
      bool stays = new &&new->owner == (*class)->match;
      if (!(*class)->match || !(*method)->code || (stays && text_equal(new->name, (*method)->name)))
        continue;
      const char *name = new && !stays ? new->name : (*method)->name;
      TableEntry *entry = table_enter(matching->arena, &lost, bytes_of_text(name));
      if (!entry->value)
        entry->value = ARENA_NEW(matching->arena, EntityList);
      LIST_PUSH(matching->arena, (EntityList *)entry->value, *method);
    }
  return lost;
}

void rule_template_methods(Findings *findings) {
  Table lost = lost_methods(findings->matching);
  LIST_EACH (class, findings->matching->classes[SIDE_NEW])
    LIST_EACH (method, (*class)->methods) {
      const EntityList *versions = table_get(&lost, (*method)->name);
      if (versions && versions->count > 1 && (*method)->code)
        find_template(findings, *method, *versions);
    }
}
