#include "change/cases.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "change/pairing.h"
#include "classfile/classfile.h"
#include "classfile/libraries.h"
#include "model/names.h"
#include "support/edit.h"
#include "support/javac.h"

static char *sorted_text(TextList *lines, Arena *arena) {
  text_list_sort(lines);
  Buffer out = {.arena = arena};
  LIST_EACH (line, *lines)
    buffer_format(&out, "%s\n", *line);
  return buffer_text(&out);
}

static char *sort_lines(const char *text, Arena *arena) {
  TextList lines = {0};
  for (char *rest = text_copy(arena, text); rest && *rest;)
    LIST_PUSH(arena, &lines, strsep(&rest, "\n"));
  return sorted_text(&lines, arena);
}

void assert_same_lines(const char *actual, const char *expected, Arena *arena) {
  actual = sort_lines(actual, arena);
  expected = sort_lines(expected, arena);
  if (!text_equal(actual, expected))
    fail_msg("expected:\n%sbut found:\n%s", expected, actual);
}

static char *change_as_text(const Change *change, Arena *arena) {
  Buffer out = {.arena = arena};
  buffer_format(&out, "%s %s", change_kind_name(change->kind), change->subject);
  if (*change->detail)
    buffer_format(&out, ": %s", change->detail);
  if (change->kind == CHANGE_LCM || change->kind == CHANGE_LCF)
    buffer_format(&out, " from %s",
                  change->old_member ? name_dotted(arena, change->old_member->owner->name) : "?");
  if (change->lines_moved)
    buffer_format(&out, " [lines]");
  if (change->verdict != VERDICT_UNPROVED)
    buffer_format(&out, " (%s: %s)", verdict_name(change->verdict), change->cause);
  return buffer_text(&out);
}

char *changes_as_text(const ChangeSet *set, Arena *arena) {
  TextList lines = {0};
  LIST_EACH (change, set->changes)
    LIST_PUSH(arena, &lines, change_as_text(*change, arena));
  return sorted_text(&lines, arena);
}

char *dependences_as_text(const ChangeSet *set, Arena *arena) {
  TextList lines = {0};
  LIST_EACH (change, set->changes)
    LIST_EACH (needed, (*change)->dependences)
      LIST_PUSH(arena, &lines,
                text_format(arena, "%s %s needs %s %s", change_kind_name((*change)->kind),
                            (*change)->subject, change_kind_name((*needed)->kind),
                            (*needed)->subject));
  return sorted_text(&lines, arena);
}

typedef struct Loader {
  Table classes; // Of the project and of the case's library.
  Program *jdk;
} Loader;

static bool read_class(Program *program, const ProgramEntry *entry, const Class **out, Error *err) {
  (void)err;
  *out = table_get(&((Loader *)program->reader)->classes, entry->name);
  return true;
}

static const Class *find_in_libraries(void *libraries, const char *name) {
  Loader *loader = libraries;
  const Class *class = table_get(&loader->classes, name);
  return class ? class : program_find(loader->jdk, name);
}

Program *cases_load(const char *classes, const char *package, Arena *arena) {
  Loader *loader = ARENA_NEW(arena, Loader);
  loader->jdk = program_new(arena, ORIGIN_CLASS_FILE);
  libraries_attach(loader->jdk, libraries_default_java_home(arena), (TextList){0});
  Program *program = program_new(arena, ORIGIN_CLASS_FILE);
  program->read = read_class;
  program->find_in_libraries = find_in_libraries;
  program->reader = program->libraries = loader;

  const char *folder = path_join(arena, classes, package);
  TextList files = {0};
  Error err;
  assert_true(folder_find(folder, ".class", arena, &files, &err));
  LIST_EACH (file, files) {
    Bytes bytes;
    const Class *class;
    assert_true(file_read(path_join(arena, folder, *file), arena, &bytes, &err));
    assert_true(classfile_read(bytes, arena, &class, &err));
    if (text_starts_with(path_name(*file), "Missing"))
      continue;
    table_put(arena, &loader->classes, class->name, class);
    if (!text_starts_with(path_name(*file), "Lib"))
      program_add_class(program, class, digest_of(bytes))->class = NULL;
  }
  return program;
}

static struct {
  Scratch *scratch;
  Cases cases;
  const char *classes[SIDE_COUNT];
} group;

static const char *package_of(const Case *item) {
  return text_format(group.scratch->arena, "case%td", item - group.cases.items);
}

static int compile_cases(void **state) {
  static const char *const folders[SIDE_COUNT][2] = {{"old", "old-classes"},
                                                     {"new", "new-classes"}};
  (void)state;
  void *scratch;
  if (scratch_set_up(&scratch) != 0)
    return -1;
  group.scratch = scratch;
  for (Side side = SIDE_OLD; side < SIDE_COUNT; side++) {
    for (size_t i = 0; i < group.cases.count; i++)
      edit_write(scratch, group.cases.items[i].source, side, folders[side][0],
                 package_of(&group.cases.items[i]));
    group.classes[side] =
        scratch_javac(scratch, folders[side][0], folders[side][1], group.cases.flags[side]);
  }
  return 0;
}

static int remove_cases(void **state) {
  (void)state;
  void *scratch = group.scratch;
  return scratch_tear_down(&scratch);
}

static void assert_members_pair_back(const Pairing *pairing, Side side, const MemberList *members) {
  LIST_EACH (member, *members) {
    const Member *partner = pairing_member(pairing, side, member);
    if (partner)
      assert_ptr_equal(pairing_member(pairing, side_opposite(side), partner), member);
  }
}

static void assert_one_to_one(const Pairing *pairing, Side side) {
  Program *program = pairing_program(pairing, side);
  for (size_t i = 0; i < program->entries.entries.count; i++) {
    const Class *class = program_class(program, table_key(&program->entries, i));
    const Class *partner = pairing_class(pairing, side, class);
    if (partner)
      assert_ptr_equal(pairing_class(pairing, side_opposite(side), partner), class);
    assert_members_pair_back(pairing, side, &class->fields);
    assert_members_pair_back(pairing, side, &class->methods);
  }
}

static void run_case(void **state) {
  const Case *item = *state;
  Arena *arena = group.scratch->arena;
  const char *package = package_of(item);
  ChangeSet *set;
  Error err;
  assert_true(changes_find(cases_load(group.classes[SIDE_OLD], package, arena),
                           cases_load(group.classes[SIDE_NEW], package, arena), arena, &set, &err));
  assert_true(changes_link(set, arena, &err));
  const char *text =
      group.cases.dependences ? dependences_as_text(set, arena) : changes_as_text(set, arena);
  assert_same_lines(text_replace(arena, text, text_format(arena, "%s.", package), ""),
                    item->expected, arena);
  assert_one_to_one(set->pairing, SIDE_OLD);
  assert_one_to_one(set->pairing, SIDE_NEW);
}

int cases_run(const char *title, Cases cases) {
  Arena *arena = arena_new();
  struct CMUnitTest *tests = ARENA_ARRAY(arena, struct CMUnitTest, cases.count);
  for (size_t i = 0; i < cases.count; i++)
    tests[i] = (struct CMUnitTest){.name = cases.items[i].name,
                                   .test_func = run_case,
                                   .initial_state = (void *)&cases.items[i]};
  group.cases = cases;
  int failed = _cmocka_run_group_tests(title, tests, cases.count, compile_cases, remove_cases);
  arena_free(arena);
  return failed;
}
