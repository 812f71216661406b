#include "graph/idioms.h"

#include <string.h>

#include "base/text.h"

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

bool idiom_only_forwards(const Member *method, const Code *code) {
  LIST_EACH (instruction, code->instructions)
    if (branches(instruction->opcode))
      return false;
  return !text_equal(idiom_result(method), "V");
}

// The method that the instruction calls, or NULL.
static const Constant *called_by(const Instruction *instruction) {
  bool calls = instruction->opcode >= OP_INVOKEVIRTUAL && instruction->opcode <= OP_INVOKEINTERFACE;
  return calls ? instruction->constant : NULL;
}

bool idiom_calls_by_name(const Code *code, const Member *callee) {
  LIST_EACH (instruction, code->instructions) {
    const Constant *called = called_by(instruction);
    if (called && text_equal(called->name, callee->name) &&
        text_equal(called->descriptor, callee->descriptor))
      return true;
  }
  return false;
}

static bool gets_from(const Code *code, const char *owner) {
  LIST_EACH (instruction, code->instructions) {
    const Constant *called = called_by(instruction);
    if (called && text_equal(called->owner, owner) && text_starts_with(called->name, "get"))
      return true;
  }
  return false;
}

bool idiom_caches_in_library(const Program *program, const Code *code) {
  LIST_EACH (instruction, code->instructions) {
    const Constant *called = called_by(instruction);
    if (!called || text_starts_with(called->owner, "java/") ||
        program_entry(program, called->owner))
      continue;
    if (text_ends_with(called->name, "IfAbsent") ||
        (text_starts_with(called->name, "put") && gets_from(code, called->owner)))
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
