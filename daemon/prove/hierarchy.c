#include "prove/hierarchy.h"

#include "base/text.h"
#include "change/ancestry.h"
#include "classfile/classfile.h"
#include "model/names.h"

// Deeper hierarchies are circles, or as good as.
enum { DEPTH_LIMIT = 64 };

static bool maps_to(const Mapping *mapping, const char *old, const char *new) {
  return old && new ? text_equal(mapping_class_name(mapping, SIDE_OLD, old), new) : old == new;
}

static bool all_map_to(const Mapping *mapping, const TextList *old, const TextList *new) {
  for (size_t i = 0; old->count == new->count &&i < old->count; i++)
    if (!maps_to(mapping, old->items[i], new->items[i]))
      return false;
  return old->count == new->count;
}

typedef struct Guards {
  Program *program;
  Arena *arena;
  Table seen;
  TextList classes; // In the order in which their initialisers run.
} Guards;

// False if a supertype is missing.
static bool find_guards(Guards *guards, const char *name, int depth) {
  if (!table_add(guards->arena, &guards->seen, name) || text_equal(name, "java/lang/Object"))
    return true;
  const Class *class = depth < DEPTH_LIMIT ? program_find(guards->program, name) : NULL;
  if (!class || (class->super && !find_guards(guards, class->super, depth + 1)))
    return false;
  LIST_EACH (interface, class->interfaces)
    if (!find_guards(guards, *interface, depth + 1))
      return false;
  if (class_initialises_with_subtypes(class))
    LIST_PUSH(guards->arena, &guards->classes, name);
  return true;
}

// With `as_supertypes`, the initialisers are those that a class right below would run.
static bool same_guards(const Mapping *mapping, const Class *const classes[SIDE_COUNT],
                        bool as_supertypes) {
  Arena *arena = arena_new();
  Guards guards[SIDE_COUNT];
  bool are_known = true;
  for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
    const Class *class = classes[side];
    guards[side] = (Guards){.program = mapping_program(mapping, side), .arena = arena};
    if (as_supertypes || !(class->declaration.flags & ACC_INTERFACE))
      are_known &= find_guards(&guards[side], class->name, 0);
    else if (class_method(class, "<clinit>", "()V"))
      LIST_PUSH(arena, &guards[side].classes, class->name);
  }
  bool same =
      are_known && all_map_to(mapping, &guards[SIDE_OLD].classes, &guards[SIDE_NEW].classes);
  arena_free(arena);
  return same;
}

bool hierarchy_same_guards(const Mapping *mapping, const Class *old, const Class *new) {
  return same_guards(mapping, (const Class *[]){old, new}, false);
}

// Whether each supertype on one side is one on the other too, if it exists there.
static bool keeps_supertypes(const Mapping *mapping, Side from, const Class *const *classes) {
  Side to = side_opposite(from);
  Arena *arena = arena_new();
  const Ancestry *here = ancestry_of(mapping_program(mapping, from), classes[from]->name, arena);
  const Ancestry *there = ancestry_of(mapping_program(mapping, to), classes[to]->name, arena);
  bool kept = true;
  TABLE_EACH (type, here->types) {
    const char *name = (const char *)type->key.data;
    const char *other = mapping_class_name(mapping, from, name);
    bool is_unique =
        other && program_entry(here->program, name) && !program_find(there->program, other);
    kept &= is_unique || (other && table_has(&there->types, other));
  }
  arena_free(arena);
  return kept;
}

// A class that was not compiled again may still name it.
static bool is_named_from_outside(Program *program, const Class *class) {
  TABLE_EACH (entry, program->entries) {
    const char *name = (const char *)entry->key.data;
    const Class *other =
        names_share_package(name, class->name) ? NULL : program_class(program, name);
    if (other && classfile_has_text(other, class->name))
      return true;
  }
  return false;
}

static bool overrides_final_method(Program *program, const Class *lower, const Class *class) {
  LIST_EACH (method, class->methods) {
    const Member *own = class_method(lower, method->name, method->descriptor);
    if (member_has(method, ACC_FINAL) && member_is_virtual(method) && member_is_virtual(own) &&
        lookup_dispatch(program, lower->name, method).member != method)
      return true;
  }
  return false;
}

static bool shuts_out(Program *program, const Class *class, const Class *lower) {
  bool is_right_below =
      text_equal(lower->super, class->name) || text_list_has(&lower->interfaces, class->name);
  return class->declaration.flags & ACC_FINAL || overrides_final_method(program, lower, class) ||
         (is_right_below && class->permitted_subclasses.count &&
          !text_list_has(&class->permitted_subclasses, lower->name));
}

bool hierarchy_shuts_out_subtype(Program *program, const Class *class) {
  Arena *arena = arena_new();
  Table below = {0};
  program_subtypes(program, class->name, arena, &below);
  bool found = false;
  TABLE_EACH (name, below) {
    const Class *lower = program_class(program, (const char *)name->key.data);
    found |= lower && lower != class && shuts_out(program, class, lower);
  }
  arena_free(arena);
  return found;
}

const char *hierarchy_objection(const Mapping *mapping, const Class *old, const Class *new) {
  const Class *classes[] = {old, new};
  Program *after = mapping_program(mapping, SIDE_NEW);
  uint32_t before = old->declaration.flags, now = new->declaration.flags;
  if ((before ^ now) & (ACC_INTERFACE | ACC_ABSTRACT | ACC_ANNOTATION | ACC_ENUM | ACC_MODULE))
    return "they are classes of different kinds";
  if (!keeps_supertypes(mapping, SIDE_OLD, classes) ||
      !keeps_supertypes(mapping, SIDE_NEW, classes))
    return "their supertypes differ";
  if (!same_guards(mapping, classes, true))
    return "other static initialisers run";
  if ((before & ~now & ACC_PUBLIC) && is_named_from_outside(after, new))
    return "another package still names it";
  if (hierarchy_shuts_out_subtype(after, new))
    return "a class below it would not load";
  return NULL;
}

bool hierarchy_same_outline(const Mapping *mapping, const Class *old, const Class *new) {
  return old->declaration.flags == new->declaration.flags &&
         old->nested_flags == new->nested_flags &&maps_to(mapping, old->super, new->super) &&
         all_map_to(mapping, &old->interfaces, &new->interfaces);
}
