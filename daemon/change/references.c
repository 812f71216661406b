#include "change/references.h"

#include "base/text.h"
#include "classfile/classfile.h"

bool references_decode(const Member *method, Arena *arena, const Code **out, Error *err) {
  return code_decode(method, arena, out, err) ||
         error_wrap(err, "cannot read '%s.class'", method->owner->name);
}

void references_visit(const Code *code, void (*visit)(const Constant *, void *), void *context) {
  LIST_EACH (instruction, code->instructions)
    constant_visit(instruction->constant, visit, context);
  LIST_EACH (handler, code->handlers)
    if (handler->caught)
      visit(&(Constant){.kind = CONSTANT_CLASS, .owner = handler->caught}, context);
}

void references_nest(Program *program, const Class *class, Arena *arena, TextList *out) {
  LIST_PUSH(arena, out, class->name);
  const Class *host = class->nest_host ? program_find(program, class->nest_host) : class;
  if (!host)
    return;
  if (host != class)
    LIST_PUSH(arena, out, host->name);
  LIST_EACH (name, host->nest_members)
    if (!text_equal(*name, class->name))
      LIST_PUSH(arena, out, *name);
}

typedef struct Search {
  const char *owner, *name;
  bool found;
} Search;

static void search_constant(const Constant *constant, void *context) {
  Search *search = context;
  if (text_equal(constant->owner, search->owner) && text_equal(constant->name, search->name))
    search->found = true;
}

static void search_class(const Class *class, Arena *arena, Search *search) {
  if (!classfile_has_text(class, search->owner) || !classfile_has_text(class, search->name))
    return;
  LIST_EACH (method, class->methods) {
    const Code *code;
    Error ignored;
    if (!method->code)
      continue;
    if (code_decode(method, arena, &code, &ignored))
      references_visit(code, search_constant, search);
    else
      search->found = true;
  }
}

bool references_in_nest(Program *program, const Member *member, const char *owner) {
  if (program->origin == ORIGIN_SOURCE || !program_entry(program, member->owner->name))
    return false;
  Arena *arena = arena_new();
  Search search = {.owner = owner, .name = member->name};
  TextList nest = {0};
  references_nest(program, member->owner, arena, &nest);
  LIST_EACH (name, nest) {
    const Class *class = program_class(program, *name);
    if (class && !search.found)
      search_class(class, arena, &search);
  }
  arena_free(arena);
  return search.found;
}
