// A change in the terms of the protocol.
#include "base/message.h"
#include "base/text.h"
#include "select/compare/compare.h"

static char *copy_or_empty(Arena *arena, const char *text) {
  return text_copy(arena, text ? text : "");
}

Winnow__Change *compare_describe(const Change *change, Arena *arena) {
  Winnow__Change *described = MESSAGE_NEW(arena, change);
  described->kind = text_copy(arena, change_kind_name(change->kind));
  described->verdict = text_copy(arena, verdict_name(change->verdict));
  described->cause = copy_or_empty(arena, change->cause);
  described->subject = copy_or_empty(arena, change->subject);
  described->detail = copy_or_empty(arena, change->detail);
  described->file = copy_or_empty(arena, change->file);
  described->line = change->line;
  return described;
}
