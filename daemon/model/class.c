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
