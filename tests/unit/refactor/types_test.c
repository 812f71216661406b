// The types that the rules name, that the cases expect and that the manual lists are the same.
#include <regex.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "case_file.h"
#include "support/scratch.h"

#define TYPE_PATTERN "([A-Z][a-z]+( [A-Z][a-z]+)+)"

static const char *read_text(const char *path, Arena *arena) {
  Bytes content;
  Error err;
  if (!file_read(path, arena, &content, &err))
    fail_msg("%s", err.message);
  return (const char *)content.data;
}

static void add_matches(const char *text, const char *pattern, Table *out, Arena *arena) {
  regex_t regex;
  regmatch_t groups[2];
  assert_int_equal(regcomp(&regex, pattern, REG_EXTENDED), 0);
  for (; regexec(&regex, text, COUNT_OF(groups), groups, 0) == 0; text += groups[0].rm_eo)
    table_add(arena, out,
              text_slice(arena, text + groups[1].rm_so, groups[1].rm_eo - groups[1].rm_so));
  regfree(&regex);
}

static Table types_in_rules(Arena *arena) {
  const char *folder = PROJECT_FOLDER "/daemon/refactor/rules";
  TextList names = {0};
  Table types = {0};
  Error err;
  assert_true(folder_find(folder, ".c", arena, &names, &err));
  LIST_EACH (name, names)
    add_matches(read_text(path_join(arena, folder, *name), arena), "\"" TYPE_PATTERN "\"", &types,
                arena);
  return types;
}

static Table types_in_cases(Arena *arena) {
  CaseList cases = {0};
  Table types = {0};
  Error err;
  assert_true(cases_read(CASES_FOLDER, arena, &cases, &err));
  LIST_EACH (test, cases)
    LIST_EACH (type, (*test)->types)
      table_add(arena, &types, *type);
  return types;
}

static Table types_in_manual(Arena *arena) {
  Table types = {0};
  add_matches(read_text(PROJECT_FOLDER "/docs/refactoring-types.md", arena), "`" TYPE_PATTERN "`",
              &types, arena);
  return types;
}

static void assert_within(Table part, Table whole, Arena *arena) {
  Buffer missing = {.arena = arena};
  assert_true(part.entries.count >= 60);
  TABLE_EACH (entry, part)
    if (!table_find(&whole, entry->key))
      buffer_format(&missing, "%s; ", (const char *)entry->key.data);
  assert_string_equal(buffer_text(&missing), "");
}

static void every_type_has_a_case(void **state) {
  Arena *arena = ((Scratch *)*state)->arena;
  // A rule may put a type together from a verb, as "Pull Up", and the kind of a member.
  Table types = types_in_cases(arena), known = {0};
  TABLE_EACH (entry, types) {
    const char *type = (const char *)entry->key.data, *last_space = strrchr(type, ' ');
    table_add(arena, &known, type);
    if (last_space && (text_equal(last_space, " Method") || text_equal(last_space, " Attribute")))
      table_add(arena, &known, text_slice(arena, type, (size_t)(last_space - type)));
  }
  assert_within(types_in_rules(arena), known, arena);
}

static void the_manual_lists_every_type_and_no_other(void **state) {
  Arena *arena = ((Scratch *)*state)->arena;
  Table listed = types_in_manual(arena), expected = types_in_cases(arena);
  assert_within(expected, listed, arena);
  assert_within(listed, expected, arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {SCRATCH_TEST(every_type_has_a_case),
                                     SCRATCH_TEST(the_manual_lists_every_type_and_no_other)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
