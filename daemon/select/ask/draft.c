#include "select/ask/draft.h"

#include <ctype.h>
#include <string.h>

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "select/build/version.h"

static bool is_unseen_too(const Draft *draft, const Family *family) {
  return draft->unseen.may_run_any ||
         table_has(&draft->unseen.simple_names, path_name(family->name));
}

static bool has_namesake(const Draft *draft, const Census *census, const Family *family) {
  LIST_EACH (other, draft->censuses)
    if (other != census && !other->is_idle && table_has(&other->families, family->name))
      return true;
  return is_unseen_too(draft, family);
}

// One that is left out whole or not at all cannot be, if another suite needs one of its names.
static bool is_held(const Draft *draft, const Census *census) {
  if (census->is_whole)
    TABLE_EACH (entry, census->families)
      if (has_namesake(draft, census, entry->value))
        return true;
  return false;
}

// Of the family, or with `test` of that test alone.
static bool is_idle_everywhere(const Draft *draft, const bool *held, const Family *family,
                               const char *test) {
  for (size_t i = 0; i < draft->censuses.count; i++) {
    const Family *other = table_get(&draft->censuses.items[i].families, family->name);
    if (other &&
        (held[i] || !(other->is_idle || (test && text_list_has(&other->idle_tests, test)))))
      return false;
  }
  return !is_unseen_too(draft, family);
}

Common draft_find_common(const Draft *draft) {
  Arena *arena = draft->arena;
  bool *held = ARENA_ARRAY(arena, bool, draft->censuses.count);
  for (size_t i = 0; i < draft->censuses.count; i++)
    held[i] = is_held(draft, &draft->censuses.items[i]);
  Common common = {0};
  Table listed = {0};
  LIST_EACH (census, draft->censuses)
    TABLE_EACH (entry, census->families) {
      const Family *family = entry->value;
      if (is_idle_everywhere(draft, held, family, NULL)) {
        LIST_PUSH(arena, &common.families, family);
        continue;
      }
      LIST_EACH (test, family->idle_tests)
        if (is_idle_everywhere(draft, held, family, *test) && table_add(arena, &listed, *test))
          LIST_PUSH(arena, &common.tests, *test);
    }
  return common;
}

void draft_leave_out(Draft *draft, const Census *census, FamilyList families, TextList tests) {
  Arena *arena = draft->arena;
  Table names = {0};
  LIST_EACH (family, families)
    table_add(arena, &names, (*family)->name);
  LIST_EACH (test, tests)
    table_add(arena, &names, *test);
  LIST_EACH (each, draft->censuses)
    for (size_t i = 0; (!census || each == census) && i < each->ruling->decisions.count; i++) {
      const Winnow__Decision *decision = each->ruling->decisions.items[i];
      if (table_has(&names, decision->test) ||
          table_has(&names, census_family_of(decision->test, arena)))
        table_put(arena, &draft->left_out,
                  text_format(arena, "%s\n%s", decision->suite, decision->test), decision);
    }
}

void draft_note(Draft *draft, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  MESSAGE_PUSH(draft->arena, draft->filter, notes, text_vformat(draft->arena, format, arguments));
  va_end(arguments);
}

// Advances past one character. Bytes that are not UTF-8 give one that no name has.
static uint32_t next_character(const unsigned char **text) {
  uint32_t character = *(*text)++;
  int more = character >= 0xF0 ? 3 : character >= 0xE0 ? 2 : character >= 0xC0;
  if (more)
    character &= 0x3FU >> more;
  for (; more && (**text & 0xC0) == 0x80; more--)
    character = character << 6 | (*(*text)++ & 0x3FU);
  return more || character > 0x10FFFF ? 0xFFFF : character;
}

const char *draft_quote(const char *name, Arena *arena) {
  Buffer quoted = {.arena = arena};
  for (const unsigned char *next = (const unsigned char *)name; *next;) {
    uint32_t character = next_character(&next);
    if (character < 0x80 && (isalnum((int)character) || strchr("_/", (int)character)))
      buffer_format(&quoted, "%c", (char)character);
    else if (character == '.' || character == '$')
      buffer_format(&quoted, "\\%c", (char)character);
    else
      buffer_format(&quoted, "\\x{%x}", character);
  }
  return buffer_text(&quoted);
}

bool draft_all_have(const Draft *draft, const char *const *artifacts, size_t count,
                    bool (*is_new_enough)(const char *version)) {
  LIST_EACH (census, draft->censuses)
    LIST_EACH (start, census->ruling->starts) {
      const Winnow__Jvm *jvm = (*start)->launch->jvm;
      const char *version = NULL;
      for (size_t i = 0; !version && i < count; i++)
        version = version_of_jar(jvm->class_path, jvm->n_class_path, artifacts[i], draft->arena);
      if (!version || !is_new_enough(version))
        return false;
    }
  return true;
}
