#include "select/compare/holders.h"

#include <string.h>

#include "base/text.h"
#include "change/numbered.h"
#include "change/references.h"

// Damaged class files may enclose each other in a circle.
enum { DEEPEST_NESTING = 100 };

typedef struct Survey {
  Holders *holders;
  const Member *method; // Whose code is being read.
} Survey;

static Bytes address_of(const Member *const *member) {
  return (Bytes){(const uint8_t *)member, sizeof *member};
}

static void link_once(Holders *holders, const Member *made, const Member *holder) {
  TableEntry *entry = table_enter(holders->arena, &holders->links, address_of(&made));
  if (!entry->value)
    entry->value = (void *)holder;
}

static void note_reference(const Constant *constant, void *context) {
  const Survey *survey = context;
  const Member *method = survey->method;
  bool is_method = constant->kind == CONSTANT_METHOD || constant->kind == CONSTANT_INTERFACE_METHOD;
  if (!is_method || !text_equal(constant->owner, method->owner->name))
    return;
  const Member *target = class_method(method->owner, constant->name, constant->descriptor);
  if (!target || target == method)
    return;
  if (text_starts_with(target->name, "lambda$") && member_has(target, ACC_SYNTHETIC))
    link_once(survey->holders, target, method);
  else if (member_has(method, ACC_SYNTHETIC) && !text_starts_with(method->name, "lambda$"))
    link_once(survey->holders, method, target);
}

static void survey_class(Holders *holders, const Class *class) {
  if (!table_add(holders->arena, &holders->surveyed, class->name))
    return;
  LIST_EACH (method, class->methods) {
    Arena *scratch = arena_new();
    const Code *code;
    Error ignored;
    if (method->code && !text_equal(method->name, "$deserializeLambda$") &&
        references_decode(method, scratch, &code, &ignored))
      references_visit(code, note_reference, &(Survey){holders, method});
    arena_free(scratch);
  }
}

static const Member *served_method(Holders *holders, const Member *member) {
  if (!member || !member->code || !member_has(member, ACC_SYNTHETIC))
    return NULL;
  survey_class(holders, member->owner);
  const TableEntry *entry = table_find(&holders->links, address_of(&member));
  return entry ? entry->value : NULL;
}

static const Member *enclosing_method(const Holders *holders, const Class *class) {
  for (int depth = 0; class && class->outer && depth < DEEPEST_NESTING; depth++) {
    if (!numbered_name(class->name))
      return NULL;
    const Class *outer = program_class(holders->program, class->outer);
    const char *text = class->enclosing_method;
    if (outer && text) {
      size_t name_size = strcspn(text, "(");
      return class_method(outer, text_slice(holders->arena, text, name_size), text + name_size);
    }
    class = outer;
  }
  return NULL;
}

const Member *holders_find(Holders *holders, const Class *class, const Member *member) {
  for (int depth = 0; depth < DEEPEST_NESTING; depth++) {
    const Member *holder = enclosing_method(holders, class);
    if (!holder)
      holder = served_method(holders, member);
    if (!holder)
      break;
    member = holder;
    class = holder->owner;
  }
  return member;
}
