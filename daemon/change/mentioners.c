// Finds the classes that can mention a renumbered name. Their files may be the same as before, and
// yet mean something else. Access limits the search: to the nest, the package, or not at all.
#include "base/file.h"
#include "change/differ.h"
#include "change/numbered.h"
#include "change/references.h"
#include "classfile/classfile.h"

// What is visible in a package, or everywhere.
typedef struct Exposed {
  bool has_class; // A class can hide in any descriptor, so no reader of it is ruled out.
  TextList method_names;
} Exposed;

typedef struct Search {
  Arena *arena;
  Program *program;
  Table families; // A set.
  Table packages; // To Exposed.
  Exposed everywhere;
} Search;

static Bytes package_of(const char *name) {
  return (Bytes){(const uint8_t *)name, (size_t)(path_name(name) - name)};
}

static Exposed *exposed_in_package(Search *search, const Class *class) {
  TableEntry *entry = table_enter(search->arena, &search->packages, package_of(class->name));
  if (!entry->value)
    entry->value = ARENA_NEW(search->arena, Exposed);
  return entry->value;
}

static void add_nest(Search *search, const Class *class, Table *out) {
  TextList nest = {0};
  references_nest(search->program, class, search->arena, &nest);
  LIST_EACH (name, nest)
    table_add(search->arena, out, *name);
}

static void expose(Search *search, const Renumbered *pair, Side side, Table *out) {
  const Class *class = pair->classes[side];
  const Member *method = pair->methods[side];
  uint32_t flags = method ? method->declaration.flags : class->declaration.flags;
  table_enter(search->arena, &search->families, numbered_family(class->name));
  if (method && flags & ACC_PRIVATE) {
    add_nest(search, pair->classes[SIDE_OLD], out);
    return;
  }
  Exposed *exposed = flags & (ACC_PUBLIC | ACC_PROTECTED) ? &search->everywhere
                                                          : exposed_in_package(search, class);
  if (method)
    LIST_PUSH(search->arena, &exposed->method_names, method->name);
  else
    exposed->has_class = true;
}

static bool may_mention(const Search *search, const char *name, const Exposed *exposed) {
  if (exposed->has_class)
    return true;
  LIST_EACH (method_name, exposed->method_names) {
    const Class *class = program_class(search->program, name);
    if (class && classfile_has_text(class, *method_name))
      return true;
  }
  return false;
}

void differ_find_mentioners(const Pairing *pairing, Arena *arena, Table *out) {
  const RenumberedList *renumbered = pairing_renumbered(pairing);
  if (!renumbered->count)
    return;
  Search search = {.arena = arena, .program = pairing_program(pairing, SIDE_OLD)};
  LIST_EACH (pair, *renumbered)
    for (Side side = SIDE_OLD; side < SIDE_COUNT; side++)
      expose(&search, pair, side, out);
  TABLE_EACH (entry, search.program->entries) {
    const char *name = (const char *)entry->key.data;
    const TableEntry *package = table_find(&search.packages, package_of(name));
    if (table_find(&search.families, numbered_family(name)) ||
        may_mention(&search, name, &search.everywhere) ||
        (package && may_mention(&search, name, package->value)))
      table_add(arena, out, name);
  }
}
