#include "select/forks/outline.h"

#include "base/message.h"

static void add_names(const TextList *names, Arena *arena, Table *set) {
  LIST_EACH (name, *names)
    table_add(arena, set, *name);
}

static void add_related(const Class *class, Arena *arena, Table *set) {
  if (class->super)
    table_add(arena, set, class->super);
  if (class->outer)
    table_add(arena, set, class->outer);
  add_names(&class->interfaces, arena, set);
  add_names(&class->member_classes, arena, set);
  add_names(&class->declaration.annotations, arena, set);
  LIST_EACH (field, class->fields)
    add_names(&field->declaration.annotations, arena, set);
  LIST_EACH (method, class->methods)
    add_names(&method->declaration.annotations, arena, set);
}

uint64_t outline_of_class(const Suite *suite, const char *name) {
  uint64_t hash = 0;
  for (size_t i = 0; i < suite->snapshot->n_environment; i++)
    hash = hash_bytes(hash, bytes_of_field(suite->snapshot->environment[i]->digest));
  Arena *arena = arena_new();
  Table names = {0};
  table_add(arena, &names, name);
  for (size_t i = 0; i < names.entries.count; i++) {
    const Class *class = program_class(suite->program, table_key(&names, i));
    hash = hash_number(hash, class ? class_hash_outline(class) : 0);
    if (class)
      add_related(class, arena, &names);
  }
  arena_free(arena);
  return hash;
}

uint64_t outline_of_test(const Winnow__Test *test) {
  return hash_bytes(hash_text(hash_text(0, test->name), test->suites), bytes_of_field(test->shape));
}
