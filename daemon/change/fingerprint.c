// Describes a family: the fingerprints of its classes and methods, and who uses which.
#include "change/descriptor.h"
#include "change/family.h"
#include "change/numbered.h"
#include "change/references.h"

// How far content looks through references. Twins that differ only further down pair by place.
enum { REFINEMENT_ROUNDS = 8 };

typedef struct Hasher {
  Arena *arena;
  const Family *family;
  Node *method; // Whose code is being hashed; NULL for a declaration.
  uint64_t hash;
} Hasher;

static void add_number(Hasher *hasher, uint64_t number) {
  hasher->hash = hash_number(hasher->hash, number);
}

static void add_text(Hasher *hasher, const char *text) {
  hasher->hash = hash_text(hasher->hash, text);
}

static void add_part(Hasher *hasher, Node *part) {
  if (hasher->method)
    LIST_PUSH(hasher->arena, &hasher->method->parts, part);
}

static void note_user(Hasher *hasher, Node *used) {
  if (used->user || used == hasher->method)
    return;
  used->user = hasher->method;
  used->rank = (uint32_t)hasher->method->parts.count;
}

static void add_class(Hasher *hasher, Bytes name) {
  const TableEntry *entry = table_find(&hasher->family->classes, name);
  Node *node = entry ? entry->value : NULL;
  if (node && node->numbered) {
    add_text(hasher, node->class->simple_name);
    add_part(hasher, node);
  } else {
    hasher->hash = hash_bytes(hasher->hash, name);
  }
}

static void add_descriptor(Hasher *hasher, const char *descriptor) {
  const char *rest = descriptor;
  for (Bytes name; descriptor_next_class(&descriptor, &name); rest = descriptor) {
    Bytes between = {(const uint8_t *)rest, (size_t)((const char *)name.data - rest)};
    hasher->hash = hash_bytes(hasher->hash, between);
    add_class(hasher, name);
  }
  add_text(hasher, rest);
}

static void add_type(Hasher *hasher, const char *type) {
  if (type && *type == '[')
    add_descriptor(hasher, type);
  else if (type)
    add_class(hasher, bytes_of_text(type));
}

// Returns the numbered class or method that `constant` stands for, or NULL.
static Node *find_numbered(const Hasher *hasher, const Constant *constant) {
  Node *node = constant->owner ? table_get(&hasher->family->classes, constant->owner) : NULL;
  if (node && constant->kind != CONSTANT_CLASS) {
    const Member *method = class_method(node->class, constant->name, constant->descriptor);
    node = method ? node->parts.items[method - node->class->methods.items] : NULL;
  }
  return node && node->numbered ? node : NULL;
}

static void add_constant(const Constant *constant, void *context) {
  Hasher *hasher = context;
  add_number(hasher, constant->kind);
  add_number(hasher, (uint64_t)constant->number);
  add_text(hasher, constant->text);
  add_type(hasher, constant->owner);
  if (constant->descriptor)
    add_descriptor(hasher, constant->descriptor);
  Node *numbered = find_numbered(hasher, constant);
  if (!numbered) {
    add_text(hasher, constant->name);
  } else if (numbered->method) {
    note_user(hasher, numbered);
    add_part(hasher, numbered);
  } else if (numbered->owner == hasher->method->owner) {
    note_user(hasher, numbered);
  }
}

static void add_code(Hasher *hasher, const Code *code) {
  LIST_EACH (instruction, code->instructions) {
    add_number(hasher, (uint64_t)instruction->opcode << 32 | instruction->target);
    add_number(hasher, (uint32_t)instruction->operand);
    add_number(hasher, (uint32_t)instruction->increment);
    LIST_EACH (choice, instruction->cases)
      add_number(hasher, (uint64_t)choice->target << 32 | (uint32_t)choice->key);
  }
  LIST_EACH (handler, code->handlers) {
    add_number(hasher, (uint64_t)handler->start << 32 | handler->end);
    add_number(hasher, handler->target);
  }
  references_visit(code, add_constant, hasher);
}

static bool describe_method(const Family *family, Node *node, Arena *arena, Error *err) {
  const Member *method = node->method;
  Hasher hasher = {.arena = arena, .family = family};
  add_descriptor(&hasher, method->descriptor);
  node->type = hasher.hash;
  add_text(&hasher, node->numbered ? NULL : method->name);
  add_number(&hasher, method->declaration.flags);
  if (method->code) {
    const Code *code;
    if (!references_decode(method, arena, &code, err))
      return false;
    hasher.method = node;
    add_code(&hasher, code);
  }
  node->shape = hasher.hash;
  return true;
}

// Members are summed, so that their order does not count.
static void describe_class(const Family *family, Node *node) {
  const Class *class = node->class;
  Hasher hasher = {.family = family};
  add_type(&hasher, class->super);
  LIST_EACH (interface, class->interfaces)
    add_type(&hasher, *interface);
  node->type = hasher.hash;
  node->shape = hash_number(node->type, class->declaration.flags);
  LIST_EACH (field, class->fields) {
    hasher.hash = hash_text(field->body, field->name);
    add_descriptor(&hasher, field->descriptor);
    node->shape += hasher.hash;
  }
  LIST_EACH (method, node->parts)
    node->shape += (*method)->shape;
}

static uint64_t refined(const Node *node) {
  uint64_t hash = node->shape;
  LIST_EACH (part, node->parts)
    hash = node->method ? hash_number(hash, (*part)->content) : hash + (*part)->content;
  return hash;
}

static void refine(const NodeList *nodes, Arena *arena) {
  uint64_t *next = ARENA_ARRAY(arena, uint64_t, nodes->count);
  for (int round = 0; round <= REFINEMENT_ROUNDS; round++) {
    for (size_t i = 0; i < nodes->count; i++)
      next[i] = refined(nodes->items[i]);
    for (size_t i = 0; i < nodes->count; i++)
      nodes->items[i]->content = next[i];
  }
}

static void add_nodes(Family *family, const Class *class, Arena *arena) {
  Node *owner = ARENA_NEW(arena, Node);
  *owner = (Node){.class = class, .numbered = numbered_class(class)};
  table_put(arena, &family->classes, class->name, owner);
  LIST_PUSH(arena, &family->nodes, owner);
  LIST_EACH (method, class->methods) {
    Node *node = ARENA_NEW(arena, Node);
    *node = (Node){
        .class = class, .method = method, .numbered = numbered_method(method), .owner = owner};
    LIST_PUSH(arena, &owner->parts, node);
    LIST_PUSH(arena, &family->nodes, node);
  }
}

bool family_describe(Program *program, const TextList *names, Arena *arena, Family *out,
                     Error *err) {
  *out = (Family){0};
  LIST_EACH (name, *names) {
    const Class *class = program_class(program, *name);
    if (class)
      add_nodes(out, class, arena);
  }
  TABLE_EACH (entry, out->classes) {
    Node *node = entry->value;
    node->owner = node->class->outer ? table_get(&out->classes, node->class->outer) : NULL;
  }
  LIST_EACH (node, out->nodes)
    if ((*node)->method && !describe_method(out, *node, arena, err))
      return false;
  TABLE_EACH (entry, out->classes)
    describe_class(out, entry->value);
  refine(&out->nodes, arena);
  return program_check(program, err);
}
