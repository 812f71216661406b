#include "prove/lambda.h"

#include <string.h>

#include "base/text.h"
#include "change/descriptor.h"
#include "prove/jdk.h"

#define FACTORY "java/lang/invoke/LambdaMetafactory"

enum { INTERFACE_TYPE, TARGET, INSTANTIATED_TYPE, ARGUMENT_COUNT };

// What altMetafactory takes after those, and its flags.
enum { FLAGS = ARGUMENT_COUNT, BRIDGE_COUNT };
enum { IS_SERIALIZABLE = 1, HAS_MARKERS = 2, HAS_BRIDGES = 4 };

// Kinds of method handle.
enum { INVOKE_VIRTUAL = 5, INVOKE_STATIC, INVOKE_SPECIAL, NEW_INVOKE_SPECIAL, INVOKE_INTERFACE };

typedef struct Assembly {
  Arena *arena;
  Code *code;
  bool failed;
} Assembly;

bool lambda_is_site(const Constant *site) {
  return site->kind == CONSTANT_CALL_SITE && site->arguments.count >= ARGUMENT_COUNT &&
         text_equal(site->target->target->owner, FACTORY);
}

bool lambda_is_serializable(const Constant *site) {
  return site->arguments.count > FLAGS && site->arguments.items[FLAGS]->number & IS_SERIALIZABLE;
}

const Constant *lambda_target(const Constant *site) {
  if (site->kind != CONSTANT_CALL_SITE || site->arguments.count != ARGUMENT_COUNT)
    return NULL;
  const Constant *bootstrap = site->target->target, *target = site->arguments.items[TARGET];
  bool is_lambda = text_equal(bootstrap->owner, FACTORY) &&
                   text_equal(bootstrap->name, "metafactory") &&
                   site->arguments.items[INSTANTIATED_TYPE]->kind == CONSTANT_METHOD_TYPE;
  return is_lambda && target->kind == CONSTANT_METHOD_HANDLE && target->number >= INVOKE_VIRTUAL
             ? target
             : NULL;
}

Constant lambda_without_target(const Constant *site, Arena *arena) {
  Constant rest = *site;
  rest.arguments.items = NULL;
  rest.arguments.count = rest.arguments.capacity = 0;
  // What is captured is compared by value; the types that it is declared with do not matter.
  rest.descriptor = text_format(arena, "(%s", strchr(site->descriptor, ')'));
  LIST_PUSH(arena, &rest.arguments, site->arguments.items[INTERFACE_TYPE]);
  LIST_PUSH(arena, &rest.arguments, site->arguments.items[INSTANTIATED_TYPE]);
  return rest;
}

const char *lambda_descriptor(const Constant *site, Arena *arena) {
  return text_format(arena, "%.*s%s", (int)strcspn(site->descriptor, ")"), site->descriptor,
                     site->arguments.items[INSTANTIATED_TYPE]->descriptor + 1);
}

static void emit(Assembly *assembly, Opcode opcode, int32_t slot, const Constant *constant) {
  uint32_t pc = (uint32_t)assembly->code->instructions.count;
  LIST_PUSH(assembly->arena, &assembly->code->instructions,
            (Instruction){.pc = pc, .opcode = opcode, .operand = slot, .constant = constant});
}

static void emit_call(Assembly *assembly, Opcode opcode, char type, const char *name,
                      const char *descriptor) {
  Constant call = {CONSTANT_METHOD, .owner = jdk_wrapper_of(type), .name = name,
                   .descriptor = descriptor};
  emit(assembly, opcode, 0, arena_copy(assembly->arena, &call, sizeof call));
}

// Each type is the start of a descriptor.
static void convert(Assembly *assembly, const char *from, const char *to) {
  Arena *arena = assembly->arena;
  const char *from_wrapper = jdk_wrapper_of(*from), *to_wrapper = jdk_wrapper_of(*to);
  if (from_wrapper && !to_wrapper)
    emit_call(assembly, OP_INVOKESTATIC, *from, "valueOf",
              text_format(arena, "(%c)L%s;", *from, from_wrapper));
  else if (to_wrapper && text_starts_with(from, text_format(arena, "L%s;", to_wrapper)))
    emit_call(assembly, OP_INVOKEVIRTUAL, *to, jdk_unboxing_method(*to),
              text_format(arena, "()%c", *to));
  else
    assembly->failed |= from_wrapper != to_wrapper;
}

static void pass_arguments(Assembly *assembly, const char *given, const Constant *handle) {
  const char *wanted = handle->target->descriptor;
  bool needs_receiver = handle->number != INVOKE_STATIC && handle->number != NEW_INVOKE_SPECIAL;
  Bytes from, to = bytes_of_text("L");
  while (descriptor_next_parameter(&given, &from)) {
    assembly->failed |= !needs_receiver && !descriptor_next_parameter(&wanted, &to);
    needs_receiver = false;
    // The prover tells the kinds of load apart by the value.
    emit(assembly, OP_ALOAD, (int32_t)assembly->code->max_locals, NULL);
    convert(assembly, (const char *)from.data, (const char *)to.data);
    assembly->code->max_locals += *from.data == 'J' || *from.data == 'D' ? 2 : 1;
  }
  assembly->failed |= needs_receiver || descriptor_next_parameter(&wanted, &to);
}

const Body *lambda_adapter(const Constant *site, const Member *creator, Arena *arena) {
  static const Opcode calls[] = {OP_INVOKEVIRTUAL, OP_INVOKESTATIC, OP_INVOKESPECIAL,
                                 OP_INVOKESPECIAL, OP_INVOKEINTERFACE};
  const Constant *handle = lambda_target(site), *target = handle->target;
  const char *descriptor = lambda_descriptor(site, arena);
  const char *wanted = strchr(descriptor, ')') + 1, *given = strchr(target->descriptor, ')') + 1;
  Assembly assembly = {arena, ARENA_NEW(arena, Code), false};
  if (handle->number == NEW_INVOKE_SPECIAL) {
    Constant class = {CONSTANT_CLASS, .owner = target->owner};
    emit(&assembly, OP_NEW, 0, arena_copy(arena, &class, sizeof class));
    emit(&assembly, OP_DUP, 0, NULL);
    given = "L";
  }
  pass_arguments(&assembly, descriptor, handle);
  emit(&assembly, calls[handle->number - INVOKE_VIRTUAL], 0, target);
  if (*wanted != 'V')
    convert(&assembly, given, wanted);
  emit(&assembly, *wanted == 'V' ? OP_RETURN : OP_ARETURN, 0, NULL);
  assembly.code->max_stack = assembly.code->max_locals + 2;
  return assembly.failed ? NULL : body_of_adapter(creator, assembly.code, arena);
}

Constant lambda_normalised(const Constant *site, Arena *arena) {
  Constant normal = *site;
  if (site->kind != CONSTANT_CALL_SITE || site->arguments.count != BRIDGE_COUNT + 1 ||
      !text_equal(site->target->target->owner, FACTORY) ||
      (site->arguments.items[FLAGS]->number & (HAS_MARKERS | HAS_BRIDGES)) != HAS_BRIDGES ||
      site->arguments.items[BRIDGE_COUNT]->number)
    return normal;
  Constant flags = *site->arguments.items[FLAGS];
  flags.number &= ~HAS_BRIDGES;
  normal.arguments.count = normal.arguments.capacity = BRIDGE_COUNT;
  normal.arguments.items =
      arena_copy(arena, (const void *)site->arguments.items, BRIDGE_COUNT * sizeof(Constant *));
  normal.arguments.items[FLAGS] = arena_copy(arena, &flags, sizeof flags);
  return normal;
}
