#include "select/explain/naming.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/spelling.h"
#include "base/table.h"
#include "base/text.h"

enum { NAMES_SHOWN = 5, LETTERS_PER_SLIP = 4, MOST_SLIPS = 3, LONGEST_TYPED = 500 };

static const char SEPARATORS[] = ".$#";

typedef struct Guess {
  const char *name;
  size_t slips;
} Guess;

bool naming_ends_with(const char *name, const char *end) {
  size_t start = strlen(name) - strlen(end);
  return text_ends_with(name, end) &&
         (start == 0 || *end == '#' || strchr(SEPARATORS, name[start - 1]) != NULL);
}

// In lower case, and with one separator.
static char *plainly(const char *name, Arena *arena) {
  char *plain = text_copy(arena, name);
  for (char *next = plain; *next; next++)
    *next = (char)(strchr(SEPARATORS, *next) ? '.' : tolower((unsigned char)*next));
  return plain;
}

// The fewest slips to an end of the name. To be a part of it is one more than any that count.
static size_t count_slips(const char *typed, const char *name, size_t limit, Arena *arena) {
  size_t fewest = strstr(name, typed) ? limit + 1 : SIZE_MAX, length = strlen(typed);
  for (const char *end = name; *end; end++) {
    size_t other = strlen(end);
    if ((end > name && end[-1] != '.') || other > length + limit || other + limit < length)
      continue;
    size_t slips = spelling_distance(typed, end, arena);
    fewest = slips <= limit && slips < fewest ? slips : fewest;
  }
  return fewest;
}

static int compare_guesses(const void *left, const void *right) {
  const Guess *a = left, *b = right;
  return a->slips == b->slips ? strcmp(a->name, b->name) : a->slips < b->slips ? -1 : 1;
}

static TextList find_near(const Table *names, const char *typed, Arena *arena) {
  size_t limit = 1 + strlen(typed) / LETTERS_PER_SLIP / 2;
  limit = limit < MOST_SLIPS ? limit : MOST_SLIPS;
  LIST(Guess) guesses = {0};
  for (size_t i = 0; i < names->entries.count && strlen(typed) <= LONGEST_TYPED; i++) {
    Arena *scratch = arena_new();
    const char *name = table_key(names, i);
    size_t slips = count_slips(plainly(typed, scratch), plainly(name, scratch), limit, scratch);
    arena_free(scratch);
    if (slips != SIZE_MAX)
      LIST_PUSH(arena, &guesses, (Guess){name, slips});
  }
  if (guesses.count)
    qsort(guesses.items, guesses.count, sizeof(Guess), compare_guesses);
  TextList near = {0};
  LIST_EACH (guess, guesses)
    LIST_PUSH(arena, &near, guess->name);
  return near;
}

static const char *list_some(TextList names, Arena *arena) {
  Buffer list = {.arena = arena};
  for (size_t i = 0; i < names.count && i < NAMES_SHOWN; i++)
    buffer_format(&list, "%s%s", i ? ", " : "", names.items[i]);
  buffer_format(&list, "%s", names.count > NAMES_SHOWN ? ", ..." : "");
  return buffer_text(&list);
}

bool naming_choose(TextList names, const char *typed, const char *noun, Arena *arena,
                   const char **out, Error *err) {
  Table distinct = {0};
  TextList ending = {0};
  LIST_EACH (name, names)
    if (table_add(arena, &distinct, *name) && naming_ends_with(*name, typed))
      LIST_PUSH(arena, &ending, *name);
  if (table_has(&distinct, typed) || ending.count == 1) {
    *out = ending.count == 1 ? ending.items[0] : typed;
    return true;
  }
  if (ending.count)
    return error_set(err, ERROR_BAD_INPUT, "'%s' is ambiguous: it could be %s", typed,
                     list_some(ending, arena));
  TextList near = find_near(&distinct, typed, arena);
  if (!near.count)
    return error_set(err, ERROR_BAD_INPUT, "no %s's name ends in '%s'", noun, typed);
  return error_set(err, ERROR_BAD_INPUT, "no %s's name ends in '%s'; did you mean %s?", noun, typed,
                   list_some(near, arena));
}
