#include "select/rules/cause.h"

#include "base/file.h"
#include "base/text.h"

const Cause *cause_new(Arena *arena, Winnow__Decision__Cause kind, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  Cause cause = {kind, text_vformat(arena, format, arguments), NULL};
  va_end(arguments);
  return arena_copy(arena, &cause, sizeof cause);
}

static const char *what_happened(const Change *change, Arena *arena) {
  switch (change->kind) {
  case CHANGE_AM:
  case CHANGE_AF:
  case CHANGE_AC:
    return "was added";
  case CHANGE_DM:
  case CHANGE_DF:
  case CHANGE_DC:
    return *change->detail ? change->detail : "was deleted";
  case CHANGE_LCM:
  case CHANGE_LCF:
    return change->detail;
  case CHANGE_CD:
    return text_format(arena, "changed its %s", change->detail);
  default:
    return "changed";
  }
}

const Cause *cause_of_change(Arena *arena, const Change *change, const char *how) {
  Buffer reason = {.arena = arena};
  buffer_format(&reason, "%s %s", change->subject, what_happened(change, arena));
  if (change->verdict == VERDICT_DIVERGING)
    buffer_format(&reason, ": %s", change->cause);
  else if (change->line)
    buffer_format(&reason, " (%s:%u)", path_name(change->file), change->line);
  if (how)
    buffer_format(&reason, ", and %s", how);
  return arena_copy(arena, &(Cause){CAUSE(CHANGE), buffer_text(&reason), change}, sizeof(Cause));
}
