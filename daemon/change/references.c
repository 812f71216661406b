#include "change/references.h"

#include "base/text.h"
#include "change/ancestry.h"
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

enum { REF_INVOKE_VIRTUAL = 5, REF_INVOKE_INTERFACE = 9 };

typedef struct Gathering {
  Arena *arena;
  uint32_t pc;
  ReferenceList found;
} Gathering;

static void gather_handle(const Constant *constant, void *context) {
  Gathering *gathering = context;
  bool is_virtual =
      constant->number == REF_INVOKE_VIRTUAL || constant->number == REF_INVOKE_INTERFACE;
  if (constant->kind == CONSTANT_METHOD_HANDLE)
    LIST_PUSH(gathering->arena, &gathering->found,
              (Reference){constant->target, gathering->pc, is_virtual, true});
}

ReferenceList references_of(Program *program, const Member *method, Arena *arena) {
  Gathering gathering = {.arena = arena};
  const Code *code;
  if (!method->code)
    return gathering.found;
  if (!references_decode(method, arena, &code, &program->failure)) {
    program->failed = true;
    return gathering.found;
  }
  LIST_EACH (instruction, code->instructions) {
    Opcode opcode = instruction->opcode;
    gathering.pc = instruction->pc;
    bool is_virtual = opcode == OP_INVOKEVIRTUAL || opcode == OP_INVOKEINTERFACE;
    if (opcode >= OP_GETSTATIC && opcode <= OP_INVOKEINTERFACE)
      LIST_PUSH(arena, &gathering.found,
                (Reference){instruction->constant, instruction->pc, is_virtual, false});
    else
      constant_visit(instruction->constant, gather_handle, &gathering);
  }
  return gathering.found;
}

// Whether the class is certain to be no interface, and to have no superclass `other`.
static bool is_class_outside(Program *program, const char *name, const char *other, Arena *arena) {
  const Ancestry *ancestry = ancestry_of(program, name, arena);
  return ancestry->class && !(ancestry->class->declaration.flags & ACC_INTERFACE) &&
         !ancestry->missing_class && !table_has(&ancestry->types, other);
}

static bool may_share_instance(Program *program, const char *one, const char *other) {
  if (text_equal(one, other))
    return true;
  Arena *arena = arena_new();
  bool are_apart =
      is_class_outside(program, one, other, arena) && is_class_outside(program, other, one, arena);
  arena_free(arena);
  return !are_apart;
}

bool reference_may_reach(Program *program, const Reference *reference, const Member *member) {
  const Constant *named = reference->member;
  if (!text_equal(named->name, member->name) || !text_equal(named->descriptor, member->descriptor))
    return false;
  bool is_method = member_is_method(member);
  if (is_method && member_is_virtual(member))
    return may_share_instance(program, named->owner, member->owner->name);
  return (is_method ? lookup_method : lookup_field)(program, named->owner, named->name,
                                                    named->descriptor)
             .member == member;
}
