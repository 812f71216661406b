// draft.h: a filter in the making. Private to the filter* files.
#pragma once

#include "select/ask/census.h"
#include "select/ask/unseen.h"

typedef struct Draft {
  Arena *arena;
  const Build *build; // NULL if no suite has run.
  LIST(Census) censuses;
  Unseen unseen;
  Winnow__Filter *filter;
  Buffer text;
  Table left_out; // By suite and test, to its decision.
} Draft;

typedef LIST(const Family *) FamilyList;

// What a tool that has one list for all modules may leave out: what is idle wherever it occurs.
typedef struct Common {
  FamilyList families;
  TextList tests; // Of other families.
} Common;

Common draft_find_common(const Draft *draft);

// Counts as left out the tests of these families, and these tests, in one suite or if NULL in all.
void draft_leave_out(Draft *draft, const Census *census, FamilyList families, TextList tests);
void draft_note(Draft *draft, const char *format, ...) __attribute__((format(printf, 2, 3)));

// A regular expression in ASCII that matches `name` alone, and has no character that a shell, an
// argument file or Surefire's parser would heed.
const char *draft_quote(const char *name, Arena *arena);

// Whether each start has a jar of one of `artifacts`, in a version that is new enough.
bool draft_all_have(const Draft *draft, const char *const *artifacts, size_t count,
                    bool (*is_new_enough)(const char *version));

void filter_for_surefire(Draft *draft);
void filter_for_gradle(Draft *draft);
void filter_for_console(Draft *draft);
