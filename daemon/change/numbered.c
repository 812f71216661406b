#include "change/numbered.h"

#include <ctype.h>
#include <string.h>

#include "base/file.h"

bool numbered_name(const char *class_name) {
  for (const char *at = strchr(path_name(class_name), '$'); at; at = strchr(at + 1, '$'))
    if (isdigit((unsigned char)at[1]))
      return true;
  return false;
}

bool numbered_class(const Class *class) {
  bool synthetic = (class->declaration.flags | class->nested_flags) & ACC_SYNTHETIC;
  return class->origin == ORIGIN_CLASS_FILE && numbered_name(class->name) &&
         (class->outer || synthetic);
}

bool numbered_method(const Member *member) {
  if (!member->code)
    return false;
  if (member_is_constructor(member))
    return member_has(member, ACC_SYNTHETIC);
  const char *name = member->name;
  if (!strchr(name, '$') || !isdigit((unsigned char)name[strlen(name) - 1]))
    return false;
  if (member_has(member, ACC_SYNTHETIC))
    return member_has(member, ACC_PRIVATE | ACC_STATIC);
  // Kotlin does not mark `f$lambda$0` and `f$lambda-0` as synthetic.
  return member_has(member, ACC_PRIVATE) && strstr(name, "$lambda");
}

Bytes numbered_family(const char *class_name) {
  const char *end = strchrnul(path_name(class_name), '$');
  return (Bytes){(const uint8_t *)class_name, (size_t)(end - class_name)};
}
