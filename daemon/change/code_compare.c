#include "change/code_compare.h"

#include "base/text.h"

typedef struct Comparer {
  const Pairing *pairing;
  bool renumbered;
} Comparer;

static MethodReference method_of(const Constant *constant) {
  return (MethodReference){constant->owner, constant->name, constant->descriptor};
}

static bool same_names(const Pairing *pairing, const Constant *old, const Constant *new) {
  if (old->kind == CONSTANT_METHOD || old->kind == CONSTANT_INTERFACE_METHOD)
    return pairing_same_method(pairing, method_of(old), method_of(new));
  if (!pairing_same_class(pairing, old->owner, new->owner) || !text_equal(old->name, new->name))
    return false;
  if (!old->descriptor || !new->descriptor)
    return old->descriptor == new->descriptor;
  return pairing_same_descriptor(pairing, old->descriptor, new->descriptor);
}

static bool same_constant(Comparer *comparer, const Constant *old, const Constant *new) {
  if (!old || !new)
    return old == new;
  if (old->kind != new->kind || old->number != new->number || !text_equal(old->text, new->text) ||
      old->arguments.count != new->arguments.count || !same_names(comparer->pairing, old, new))
    return false;
  if (!text_equal(old->owner, new->owner) || !text_equal(old->name, new->name) ||
      !text_equal(old->descriptor, new->descriptor))
    comparer->renumbered = true;
  for (size_t i = 0; i < old->arguments.count; i++)
    if (!same_constant(comparer, old->arguments.items[i], new->arguments.items[i]))
      return false;
  return same_constant(comparer, old->target, new->target);
}

bool code_same_constant(const Pairing *pairing, const Constant *old, const Constant *new) {
  return same_constant(&(Comparer){.pairing = pairing}, old, new);
}

// All but where it jumps to.
static bool same_operation(Comparer *comparer, const Instruction *old, const Instruction *new) {
  if (old->opcode != new->opcode || old->operand != new->operand ||
      old->increment != new->increment || old->cases.count != new->cases.count)
    return false;
  for (size_t i = 0; i < old->cases.count; i++)
    if (old->cases.items[i].key != new->cases.items[i].key)
      return false;
  return same_constant(comparer, old->constant, new->constant);
}

static bool same_targets(const Instruction *old, const Instruction *new) {
  for (size_t i = 0; i < old->cases.count; i++)
    if (old->cases.items[i].target != new->cases.items[i].target)
      return false;
  return old->target == new->target;
}

static bool same_handler(Comparer *comparer, const Handler *old, const Handler *new) {
  if (old->start != new->start || old->end != new->end || old->target != new->target ||
      !pairing_same_class(comparer->pairing, old->caught, new->caught))
    return false;
  comparer->renumbered |= !text_equal(old->caught, new->caught);
  return true;
}

// Finds the index of the new instruction at which to show the difference. Operations come first,
// since an edit further down moves the target of every jump over it.
static bool find_difference(Comparer *comparer, const Code *old, const Code *new, size_t *at) {
  const Instruction *before = old->instructions.items;
  const Instruction *after = new->instructions.items;
  size_t count = new->instructions.count;
  for (*at = 0; *at < count; ++*at)
    if (*at == old->instructions.count || !same_operation(comparer, &before[*at], &after[*at]))
      return true;
  if (old->instructions.count != count)
    return true;
  for (*at = 0; *at < count; ++*at)
    if (!same_targets(&before[*at], &after[*at]))
      return true;
  for (size_t i = 0; i < new->handlers.count; i++) {
    const Handler *handler = &new->handlers.items[i];
    *at = handler->target;
    if (i == old->handlers.count || !same_handler(comparer, &old->handlers.items[i], handler))
      return true;
  }
  *at = 0;
  return old->handlers.count != new->handlers.count ||
         old->unknown_attributes != new->unknown_attributes;
}

static bool same_lines(const Code *old, const Code *new) {
  if (old->instructions.count != new->instructions.count)
    return false;
  for (size_t i = 0; i < old->instructions.count; i++)
    if (old->instructions.items[i].line != new->instructions.items[i].line)
      return false;
  return true;
}

CodeComparison code_compare(const Pairing *pairing, const Code *old, const Code *new) {
  Comparer comparer = {.pairing = pairing};
  size_t at;
  CodeComparison result = {
      .differs = find_difference(&comparer, old, new, &at),
      .lines_moved = !same_lines(old, new),
      .local_names_differ = old->local_names != new->local_names,
  };
  result.renumbered = comparer.renumbered;
  size_t count = new->instructions.count;
  if (result.differs && count)
    result.line = new->instructions.items[at < count ? at : count - 1].line;
  return result;
}
