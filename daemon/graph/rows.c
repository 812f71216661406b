#include "graph/rows.h"

#include "base/text.h"
#include "graph/idioms.h"

static const char *const FINDING[] = {"find", "exists", "count", "query", "select", NULL};
static const char *const STORING[] = {"save", "persist", "insert", "update", "merge", NULL};

static bool has_verb(const Constant *called, const char *const *verbs) {
  while (*verbs && !text_starts_with(called->name, *verbs))
    verbs++;
  return *verbs;
}

// A library implements the interfaces that extend one of its own.
static bool is_unobserved(Program *program, const char *owner, Arena *scratch) {
  const Class *class = program_class(program, owner);
  if (!class || !(class->declaration.flags & ACC_INTERFACE))
    return !class && !text_starts_with(owner, "java/");
  Table above = {0};
  program_supertypes(program, owner, scratch, &above);
  TABLE_EACH (type, above) {
    const ProgramEntry *entry = program_entry(program, (const char *)type->key.data);
    for (size_t i = 0; entry && i < entry->supertypes.count; i++)
      if (!program_entry(program, entry->supertypes.items[i]) &&
          !text_starts_with(entry->supertypes.items[i], "java/"))
        return true;
  }
  return false;
}

typedef struct Search {
  const Class *class;
  const char *owner; // Of the method that finds.
  Arena *scratch;
  bool is_nested, stores, stores_in_lambda;
} Search;

static void search_code(Search *search, const Code *code);

static void search_method(Search *search, const Constant *called) {
  search->stores |= text_equal(called->owner, search->owner) && has_verb(called, STORING);
  if (search->is_nested || !text_equal(called->owner, search->class->name))
    return;
  const Member *callee = class_method(search->class, called->name, called->descriptor);
  const Code *code;
  Error err;
  if (!callee || !callee->code || !code_decode(callee, search->scratch, &code, &err))
    return;
  Search nested = *search;
  nested.is_nested = true;
  search_code(&nested, code);
  search->stores |= nested.stores;
}

static void search_constant(const Constant *constant, void *context) {
  Search *search = context;
  if (constant->kind != CONSTANT_METHOD_HANDLE)
    return;
  Search lambda = {search->class, search->owner, search->scratch, search->is_nested, false, false};
  search_method(&lambda, constant->target);
  search->stores |= lambda.stores;
  search->stores_in_lambda |= lambda.stores;
}

static void search_code(Search *search, const Code *code) {
  LIST_EACH (instruction, code->instructions) {
    if (idiom_called_by(instruction))
      search_method(search, instruction->constant);
    else
      constant_visit(instruction->constant, search_constant, search);
  }
}

bool rows_are_found_or_made(Program *program, const Member *method, const Code *code) {
  Arena *scratch = NULL;
  bool found = false;
  LIST_EACH (instruction, code->instructions) {
    const Constant *called = idiom_called_by(instruction);
    if (found || !called || !has_verb(called, FINDING))
      continue;
    scratch = scratch ? scratch : arena_new();
    Search search = {.class = method->owner, .owner = called->owner, .scratch = scratch};
    if (is_unobserved(program, called->owner, scratch))
      search_code(&search, code);
    found = search.stores_in_lambda || (search.stores && !idiom_is_straight(code));
  }
  if (scratch)
    arena_free(scratch);
  return found;
}
