#include "model/class.h"

#include "base/text.h"

static const Member *find(const MemberList *members, const char *name, const char *descriptor) {
  LIST_EACH (member, *members)
    if (text_equal(member->name, name) && text_equal(member->descriptor, descriptor))
      return member;
  return NULL;
}

const Member *class_method(const Class *class, const char *name, const char *descriptor) {
  return find(&class->methods, name, descriptor);
}

const Member *class_field(const Class *class, const char *name, const char *descriptor) {
  return find(&class->fields, name, descriptor);
}

bool member_is_method(const Member *member) {
  return member->descriptor[0] == '(';
}

bool member_is_constructor(const Member *member) {
  return text_equal(member->name, "<init>");
}

bool member_is_class_initialiser(const Member *member) {
  return text_equal(member->name, "<clinit>");
}

bool member_has(const Member *member, uint32_t flags) {
  return (member->declaration.flags & flags) != 0;
}

bool member_is_virtual(const Member *method) {
  return method && !member_has(method, ACC_PRIVATE | ACC_STATIC) && *method->name != '<';
}

bool class_initialises_with_subtypes(const Class *class) {
  if (!class_method(class, "<clinit>", "()V"))
    return false;
  LIST_EACH (method, class->methods)
    if (!member_has(method, ACC_ABSTRACT | ACC_STATIC))
      return true;
  return !(class->declaration.flags & ACC_INTERFACE);
}

static uint64_t hash_texts(uint64_t hash, const TextList *texts) {
  LIST_EACH (text, *texts)
    hash = hash_text(hash, *text);
  return hash_number(hash, texts->count);
}

static uint64_t hash_declaration(uint64_t hash, const Declaration *declaration) {
  hash = hash_bytes(hash_number(hash, declaration->flags),
                    (Bytes){(const uint8_t *)declaration->hashes, sizeof declaration->hashes});
  return hash_texts(hash, &declaration->annotations);
}

static uint64_t hash_members(uint64_t hash, const MemberList *members) {
  LIST_EACH (member, *members) {
    hash = hash_text(hash_text(hash, member->name), member->descriptor);
    hash = hash_declaration(hash_number(hash, member->body), &member->declaration);
  }
  return hash_number(hash, members->count);
}

uint64_t class_hash_outline(const Class *class) {
  const char *texts[] = {
      class->name,        class->super,     class->outer,      class->enclosing_method,
      class->simple_name, class->nest_host, class->source_file};
  const TextList *lists[] = {&class->interfaces, &class->nest_members, &class->member_classes,
                             &class->permitted_subclasses};
  uint64_t hash =
      hash_declaration(hash_number(class->version, class->nested_flags), &class->declaration);
  for (size_t i = 0; i < COUNT_OF(texts); i++)
    hash = hash_text(hash, texts[i]);
  for (size_t i = 0; i < COUNT_OF(lists); i++)
    hash = hash_texts(hash, lists[i]);
  return hash_members(hash_members(hash, &class->fields), &class->methods);
}
