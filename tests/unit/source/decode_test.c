#include "source/decode.h"

#include "support/scratch.h"

#define RAW(literal) ((Bytes){(const uint8_t *)(literal), sizeof(literal) - 1})

static const char *decoded(void **state, Bytes raw) {
  const Scratch *scratch = *state;
  return source_decode(raw, scratch->arena).data;
}

static void every_encoding_gives_utf8(void **state) {
  const char *clean = "é\n€";
  assert_string_equal(decoded(state, RAW("é\n€")), clean);
  assert_string_equal(decoded(state, RAW("\xef\xbb\xbfé\r\n€")), clean);
  assert_string_equal(decoded(state, RAW("\xe9\r\x80")), clean);
  assert_string_equal(decoded(state, RAW("\xff\xfe\xe9\0\r\0\n\0\xac\x20")), clean);
  assert_string_equal(decoded(state, RAW("\xfe\xff\0\xe9\0\n\x20\xac")), clean);
  assert_string_equal(decoded(state, RAW("\xe9\0\n\0\xac\x20")), clean);
  assert_string_equal(decoded(state, RAW("é\n€\x1a")), clean);
  assert_string_equal(decoded(state, RAW("")), "");
}

static void escapes_are_translated(void **state) {
  assert_string_equal(decoded(state, RAW("\\u00e9 \\uuu00E9")), "é é");
  assert_string_equal(decoded(state, RAW("\\ud83d\\ude00")), "😀");
  assert_string_equal(decoded(state, RAW("\\\\u0041")), "\\\\u0041");
  assert_string_equal(decoded(state, RAW("\\\\\\u0041")), "\\\\A");
  assert_string_equal(decoded(state, RAW("\\u005cu0041")), "\\u0041");
  assert_string_equal(decoded(state, RAW("C:\\users \\u12")), "C:\\users \\u12");
}

static void an_escaped_line_end_starts_no_true_line(void **state) {
  const Scratch *scratch = *state;
  SourceText text = source_decode(RAW("a\\u000ab\rc"), scratch->arena);
  assert_string_equal(text.data, "a\nb\nc");
  assert_int_equal(source_line_at(&text, 2), 1);
  assert_int_equal(source_line_at(&text, 4), 2);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SCRATCH_TEST(every_encoding_gives_utf8),
      SCRATCH_TEST(escapes_are_translated),
      SCRATCH_TEST(an_escaped_line_end_starts_no_true_line),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
