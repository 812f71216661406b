#include "base/size.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/text.h"

static const char UNITS[] = "KMGT";

bool size_parse(const char *text, uint64_t *out) {
  char *rest;
  double bytes = strtod(text, &rest);
  if (!isdigit((unsigned char)*text) || rest != text + strspn(text, "0123456789."))
    return false;
  rest += *rest == ' ';
  const char *unit = *rest ? strchr(UNITS, toupper((unsigned char)*rest)) : NULL;
  if (unit) {
    bytes *= (double)(UINT64_C(1) << 10 * (unit - UNITS + 1));
    rest += strcasecmp(rest + 1, "iB") == 0 ? 2 : 1;
  }
  if ((*rest && strcasecmp(rest, "B") != 0) || bytes < 1 || bytes >= (double)INT64_MAX)
    return false;
  *out = (uint64_t)bytes;
  return true;
}

const char *size_show(Arena *arena, uint64_t bytes) {
  if (bytes < 1024)
    return text_format(arena, "%u B", (unsigned)bytes);
  const char *unit = UNITS;
  double amount = (double)bytes / 1024;
  for (; amount >= 1024 && unit[1]; unit++)
    amount /= 1024;
  return text_format(arena, "%.1f %ciB", amount, *unit);
}
