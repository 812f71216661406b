#include "graph/idioms.h"

#include <string.h>

#include "base/text.h"
#include "change/lookup.h"

const char *idiom_result(const Member *method) {
  const char *end = strrchr(method->descriptor, ')');
  return end ? end + 1 : "V";
}

bool idiom_is_getter(const Code *code) {
  return code->instructions.count == 2 && code->instructions.items[0].opcode == OP_GETSTATIC;
}

static bool branches(Opcode opcode) {
  return (opcode >= OP_IFEQ && opcode <= OP_LOOKUPSWITCH) || opcode == OP_IFNULL ||
         opcode == OP_IFNONNULL;
}

bool idiom_is_straight(const Code *code) {
  LIST_EACH (instruction, code->instructions)
    if (branches(instruction->opcode))
      return false;
  return true;
}

const Constant *idiom_called_by(const Instruction *instruction) {
  bool calls = instruction->opcode >= OP_INVOKEVIRTUAL && instruction->opcode <= OP_INVOKEINTERFACE;
  return calls ? instruction->constant : NULL;
}

bool idiom_names(const Instruction *instruction, const Member *callee) {
  const Constant *called = idiom_called_by(instruction);
  return called && text_equal(called->name, callee->name) &&
         text_equal(called->descriptor, callee->descriptor);
}

bool idiom_calls_by_name(const Code *code, const Member *callee) {
  LIST_EACH (instruction, code->instructions)
    if (idiom_names(instruction, callee))
      return true;
  return false;
}

bool idiom_is_store(const Program *program, const Member *method, const Instruction *instruction) {
  static const char *const verbs[] = {"put",        "add",     "set",     "offer",
                                      "push",       "compute", "merge",   "update",
                                      "compareAnd", "load",    "complete"};
  Opcode opcode = instruction->opcode;
  const Constant *called = idiom_called_by(instruction);
  if (!called)
    return (opcode >= OP_IASTORE && opcode <= OP_SASTORE) ||
           (opcode == OP_PUTFIELD && !member_is_constructor(method));
  for (size_t i = 0; i < COUNT_OF(verbs); i++)
    if (text_starts_with(called->name, verbs[i]))
      return !program_entry(program, called->owner);
  return false;
}

bool idiom_computes_in_map(const Code *code) {
  LIST_EACH (instruction, code->instructions) {
    const Constant *called = idiom_called_by(instruction);
    if (called && text_starts_with(called->name, "compute"))
      return true;
  }
  return false;
}

static bool gets_from(const Code *code, const char *owner) {
  LIST_EACH (instruction, code->instructions) {
    const Constant *called = idiom_called_by(instruction);
    if (called && text_equal(called->owner, owner) && text_starts_with(called->name, "get"))
      return true;
  }
  return false;
}

// A project's class may have the method from a library's, as one that extends HashMap has.
static bool is_of_library(Program *program, const Constant *called) {
  if (!program_entry(program, called->owner))
    return !text_starts_with(called->owner, "java/");
  const Member *landing =
      lookup_method(program, called->owner, called->name, called->descriptor).member;
  return !landing || !program_entry(program, landing->owner->name);
}

bool idiom_caches_in_library(Program *program, const Code *code) {
  LIST_EACH (instruction, code->instructions) {
    const Constant *called = idiom_called_by(instruction);
    if (!called)
      continue;
    bool puts = text_starts_with(called->name, "put") || text_equal(called->name, "setAttribute");
    if ((text_ends_with(called->name, "IfAbsent") || (puts && gets_from(code, called->owner))) &&
        is_of_library(program, called))
      return true;
  }
  return false;
}

bool idiom_takes(const Member *method, const char *type) {
  const char *found = strstr(method->descriptor, type);
  return found && found < strrchr(method->descriptor, ')');
}

const char *idiom_stores(const Code *code, const char *type) {
  LIST_EACH (instruction, code->instructions)
    if (instruction->opcode == OP_PUTFIELD && text_equal(instruction->constant->descriptor, type))
      return instruction->constant->owner;
  return NULL;
}
