#include "prove/cases.h"

#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "classfile/classfile.h"
#include "classfile/libraries.h"
#include "support/edit.h"
#include "support/javac.h"

static struct {
  Scratch *scratch;
  Cases cases;
  const char *classes[SIDE_COUNT];
  Program *jdk;
} group;

static const char *package_of(const Case *item) {
  return text_format(group.scratch->arena, "case%td", item - group.cases.items);
}

static void write_case(const Case *item, Side side, const char *folder) {
  const char *frame = group.cases.frame ? group.cases.frame : "CASE";
  edit_write(group.scratch, text_replace(group.scratch->arena, frame, "CASE", item->source), side,
             folder, package_of(item));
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
    const char *flags = group.cases.flags[side];
    for (size_t i = 0; i < group.cases.count; i++)
      write_case(&group.cases.items[i], side, folders[side][0]);
    group.classes[side] =
        scratch_javac(scratch, folders[side][0], folders[side][1], flags ? flags : "");
  }
  Arena *arena = group.scratch->arena;
  group.jdk = program_new(arena, ORIGIN_CLASS_FILE);
  libraries_attach(group.jdk, libraries_default_java_home(arena), (TextList){0});
  return 0;
}

static int remove_cases(void **state) {
  (void)state;
  void *scratch = group.scratch;
  return scratch_tear_down(&scratch);
}

static const Class *find_in_libraries(void *library, const char *name) {
  const Class *class = table_get(library, name);
  return class ? class : program_find(group.jdk, name);
}

static void add_class(Program *program, const char *path) {
  Bytes bytes;
  const Class *class;
  Error err;
  assert_true(file_read(path, program->arena, &bytes, &err));
  assert_true(classfile_read(bytes, program->arena, &class, &err));
  if (text_starts_with(path_name(path), "Lib"))
    table_put(program->arena, program->libraries, class->name, class);
  else if (!text_starts_with(path_name(path), "Missing"))
    program_add_class(program, class, digest_of(bytes));
}

static Program *load(const Subject *subject, Side side, const char *held_back) {
  Arena *arena = subject->arena;
  Program *program = program_new(arena, ORIGIN_CLASS_FILE);
  program->find_in_libraries = find_in_libraries;
  program->libraries = ARENA_NEW(arena, Table);
  TextList files = {0};
  Error err;
  assert_true(folder_find(path_join(arena, subject->classes[side], subject->package), ".class",
                          arena, &files, &err));
  LIST_EACH (file, files) {
    bool held = held_back && text_equal(*file, text_format(arena, "%s.class", held_back));
    const char *path = text_format(arena, "%s/%s/%s", subject->classes[held ? SIDE_OLD : side],
                                   subject->package, *file);
    if (file_exists(path))
      add_class(program, path);
  }
  return program;
}

ChangeSet *cases_compare(const Subject *subject, const char *held_back) {
  ChangeSet *set;
  Error err;
  assert_true(changes_find(load(subject, SIDE_OLD, NULL), load(subject, SIDE_NEW, held_back),
                           subject->arena, &set, &err));
  return set;
}

const Pairing *cases_pair(const Subject *subject, const char *held_back) {
  return cases_compare(subject, held_back)->pairing;
}

const Class *cases_class(const Subject *subject, Program *program, const char *name) {
  const char *simple = text_slice(subject->arena, name, strcspn(name, "."));
  return program_find(program, path_join(subject->arena, subject->package, simple));
}

static const Member *named(const MemberList *members, const char *name) {
  LIST_EACH (member, *members)
    if (text_equal(member->name, name))
      return member;
  return NULL;
}

const Member *cases_member(const Subject *subject, Program *program, const char *name) {
  const Class *class = cases_class(subject, program, name);
  const char *dot = strchr(name, '.');
  if (!class || !dot)
    return NULL;
  const Member *field = named(&class->fields, dot + 1);
  return field ? field : named(&class->methods, dot + 1);
}

const Winnow__Proof *cases_prove(const Subject *subject, const Pairing *pairing,
                                 ProverOptions options) {
  const char *name = subject->item->input ? subject->item->input : "A.f";
  const Member *old = cases_member(subject, pairing_program(pairing, SIDE_OLD), name);
  const Member *new = cases_member(subject, pairing_program(pairing, SIDE_NEW), name);
  assert_non_null(old);
  assert_non_null(new);
  const Mapping *mapping = mapping_new(pairing, NULL, 0, subject->arena);
  return prove(prover_new(mapping, options, subject->arena), old, new);
}

static const char *describe_divergence(const Winnow__Divergence *divergence, Arena *arena) {
  Buffer out = {.arena = arena};
  for (size_t i = 0; i < divergence->n_places; i++)
    buffer_format(&out, "%s%u", i ? ">" : "", divergence->places[i]->line);
  if (divergence->receiver && *divergence->receiver)
    buffer_format(&out, "/%s", path_name(divergence->receiver));
  return buffer_text(&out);
}

const char *cases_verdict(const Subject *subject, const Winnow__Proof *proof) {
  if (proof->verdict == PROOF(UNPROVED))
    return UNPROVED;
  TextList places = {0};
  for (size_t i = 0; i < proof->n_divergences; i++) {
    const char *place = describe_divergence(proof->divergences[i], subject->arena);
    if (!text_list_has(&places, place))
      LIST_PUSH(subject->arena, &places, place);
  }
  text_list_sort(&places);
  Buffer out = {.arena = subject->arena};
  buffer_format(&out, "%s", proof->verdict == PROOF(PRESERVING) ? PROVED : "diverging");
  LIST_EACH (place, places)
    buffer_format(&out, " %s", *place);
  return buffer_text(&out);
}

void cases_check_verdict(const Subject *subject) {
  const Winnow__Proof *proof = cases_prove(subject, cases_pair(subject, NULL), (ProverOptions){0});
  const char *verdict = cases_verdict(subject, proof);
  if (!text_equal(verdict, subject->item->expected))
    fail_msg("%s: expected %s but found %s (%s)", subject->item->name, subject->item->expected,
             verdict, proof->n_divergences ? proof->divergences[0]->text : proof->cause);
}

static void run_case(void **state) {
  Subject subject = {.item = *state,
                     .scratch = group.scratch,
                     .arena = group.scratch->arena,
                     .package = package_of(*state),
                     .classes = {group.classes[SIDE_OLD], group.classes[SIDE_NEW]}};
  (group.cases.check ? group.cases.check : cases_check_verdict)(&subject);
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
