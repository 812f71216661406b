#include "change/ancestry.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "change/descriptor.h"
#include "model/names.h"

static const char OBJECT[] = "java/lang/Object";

static bool is_interface(const Class *class) {
  return class->declaration.flags & ACC_INTERFACE;
}

static void add_interface(Ancestry *ancestry, const char *name, Arena *arena) {
  if (table_has(&ancestry->types, name))
    return;
  const Class *class = program_find(ancestry->program, name);
  table_put(arena, &ancestry->types, name, class);
  if (!class) {
    ancestry->missing_interface = true;
    return;
  }
  LIST_PUSH(arena, &ancestry->interfaces, class);
  LIST_EACH (interface, class->interfaces)
    add_interface(ancestry, *interface, arena);
}

const Ancestry *ancestry_of(Program *program, const char *name, Arena *arena) {
  Ancestry *ancestry = ARENA_NEW(arena, Ancestry);
  *ancestry = (Ancestry){.program = program, .class = program_find(program, name)};
  if (ancestry->class && is_interface(ancestry->class)) {
    add_interface(ancestry, name, arena);
    name = OBJECT;
  }
  while (name && !table_has(&ancestry->types, name)) {
    const Class *class = program_find(program, name);
    table_put(arena, &ancestry->types, name, class);
    if (!class)
      break;
    LIST_PUSH(arena, &ancestry->classes, class);
    LIST_EACH (interface, class->interfaces)
      add_interface(ancestry, *interface, arena);
    name = class->super;
  }
  ancestry->missing_class = name;
  return ancestry;
}

bool ancestry_object_declares(const char *name, const char *descriptor) {
  static const char *const methods[][2] = {
      {"clone", "()Ljava/lang/Object;"},
      {"equals", "(Ljava/lang/Object;)Z"},
      {"finalize", "()V"},
      {"getClass", "()Ljava/lang/Class;"},
      {"hashCode", "()I"},
      {"notify", "()V"},
      {"notifyAll", "()V"},
      {"toString", "()Ljava/lang/String;"},
      {"wait", "()V"},
      {"wait", "(J)V"},
      {"wait", "(JI)V"},
  };
  for (size_t i = 0; i < COUNT_OF(methods); i++)
    if (text_equal(name, methods[i][0]) && text_equal(descriptor, methods[i][1]))
      return true;
  return false;
}

bool ancestry_may_hide(const Ancestry *ancestry, const char *name, const char *descriptor) {
  if (ancestry->missing_interface)
    return true;
  if (text_equal(ancestry->missing_class, OBJECT))
    return ancestry_object_declares(name, descriptor);
  return ancestry->missing_class != NULL;
}

// Source code names a field without its type.
static const Member *declared_field(const Ancestry *ancestry, const Class *class, const char *name,
                                    const char *descriptor) {
  if (ancestry->program->origin == ORIGIN_CLASS_FILE)
    return class_field(class, name, descriptor);
  LIST_EACH (field, class->fields)
    if (text_equal(field->name, name))
      return field;
  return NULL;
}

Landing ancestry_field(const Ancestry *ancestry, const char *name, const char *descriptor) {
  Landing landing = {0};
  TABLE_EACH (type, ancestry->types) {
    if (type->value)
      landing.member = declared_field(ancestry, type->value, name, descriptor);
    else if (!text_equal((const char *)type->key.data, OBJECT))
      landing.uncertain = true;
    if (landing.member)
      break;
  }
  return landing;
}

static bool is_subtype(Program *program, const char *below, const char *above) {
  Arena *arena = arena_new();
  bool found = table_has(&ancestry_of(program, below, arena)->types, above);
  arena_free(arena);
  return found;
}

// Whether a parameter of type `lower` can stand for a type variable that was erased to `upper`.
static bool fits_bound(Program *program, Bytes lower, Bytes upper) {
  if (upper.data[0] != 'L' || upper.size < 3 || lower.size < 2)
    return false;
  Arena *arena = arena_new();
  const char *bound = text_slice(arena, (const char *)upper.data + 1, upper.size - 2);
  const char *type = text_slice(arena, (const char *)lower.data + 1, lower.size - 2);
  bool fits =
      text_equal(bound, OBJECT) || (lower.data[0] == 'L' && is_subtype(program, type, bound));
  arena_free(arena);
  return fits;
}

// Whether a compiler would likely bridge from `upper` to `lower`: the return types may differ, and
// in a generic class the parameters too.
static bool would_bridge(Program *program, const Member *lower, const Member *upper) {
  bool generic = upper->owner && upper->owner->declaration.hashes[ASPECT_SIGNATURE] &&
                 upper->declaration.hashes[ASPECT_SIGNATURE];
  const char *lower_rest = lower->descriptor;
  const char *upper_rest = upper->descriptor;
  Bytes lower_type;
  Bytes upper_type;
  while (descriptor_next_parameter(&upper_rest, &upper_type)) {
    if (!descriptor_next_parameter(&lower_rest, &lower_type))
      return false;
    if (!bytes_equal(lower_type, upper_type) &&
        !(generic && fits_bound(program, lower_type, upper_type)))
      return false;
  }
  return !descriptor_next_parameter(&lower_rest, &lower_type);
}

// The method of `class` that is, or overrides, `wanted` if access allows.
static const Member *virtual_method(Program *program, const Class *class, const Member *wanted) {
  const Member *found = class_method(class, wanted->name, wanted->descriptor);
  if (!found && class->origin == ORIGIN_SOURCE && wanted->owner &&
      is_subtype(program, class->name, wanted->owner->name))
    LIST_EACH (method, class->methods)
      if (text_equal(method->name, wanted->name) && would_bridge(program, method, wanted))
        found = method;
  return found && !member_has(found, ACC_PRIVATE | ACC_STATIC) ? found : NULL;
}

typedef LIST(const Member *) MethodList;

static bool is_most_specific(Program *program, const Member *method, const MethodList *rivals) {
  LIST_EACH (rival, *rivals)
    if (*rival != method && is_subtype(program, (*rival)->owner->name, method->owner->name))
      return false;
  return true;
}

typedef struct Inherited {
  const Member *first;    // Of the maximally specific methods.
  const Member *concrete; // The one among them that is not abstract, if there is just one.
} Inherited;

static Inherited inherit_from_interfaces(const Ancestry *ancestry, const Member *wanted) {
  Arena *arena = arena_new();
  MethodList candidates = {0};
  LIST_EACH (interface, ancestry->interfaces) {
    const Member *method = virtual_method(ancestry->program, *interface, wanted);
    if (method)
      LIST_PUSH(arena, &candidates, method);
  }
  Inherited inherited = {0};
  size_t concrete_count = 0;
  LIST_EACH (candidate, candidates) {
    if (!is_most_specific(ancestry->program, *candidate, &candidates))
      continue;
    if (!inherited.first)
      inherited.first = *candidate;
    if (!member_has(*candidate, ACC_ABSTRACT))
      inherited.concrete = concrete_count++ ? NULL : *candidate;
  }
  arena_free(arena);
  return inherited;
}

// JVMS 2.9.3: such a method takes any descriptor.
static const Member *signature_polymorphic(const Class *class, const char *name) {
  if (!text_equal(class->name, "java/lang/invoke/MethodHandle") &&
      !text_equal(class->name, "java/lang/invoke/VarHandle"))
    return NULL;
  LIST_EACH (method, class->methods)
    if (text_equal(method->name, name) && member_has(method, ACC_NATIVE) &&
        member_has(method, ACC_VARARGS) &&
        text_starts_with(method->descriptor, "([Ljava/lang/Object;)"))
      return method;
  return NULL;
}

static const Member *resolve_in_classes(const Ancestry *ancestry, const char *name,
                                        const char *descriptor) {
  LIST_EACH (class, ancestry->classes) {
    const Member *method = signature_polymorphic(*class, name);
    if (!method)
      method = class_method(*class, name, descriptor);
    // An interface has only the public instance methods of Object.
    if (method && (!is_interface(ancestry->class) ||
                   (member_has(method, ACC_PUBLIC) && !member_has(method, ACC_STATIC))))
      return method;
  }
  return NULL;
}

Landing ancestry_method(const Ancestry *ancestry, const char *name, const char *descriptor) {
  if (!ancestry->class)
    return (Landing){.uncertain = true};
  const Member *method = class_method(ancestry->class, name, descriptor);
  if (method || *name == '<') // Initialisers are not inherited.
    return (Landing){.member = method};
  method = resolve_in_classes(ancestry, name, descriptor);
  if (method)
    return (Landing){.member = method};
  Inherited inherited =
      inherit_from_interfaces(ancestry, &(Member){.name = name, .descriptor = descriptor});
  return (Landing){inherited.concrete ? inherited.concrete : inherited.first,
                   ancestry_may_hide(ancestry, name, descriptor)};
}

// Walks down to the receiver. A package-private method is overridden only from its own package,
// until an override there widens its access.
static const Member *select_in_classes(const Ancestry *ancestry, const Member *resolved) {
  const ClassList *classes = &ancestry->classes;
  size_t top = 0;
  while (top + 1 < classes->count && classes->items[top] != resolved->owner)
    top++;
  bool open = member_has(resolved, ACC_PUBLIC | ACC_PROTECTED);
  const Member *selected = NULL;
  for (size_t i = classes->count ? top + 1 : 0; i-- > 0;) {
    const Member *method = virtual_method(ancestry->program, classes->items[i], resolved);
    if (method && (open || names_share_package(method->owner->name, resolved->owner->name))) {
      selected = method;
      open = open || member_has(method, ACC_PUBLIC | ACC_PROTECTED);
    }
  }
  return selected;
}

Landing ancestry_dispatch(const Ancestry *ancestry, const Member *resolved) {
  if (member_has(resolved, ACC_PRIVATE | ACC_STATIC) || member_is_constructor(resolved))
    return (Landing){.member = resolved};
  const Member *selected = select_in_classes(ancestry, resolved);
  if (selected)
    return (Landing){.member = selected};
  return (Landing){inherit_from_interfaces(ancestry, resolved).concrete,
                   ancestry_may_hide(ancestry, resolved->name, resolved->descriptor)};
}
