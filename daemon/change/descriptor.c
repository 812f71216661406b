#include "change/descriptor.h"

#include <string.h>

bool descriptor_next_class(const char **cursor, Bytes *name) {
  const char *mark = strchr(*cursor, 'L');
  if (!mark)
    return false;
  *name = (Bytes){(const uint8_t *)mark + 1, strcspn(mark + 1, ";")};
  *cursor = mark + 1 + name->size;
  return true;
}

bool descriptor_next_parameter(const char **cursor, Bytes *type) {
  const char *start = *cursor + (**cursor == '(');
  if (!*start || *start == ')')
    return false;
  const char *last = start + strspn(start, "[");
  if (*last == 'L')
    last = strchrnul(last, ';');
  *cursor = *last ? last + 1 : last;
  *type = (Bytes){(const uint8_t *)start, (size_t)(*cursor - start)};
  return true;
}

uint32_t descriptor_parameter_count(const char *descriptor) {
  uint32_t count = 0;
  for (Bytes type; descriptor_next_parameter(&descriptor, &type);)
    count++;
  return count;
}
