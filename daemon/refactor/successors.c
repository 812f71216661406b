#include "refactor/successors.h"

#include <string.h>

#include "base/text.h"
#include "refactor/model/catalog.h"

typedef struct Lister {
  const Matching *matching;
  Table classes; // An old name to the new one, where they differ.
  SuccessorList list;
} Lister;

static const char *followed(const Lister *lister, const char *class) {
  const char *name = table_get(&lister->classes, class);
  return name ? name : class;
}

static const char *followed_descriptor(const Lister *lister, const char *descriptor) {
  Arena *arena = lister->matching->arena;
  Buffer out = {.arena = arena};
  for (const char *at = descriptor; *at;) {
    buffer_add(&out, at, 1);
    if (*at++ != 'L')
      continue;
    size_t size = strcspn(at, ";");
    buffer_format(&out, "%s", followed(lister, text_slice(arena, at, size)));
    at += size;
  }
  return buffer_text(&out);
}

static bool is_written_alike(const Entity *old, const Entity *new) {
  if (!text_equal(old->name, new->name) || !text_equal(old->type, new->type) ||
      old->parameters.count != new->parameters.count)
    return false;
  for (size_t i = 0; i < old->parameters.count; i++)
    if (!text_equal(old->parameters.items[i]->type, new->parameters.items[i]->type))
      return false;
  return true;
}

static void add_pair(Lister *lister, const Pair *pair) {
  const Entity *old = pair->sides[SIDE_OLD], *new = pair->sides[SIDE_NEW];
  if (old->is_initializer ||
      (old->kind != ENTITY_CLASS && !pair->is_moved && is_written_alike(old, new)))
    return;
  Catalog *catalog = lister->matching->catalog;
  ElementName from = catalog_name(catalog, old), to = catalog_name(catalog, new);
  if (text_equal(followed(lister, from.class_name), to.class_name) &&
      text_equal(from.name, to.name) &&
      (!from.name || text_equal(followed_descriptor(lister, from.descriptor), to.descriptor)))
    return;
  if (!from.name)
    table_put(lister->matching->arena, &lister->classes, from.class_name, to.class_name);
  LIST_PUSH(lister->matching->arena, &lister->list, (Successor){{from, to}});
  if (entity_is_component(old) && entity_is_component(new) &&
      !roster_method(old->owner, old->name)) {
    from.descriptor = text_format(lister->matching->arena, "()%s", from.descriptor);
    to.descriptor = text_format(lister->matching->arena, "()%s", to.descriptor);
    LIST_PUSH(lister->matching->arena, &lister->list, (Successor){{from, to}}); // The accessor.
  }
}

SuccessorList successors_list(const Matching *matching) {
  Lister lister = {.matching = matching};
  for (EntityKind kind = ENTITY_CLASS; kind <= ENTITY_FIELD; kind++)
    LIST_EACH (pair, matching->pairs[kind])
      add_pair(&lister, *pair);
  LIST_EACH (pair, matching->guesses)
    add_pair(&lister, *pair);
  return lister.list;
}
