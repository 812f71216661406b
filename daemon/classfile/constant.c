#include "classfile/constant.h"

// Dynamic constants share their parts, so a small file can describe a huge tree. These limits lie
// far above what compilers make, and let anyone walk a constant by plain recursion.
enum { HEIGHT_LIMIT = 32, SIZE_LIMIT = 1024, SIZE_LIMIT_PER_ARGUMENT = 32 };

enum {
  REF_GET_FIELD = 1,
  REF_PUT_STATIC = 4,
  REF_INVOKE_VIRTUAL,
  REF_INVOKE_STATIC,
  REF_INVOKE_SPECIAL,
  REF_NEW_INVOKE_SPECIAL,
  REF_INVOKE_INTERFACE,
};

static const struct {
  bool is_operand;
  ConstantKind kind;
} operands[TAG_COUNT] = {
    [TAG_INTEGER] = {true, CONSTANT_INT},
    [TAG_FLOAT] = {true, CONSTANT_FLOAT},
    [TAG_LONG] = {true, CONSTANT_LONG},
    [TAG_DOUBLE] = {true, CONSTANT_DOUBLE},
    [TAG_CLASS] = {true, CONSTANT_CLASS},
    [TAG_STRING] = {true, CONSTANT_STRING},
    [TAG_FIELD] = {true, CONSTANT_FIELD},
    [TAG_METHOD] = {true, CONSTANT_METHOD},
    [TAG_INTERFACE_METHOD] = {true, CONSTANT_INTERFACE_METHOD},
    [TAG_METHOD_HANDLE] = {true, CONSTANT_METHOD_HANDLE},
    [TAG_METHOD_TYPE] = {true, CONSTANT_METHOD_TYPE},
    [TAG_DYNAMIC] = {true, CONSTANT_DYNAMIC},
    [TAG_CALL_SITE] = {true, CONSTANT_CALL_SITE},
};

static const Constant *resolve(Cursor *in, uint32_t index, ConstantKinds allowed, uint32_t depth);

void constant_read_bootstraps(Cursor *in) {
  for (uint32_t left = cursor_u2(in); left && cursor_ok(in); left--) {
    Bytes indexes = in->rest;
    cursor_u2(in);
    cursor_bytes(in, 2 * (size_t)cursor_u2(in));
    indexes.size -= in->rest.size;
    LIST_PUSH(in->pool->arena, &in->pool->bootstraps, (Bootstrap){.indexes = indexes});
  }
}

// Reads the index of a bootstrap method. Returns NULL after a fault.
static Bootstrap *read_bootstrap(Cursor *entry) {
  uint32_t index = cursor_u2(entry);
  if (index >= entry->pool->bootstraps.count)
    cursor_fail(entry, "there is no bootstrap method %u", index);
  return cursor_ok(entry) ? &entry->pool->bootstraps.items[index] : NULL;
}

static void add_argument(Cursor *in, Bootstrap *bootstrap, uint32_t depth) {
  uint32_t index = cursor_u2(in);
  const Constant *argument = resolve(in, index, CONSTANTS_LOADABLE, depth + 1);
  if (!argument)
    return;
  LIST_PUSH(in->pool->arena, &bootstrap->parts.arguments, argument);
  bootstrap->size++;
  if (argument->kind != CONSTANT_DYNAMIC)
    return;
  Cursor entry = pool_entry(in, index, TAG_DYNAMIC);
  const Bootstrap *inner = read_bootstrap(&entry);
  if (!inner)
    return;
  bootstrap->size += inner->size;
  if (inner->height >= bootstrap->height)
    bootstrap->height = inner->height + 1;
}

static void resolve_bootstrap(Cursor *entry, Bootstrap *bootstrap, uint32_t depth) {
  if (bootstrap->resolving) {
    cursor_fail(entry, "a dynamic constant depends on itself");
    return;
  }
  bootstrap->resolving = true;
  Cursor in = cursor_on(entry, bootstrap->indexes, "bootstrap method");
  Bootstrap resolved = {.indexes = bootstrap->indexes};
  resolved.parts.target = resolve(&in, cursor_u2(&in), CONSTANT_BIT(CONSTANT_METHOD_HANDLE), depth);
  uint32_t count = cursor_u2(&in);
  for (uint32_t left = count; left && cursor_ok(&in); left--) {
    add_argument(&in, &resolved, depth);
    if (resolved.height > HEIGHT_LIMIT)
      cursor_fail(&in, "dynamic constants are nested too deeply: the limit is %d levels",
                  HEIGHT_LIMIT);
    if (resolved.size > SIZE_LIMIT + SIZE_LIMIT_PER_ARGUMENT * count)
      cursor_fail(&in, "a dynamic constant has too many parts: the limit is %u",
                  (unsigned)(SIZE_LIMIT + SIZE_LIMIT_PER_ARGUMENT * count));
  }
  bootstrap->resolving = false;
  if (cursor_ok(&in))
    *bootstrap = resolved;
}

static void read_name_and_type(Cursor *entry, Constant *constant) {
  bool of_method = constant->kind != CONSTANT_FIELD && constant->kind != CONSTANT_DYNAMIC;
  NameAndType pair = pool_name_and_type(entry, cursor_u2(entry), of_method);
  constant->name = pair.name;
  constant->descriptor = pair.descriptor;
}

static void read_dynamic(Cursor *entry, Constant *constant, uint32_t depth) {
  if (depth > HEIGHT_LIMIT)
    cursor_fail(entry, "dynamic constants are nested too deeply: the limit is %d levels",
                HEIGHT_LIMIT);
  Bootstrap *bootstrap = read_bootstrap(entry);
  if (!bootstrap)
    return;
  if (!bootstrap->parts.target)
    resolve_bootstrap(entry, bootstrap, depth);
  constant->target = bootstrap->parts.target;
  constant->arguments = bootstrap->parts.arguments;
  read_name_and_type(entry, constant);
}

static ConstantKinds targets_of_handle(uint32_t reference_kind) {
  if (reference_kind <= REF_PUT_STATIC)
    return CONSTANT_BIT(CONSTANT_FIELD);
  if (reference_kind == REF_INVOKE_STATIC || reference_kind == REF_INVOKE_SPECIAL)
    return CONSTANTS_OF_METHODS;
  return reference_kind == REF_INVOKE_INTERFACE ? CONSTANT_BIT(CONSTANT_INTERFACE_METHOD)
                                                : CONSTANT_BIT(CONSTANT_METHOD);
}

static void read_handle(Cursor *entry, Constant *constant) {
  uint32_t reference_kind = cursor_u1(entry);
  if (reference_kind < REF_GET_FIELD || reference_kind > REF_INVOKE_INTERFACE)
    cursor_fail(entry, "a method handle has the unknown kind %u", reference_kind);
  constant->number = reference_kind;
  constant->target = resolve(entry, cursor_u2(entry), targets_of_handle(reference_kind), 0);
}

static int64_t read_wide_number(Cursor *entry) {
  uint64_t high = cursor_u4(entry);
  return (int64_t)(high << 32 | cursor_u4(entry));
}

static void read_constant(Cursor *entry, Constant *constant, uint32_t depth) {
  switch (constant->kind) {
  case CONSTANT_INT:
    constant->number = (int32_t)cursor_u4(entry);
    break;
  case CONSTANT_FLOAT:
    constant->number = cursor_u4(entry);
    break;
  case CONSTANT_LONG:
  case CONSTANT_DOUBLE:
    constant->number = read_wide_number(entry);
    break;
  case CONSTANT_STRING:
    constant->text = pool_raw_text(entry, cursor_u2(entry));
    break;
  case CONSTANT_CLASS:
    constant->owner = pool_text(entry, cursor_u2(entry), SYNTAX_CLASS_OR_ARRAY);
    break;
  case CONSTANT_FIELD:
  case CONSTANT_METHOD:
  case CONSTANT_INTERFACE_METHOD:
    constant->owner = pool_class(entry, cursor_u2(entry), SYNTAX_CLASS_OR_ARRAY);
    read_name_and_type(entry, constant);
    break;
  case CONSTANT_METHOD_TYPE:
    constant->descriptor = pool_text(entry, cursor_u2(entry), SYNTAX_METHOD_DESCRIPTOR);
    break;
  case CONSTANT_METHOD_HANDLE:
    read_handle(entry, constant);
    break;
  case CONSTANT_DYNAMIC:
  case CONSTANT_CALL_SITE:
    read_dynamic(entry, constant, depth);
    break;
  }
}

static const Constant *resolve(Cursor *in, uint32_t index, ConstantKinds allowed, uint32_t depth) {
  Tag tag = pool_tag(in->pool, index);
  Cursor entry = pool_entry(in, index, tag);
  if (!operands[tag].is_operand || !(allowed & CONSTANT_BIT(operands[tag].kind)))
    cursor_fail(in, "constant %u is of the wrong kind", index);
  if (!cursor_ok(in))
    return NULL;
  const Constant **known = &in->pool->entries[index].constant;
  if (*known)
    return *known;
  Constant constant = {.kind = operands[tag].kind};
  read_constant(&entry, &constant, depth);
  if (cursor_ok(in))
    *known = arena_copy(in->pool->arena, &constant, sizeof constant);
  return *known;
}

const Constant *constant_at(Cursor *in, uint32_t index, ConstantKinds allowed) {
  return resolve(in, index, allowed, 0);
}

static void check_entry(Cursor *in, uint32_t index, Tag tag) {
  Cursor entry = pool_entry(in, index, tag);
  if (operands[tag].is_operand) {
    constant_at(in, index, CONSTANT_BIT(operands[tag].kind));
  } else if (tag != TAG_UTF8) {
    while (entry.rest.size && cursor_ok(in))
      pool_raw_text(in, cursor_u2(&entry));
  } else if (!syntax_is_modified_utf8(entry.rest)) {
    cursor_fail(in, "constant %u is malformed UTF-8", index);
  }
}

void constant_check_all(Cursor *in) {
  for (uint32_t index = 1; index < in->pool->count && cursor_ok(in); index++)
    if (pool_tag(in->pool, index) != TAG_NONE)
      check_entry(in, index, pool_tag(in->pool, index));
}

void constant_visit(const Constant *constant, void (*visit)(const Constant *, void *),
                    void *context) {
  if (!constant)
    return;
  visit(constant, context);
  constant_visit(constant->target, visit, context);
  LIST_EACH (argument, constant->arguments)
    constant_visit(*argument, visit, context);
}
