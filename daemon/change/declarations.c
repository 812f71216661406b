// CD: the aspects in which two declarations differ.
#include <string.h>

#include "base/text.h"
#include "change/differ.h"
#include "change/numbered.h"
#include "classfile/classfile.h"
#include "model/names.h"

static Aspects aspect_if(bool differs, Aspect aspect) {
  return differs ? ASPECT_BIT(aspect) : 0;
}

// Signatures and annotations are hashed as text, so equal hashes say nothing if both classes
// mention a name that has passed to another class. Neither can name an anonymous class.
static bool hashes_may_mislead(const Pairing *pairing, const Class *old, const Class *new) {
  LIST_EACH (pair, *pairing_renumbered(pairing)) {
    if (pair->methods[SIDE_OLD] || !pair->classes[SIDE_OLD]->simple_name)
      continue;
    for (Side side = SIDE_OLD; side < SIDE_COUNT; side++)
      if (classfile_has_text(old, pair->classes[side]->name) &&
          classfile_has_text(new, pair->classes[side]->name))
        return true;
  }
  return false;
}

static Aspects compare_declarations(const Declaration *old, const Declaration *new,
                                    bool may_mislead) {
  Aspects aspects = aspect_if(old->flags != new->flags, ASPECT_MODIFIERS);
  for (Aspect aspect = 0; aspect < HASHED_ASPECT_COUNT; aspect++) {
    bool names_classes = aspect == ASPECT_ANNOTATIONS || aspect == ASPECT_SIGNATURE;
    bool doubtful = may_mislead && names_classes && old->hashes[aspect];
    aspects |= aspect_if(doubtful || old->hashes[aspect] != new->hashes[aspect], aspect);
  }
  return aspects;
}

static bool same_supertypes(const Pairing *pairing, const Class *old, const Class *new) {
  if (old->interfaces.count != new->interfaces.count)
    return false;
  for (size_t i = 0; i < old->interfaces.count; i++)
    if (!pairing_same_class(pairing, old->interfaces.items[i], new->interfaces.items[i]))
      return false;
  return pairing_same_class(pairing, old->super, new->super);
}

static MethodReference enclosing_method(const Class *class, Arena *arena) {
  const char *text = class->enclosing_method;
  size_t name_size = strcspn(text, "(");
  return (MethodReference){class->outer, text_slice(arena, text, name_size), text + name_size};
}

static bool same_surroundings(const Differ *differ, const Class *old, const Class *new) {
  const Pairing *pairing = differ->pairing;
  if (!pairing_same_class(pairing, old->outer, new->outer) ||
      !pairing_same_class(pairing, old->nest_host, new->nest_host) ||
      !text_equal(old->simple_name, new->simple_name))
    return false;
  if (!old->outer || !old->enclosing_method || !new->enclosing_method)
    return text_equal(old->enclosing_method, new->enclosing_method);
  return pairing_same_method(pairing, enclosing_method(old, differ->scratch),
                             enclosing_method(new, differ->scratch));
}

// Compares two lists of nested or permitted classes. Reflection shows their order too.
static Aspects compare_class_lists(const Differ *differ, const TextList *old, const TextList *new) {
  if (old->count != new->count)
    return ASPECT_BIT(ASPECT_NESTING);
  Aspects aspects = 0;
  for (size_t i = 0; i < old->count; i++) {
    const char *name = pairing_class_name(differ->pairing, SIDE_OLD, old->items[i]);
    const char *back = pairing_class_name(differ->pairing, SIDE_NEW, new->items[i]);
    if (text_equal(name, new->items[i]))
      continue;
    if (!name || !back || !text_list_has(new, name) || !text_list_has(old, back))
      return ASPECT_BIT(ASPECT_NESTING);
    aspects |= aspect_if(!numbered_name(name) && !numbered_name(back), ASPECT_MEMBER_ORDER);
  }
  return aspects;
}

static bool survives(const Pairing *pairing, Side from, const char *name) {
  const char *other = pairing_class_name(pairing, from, name);
  return other && program_entry(pairing_program(pairing, side_opposite(from)), other);
}

// The members of a nest that have names of their own, or else its numbered ones that survive.
static TextList nest_members(const Differ *differ, Side side, const Class *host, bool numbered) {
  TextList names = {0};
  LIST_EACH (name, host->nest_members)
    if (numbered_name(*name) == numbered && (!numbered || survives(differ->pairing, side, *name)))
      LIST_PUSH(differ->scratch, &names, *name);
  return names;
}

static Aspects compare_nesting(const Differ *differ, const Class *old, const Class *new) {
  Aspects aspects =
      aspect_if(!same_surroundings(differ, old, new), ASPECT_NESTING) |
      compare_class_lists(differ, &old->member_classes, &new->member_classes) |
      compare_class_lists(differ, &old->permitted_subclasses, &new->permitted_subclasses);
  for (int numbered = false; numbered <= true; numbered++) {
    TextList old_nest = nest_members(differ, SIDE_OLD, old, numbered);
    TextList new_nest = nest_members(differ, SIDE_NEW, new, numbered);
    aspects |= compare_class_lists(differ, &old_nest, &new_nest);
  }
  return aspects;
}

static const char *describe(Aspects aspects, const char *old_name, Arena *arena) {
  static const char *const names[ASPECT_COUNT] = {
      [ASPECT_ANNOTATIONS] = "annotations",
      [ASPECT_HIDDEN_ANNOTATIONS] = "hidden annotations",
      [ASPECT_SIGNATURE] = "signature",
      [ASPECT_PARAMETER_NAMES] = "parameter names",
      [ASPECT_UNKNOWN] = "unknown attributes",
      [ASPECT_MODIFIERS] = "modifiers",
      [ASPECT_SUPERTYPES] = "supertypes",
      [ASPECT_NESTING] = "nesting",
      [ASPECT_MEMBER_ORDER] = "member order",
      [ASPECT_VERSION] = "class file version",
      [ASPECT_NAME] = "renumbered",
  };
  Buffer out = {.arena = arena};
  for (Aspect aspect = 0; aspect < ASPECT_COUNT; aspect++) {
    if (!(aspects & ASPECT_BIT(aspect)))
      continue;
    buffer_format(&out, "%s%s", out.size ? ", " : "", names[aspect]);
    if (aspect == ASPECT_NAME)
      buffer_format(&out, " from %s", old_name);
  }
  return buffer_text(&out);
}

static void report(Differ *differ, Change change) {
  if (!change.aspects)
    return;
  const Member *member = change.old_member;
  const char *owner = change.old_class->name;
  const char *old_name =
      member ? name_of_member(differ->scratch, owner, member->name, member->descriptor)
             : name_dotted(differ->scratch, owner);
  change.kind = CHANGE_CD;
  change.detail = describe(change.aspects, old_name, differ->arena);
  if (!(change.aspects & ~(ASPECT_BIT(ASPECT_NAME) | ASPECT_BIT(ASPECT_HIDDEN_ANNOTATIONS)))) {
    change.verdict = VERDICT_PRESERVING;
    change.cause = change.aspects & ASPECT_BIT(ASPECT_NAME)
                       ? "the compiler numbered it otherwise"
                       : "the annotations are invisible at run time";
  }
  differ_report(differ, change);
}

void differ_compare_class_declarations(Differ *differ, const Class *old, const Class *new,
                                       Aspects found) {
  bool may_mislead = hashes_may_mislead(differ->pairing, old, new);
  Aspects aspects = found | compare_nesting(differ, old, new) |
                    compare_declarations(&old->declaration, &new->declaration, may_mislead) |
                    aspect_if(old->nested_flags != new->nested_flags, ASPECT_MODIFIERS) |
                    aspect_if(!same_supertypes(differ->pairing, old, new), ASPECT_SUPERTYPES) |
                    aspect_if(old->version != new->version, ASPECT_VERSION) |
                    aspect_if(!text_equal(old->name, new->name), ASPECT_NAME);
  report(differ, (Change){.old_class = old, .new_class = new, .aspects = aspects});
}

void differ_compare_member_declarations(Differ *differ, const Member *old, const Member *new) {
  const uint64_t *hashes = old->declaration.hashes;
  bool may_mislead = (hashes[ASPECT_ANNOTATIONS] || hashes[ASPECT_SIGNATURE]) &&
                     hashes_may_mislead(differ->pairing, old->owner, new->owner);
  bool renumbered =
      !text_equal(old->name, new->name) || !text_equal(old->descriptor, new->descriptor);
  Aspects aspects = compare_declarations(&old->declaration, &new->declaration, may_mislead) |
                    aspect_if(renumbered, ASPECT_NAME);
  report(differ, (Change){.old_class = old->owner,
                          .new_class = new->owner,
                          .old_member = old,
                          .new_member = new,
                          .aspects = aspects});
}
