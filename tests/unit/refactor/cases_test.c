// Runs the cases in cases/. An argument picks some by name: `refactor_cases_test 'modifiers*'`.
#include <iconv.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "case_file.h"
#include "refactor/refactor.h"
#include "source/syntax.h"
#include "support/scratch.h"

static const char *const SIDE_WORDS[SIDE_COUNT] = {"old", "new"};

// A way in which an editor may have saved the text.
typedef struct Saving {
  const char *name;
  const char *(*save)(const char *text, Arena *arena);
  bool moves_columns;
} Saving;

static const char *with_bom(const char *text, Arena *arena) {
  return text_format(arena, "\xef\xbb\xbf%s", text);
}

static const char *with_crlf(const char *text, Arena *arena) {
  return text_replace(arena, text, "\n", "\r\n");
}

static const char *with_tabs(const char *text, Arena *arena) {
  return text_replace(arena, text, "  ", "\t");
}

static const char *in_latin1(const char *text, Arena *arena) {
  char *in = text_format(arena, "%s// Café\n", text);
  size_t in_left = strlen(in), out_left = in_left;
  char *saved = arena_alloc(arena, out_left + 1, 1), *out = saved;
  iconv_t converter = iconv_open("ISO-8859-1", "UTF-8");
  assert_int_equal(iconv(converter, &in, &in_left, &out, &out_left), 0);
  iconv_close(converter);
  return saved;
}

static const Saving SAVINGS[] = {{"a BOM", with_bom, false},
                                 {"CRLF", with_crlf, false},
                                 {"tabs", with_tabs, true},
                                 {"Latin-1", in_latin1, false}};

static void load(const Case *test, const Saving *saving, SourceFileList files[SIDE_COUNT],
                 Arena *arena) {
  Table seen = {0};
  for (Side side = 0; side < SIDE_COUNT; side++) {
    files[side] = (SourceFileList){0};
    LIST_EACH (file, test->files[side]) {
      const char *text = buffer_text(&(*file)->text);
      Bytes raw = bytes_of_text(saving ? saving->save(text, arena) : text);
      LIST_PUSH(arena, &files[side], source_file_new((*file)->path, raw, &seen, arena));
    }
  }
}

// A slip in a near miss would make it pass. A file called Broken.java is meant not to parse.
static void check_syntax(SourceFileList files, Arena *arena) {
  const Node *root;
  Error err;
  LIST_EACH (file, files)
    if (!text_ends_with((*file)->path, "Broken.java") &&
        !syntax_parse((*file)->path, &(*file)->text, arena, &root, &err))
      fail_msg("%s", err.message);
}

static const char *element_text(const ElementName *element, Arena *arena) {
  if (!element->name)
    return element->class_name;
  return text_format(arena, "%s.%s%s%s", element->class_name, element->name,
                     *element->descriptor == '(' ? "" : ":", element->descriptor);
}

static const char *sorted_lines(TextList lines, Arena *arena) {
  Buffer out = {.arena = arena};
  text_list_sort(&lines);
  LIST_EACH (line, lines)
    buffer_format(&out, "%s\n", *line);
  return buffer_text(&out);
}

static const char *successors_text(SuccessorList successors, Arena *arena) {
  TextList lines = {0};
  LIST_EACH (successor, successors)
    LIST_PUSH(arena, &lines,
              text_format(arena, "%s -> %s", element_text(&successor->sides[SIDE_OLD], arena),
                          element_text(&successor->sides[SIDE_NEW], arena)));
  return sorted_lines(lines, arena);
}

static void print_location(const Location *at, Side side, bool with_columns, Buffer *out) {
  buffer_format(out, "at: %s %s:%u-%u %s\n    %s %s", SIDE_WORDS[side], at->file, at->start_line,
                at->end_line, at->description, at->element_type, at->element ? at->element : "");
  if (with_columns)
    buffer_format(out, ", columns %u-%u", at->start_column, at->end_column);
  buffer_format(out, "\n");
}

// All that was detected, in the words of a case.
static const char *answer_text(const Detection *detection, bool with_columns, Arena *arena) {
  Buffer out = {.arena = arena};
  buffer_format(&out, "\n%s", successors_text(detection->successors, arena));
  LIST_EACH (refactoring, detection->refactorings) {
    buffer_format(&out, "says: %s\n", refactoring->description);
    for (Side side = 0; side < SIDE_COUNT; side++) {
      LIST_EACH (element, refactoring->elements[side])
        buffer_format(&out, "%s: %s\n", SIDE_WORDS[side], element_text(element, arena));
      LIST_EACH (location, refactoring->locations[side])
        print_location(location, side, with_columns, &out);
    }
  }
  return buffer_text(&out);
}

// cmocka cuts a long message short, so the answer is printed apart from it.
static void require(bool holds, const char *wanted, const char *answer) {
  if (holds)
    return;
  fprintf(stderr, "The answer:%s", answer);
  fail_msg("wanted:\n%s", wanted);
}

static void check_answer(const Case *test, const Detection *detection, Arena *arena) {
  const char *answer = answer_text(detection, true, arena);
  TextList types = {0};
  LIST_EACH (refactoring, detection->refactorings) {
    if (!text_list_has(&test->optional_types, refactoring->type))
      LIST_PUSH(arena, &types, refactoring->type);
    require(text_starts_with(refactoring->description, refactoring->type),
            "a description that starts with its type", answer);
    for (Side side = 0; side < SIDE_COUNT; side++)
      require(refactoring->locations[side].count, "locations on both sides", answer);
  }
  const char *wanted = sorted_lines(test->types, arena);
  require(text_equal(sorted_lines(types, arena), wanted), wanted, answer);
  LIST_EACH (fact, test->facts)
    require(strstr(answer, text_format(arena, "\n%s\n", *fact)), *fact, answer);
  wanted = sorted_lines(test->successors, arena);
  if (test->has_successors)
    require(text_equal(successors_text(detection->successors, arena), wanted), wanted, answer);
}

static void check_saving(const Case *test, const Saving *saving, const Detection *clean,
                         Arena *arena) {
  SourceFileList files[SIDE_COUNT];
  load(test, saving, files, arena);
  Detection detection = refactor_detect(files, arena);
  const char *answer = answer_text(&detection, !saving->moves_columns, arena);
  require(text_equal(answer, answer_text(clean, !saving->moves_columns, arena)),
          text_format(arena, "the same answer with %s", saving->name), answer);
}

static void run_case(void **state) {
  const Case *test = *state;
  Arena *arena = arena_new();
  SourceFileList files[SIDE_COUNT];
  load(test, NULL, files, arena);
  assert_true(files[SIDE_OLD].count + files[SIDE_NEW].count);
  for (Side side = 0; side < SIDE_COUNT; side++)
    check_syntax(files[side], arena);
  Detection detection = refactor_detect(files, arena);
  check_answer(test, &detection, arena);
  assert_string_equal(successors_text(refactor_successors(files, arena), arena),
                      successors_text(detection.successors, arena));
  for (size_t i = 0; i < COUNT_OF(SAVINGS); i++)
    check_saving(test, &SAVINGS[i], &detection, arena);
  arena_free(arena);
}

int main(int argc, char **argv) {
  Arena *arena = arena_new();
  CaseList cases = {0};
  Error err;
  int status = 1;
  if (cases_read(CASES_FOLDER, arena, &cases, &err)) {
    struct CMUnitTest *tests = ARENA_ARRAY(arena, struct CMUnitTest, cases.count);
    for (size_t i = 0; i < cases.count; i++)
      tests[i] = (struct CMUnitTest){
          .name = cases.items[i]->name, .test_func = run_case, .initial_state = cases.items[i]};
    if (argc > 1)
      cmocka_set_test_filter(argv[1]);
    status = _cmocka_run_group_tests("cases", tests, cases.count, NULL, NULL) != 0;
  } else {
    fprintf(stderr, "%s\n", err.message);
  }
  arena_free(arena);
  return status;
}
