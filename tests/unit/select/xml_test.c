#include "select/build/xml.h"

#include "base/bytes.h"
#include "base/text.h"
#include "support/scratch.h"

// "" if it is read.
static const char *refusal(Scratch *scratch, const char *path) {
  ElementList elements;
  Error err;
  return xml_read(path, scratch->arena, &elements, &err) ? ""
                                                         : text_copy(scratch->arena, err.message);
}

static const char *write_nest(Scratch *scratch, int depth) {
  Buffer text = {.arena = scratch->arena};
  for (int i = 1; i < 2 * depth; i++)
    buffer_format(&text, "%s", i < depth ? "<a>" : i == depth ? "<a/>" : "</a>");
  return scratch_write(scratch, "pom.xml", buffer_text(&text));
}

static void elements_may_be_nested_only_so_deep(void **state) {
  assert_string_equal(refusal(*state, write_nest(*state, 256)), "");
  assert_contains(refusal(*state, write_nest(*state, 257)),
                  "pom.xml:1: elements are nested more than 256 deep");
}

static void a_large_file_is_refused(void **state) {
  const char *path = scratch_write(*state, "pom.xml", "<project/>");
  scratch_run(*state, "truncate -s 9M pom.xml");
  assert_contains(refusal(*state, path), "pom.xml': larger than 8 MiB");
}

// The comment makes the file so large that Expat's own limit, a ratio, allows the expansion.
static void entities_may_expand_only_so_far(void **state) {
  Scratch *scratch = *state;
  Buffer text = {.arena = scratch->arena};
  buffer_format(&text, "<!--%*s--><!DOCTYPE a [<!ENTITY e0 '%*s'>", 1 << 20, "", 1000, "");
  for (int i = 1; i < 30; i++)
    buffer_format(&text, "<!ENTITY e%d '&e%d;&e%d;'>", i, i - 1, i - 1);
  buffer_format(&text, "]><a>&e29;</a>");
  assert_contains(refusal(scratch, scratch_write(scratch, "pom.xml", buffer_text(&text))),
                  "pom.xml:1: its entities expand to more than 8 MiB");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SCRATCH_TEST(elements_may_be_nested_only_so_deep),
      SCRATCH_TEST(a_large_file_is_refused),
      SCRATCH_TEST(entities_may_expand_only_so_far),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
