// fields.c: pairs fields whose name or class changed, mostly by how code uses them.
#include "base/text.h"
#include "refactor/match/members.h"

static bool is_primitive(const Entity *field) {
  return field->type_node && field->type_node->descendants <= 1 &&
         text_ends_with(field->type_node->kind, "_type");
}

static double score_in_class(const Matcher *matcher, const Entity *old, const Entity *new) {
  size_t votes = matcher_votes(matcher, old, new) +
                 (entity_is_component(old) && entity_is_component(new) &&
                  old->position == new->position &&text_equal(old->type, new->type));
  bool same_type = matcher_type(matcher, old) == matcher_type(matcher, new);
  bool same_value = old->hash == new->hash, placed = members_in_same_place(old, new);
  double names = phrase_likeness_of_names(old->name, new->name);
  double types = phrase_likeness_of_names(old->type, new->type);
  if (!votes && !(same_type && same_value && placed && names > 0.8))
    return 0;

  if (!same_type && names < 0.4 && types < 0.4 && !(old->flags & ACC_STATIC) &&
      !(is_primitive(old) && is_primitive(new)))
    return 0;

  return 1 + (votes ? 1 - 0.5 / (double)votes : 0) + 0.3 * same_type + 0.3 * same_value +
         0.3 * names + 0.1 * placed;
}

static double score_across(const Matcher *matcher, const Entity *old, const Entity *new) {
  bool same_name = text_equal(old->name, new->name);
  bool same_type = matcher_type(matcher, old) == matcher_type(matcher, new);
  if (!same_name && !matcher_votes(matcher, old, new))
    return 0;
  bool is_retyped = !same_type && !(old->flags & new->flags &ACC_ENUM);
  if (is_retyped && (!same_name || phrase_likeness_of_names(old->type, new->type) < 0.5))
    return 0;
  bool kin = matcher_are_kin(matcher, old->owner, new->owner);
  bool company = matcher_has_route(matcher, old->owner, new->owner); // A method went the same way.
  bool same_value = old->hash == new->hash;
  if (is_retyped && !company)
    return 0;
  bool is_constant = old->flags & new->flags &ACC_STATIC && old->code &&same_value;
  if (!same_name && !kin && !company && !is_constant)
    return 0;
  if (text_equal(old->name, "serialVersionUID") ||
      (old->code && new->code && !same_value && !kin && !company))
    return 0;
  // Each class has a logger and the like of its own.
  if (!kin && entity_mentions(old, old->owner->name) && entity_mentions(new, new->owner->name) &&
      !same_value)
    return 0;
  bool linked = kin || company || matcher_votes(matcher, old->owner, new->owner) ||
                members_are_linked(old, new);

  if ((!linked && !is_constant) || (!kin && !old->owner->match && !new->owner->match))
    return 0;

  return 0.5 + same_name + 0.4 * kin + 0.3 * company + 0.2 * same_value + 0.1 * linked;
}

static double score_of(Matcher *matcher, const Entity *old, const Entity *new) {
  return old->owner->match == new->owner ? score_in_class(matcher, old, new)
                                         : score_across(matcher, old, new);
}

void fields_match(Matcher *matcher) {
  members_match_lone(matcher, ENTITY_FIELD, score_of);
}
