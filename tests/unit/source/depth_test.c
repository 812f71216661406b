// Deep code is outlined on a thread with a small stack.
#include <pthread.h>

#include "base/text.h"
#include "versions.h"

enum { STACK_SIZE = 512 << 10, BRACKETS = 4000, LINKS = 20000 };

typedef struct Job {
  Scratch *scratch;
  const char *code;
  bool ok;
  Error err;
} Job;

static void *run_job(void *argument) {
  Job *job = argument;
  Versions versions;
  job->ok = versions_try(job->scratch, "", job->code, &versions, &job->err);
  return NULL;
}

static Job outline_on_thread(Scratch *scratch, const char *frame, const char *open,
                             const char *close, int count) {
  Buffer opens = {.arena = scratch->arena}, closes = {.arena = scratch->arena};
  while (count--) {
    buffer_format(&opens, "%s", open);
    buffer_format(&closes, "%s", close);
  }
  const char *code = text_replace(scratch->arena, frame, "#", buffer_text(&opens));
  Job job = {scratch, text_replace(scratch->arena, code, "~~", buffer_text(&closes)), false, {0}};
  pthread_attr_t attributes;
  pthread_t thread;
  assert_int_equal(pthread_attr_init(&attributes), 0);
  assert_int_equal(pthread_attr_setstacksize(&attributes, STACK_SIZE), 0);
  assert_int_equal(pthread_create(&thread, &attributes, run_job, &job), 0);
  assert_int_equal(pthread_join(thread, NULL), 0);
  pthread_attr_destroy(&attributes);
  return job;
}

static void deep_code_has_an_outline(void **state) {
  const char *field = "class A { Object x = # y ~~; }", *method = "class A { void f() { # ; ~~ } }";
  assert_true(outline_on_thread(*state, field, "(", ")", BRACKETS).ok);
  assert_true(outline_on_thread(*state, field, "new A() { Object x = ", "; }", BRACKETS).ok);
  assert_true(outline_on_thread(*state, method, "{", "}", BRACKETS).ok);
  assert_true(outline_on_thread(*state, field, "\"a\" + ", "", LINKS).ok);
  assert_true(outline_on_thread(*state, field, "", ".f()", LINKS).ok);
  assert_true(outline_on_thread(*state, field, "a.", "", LINKS).ok);
  assert_true(outline_on_thread(*state, field, "(a) - ", "", LINKS).ok);
  assert_true(outline_on_thread(*state, method, "if (a) b(); else ", "", LINKS).ok);
  assert_true(outline_on_thread(*state, "class A { # A ~~ x; }", "L<", ">", LINKS).ok);
}

static void member_classes_have_a_limit(void **state) {
  Job job = outline_on_thread(*state, "# ~~", "class A {", "}", BRACKETS);
  assert_false(job.ok);
  assert_contains(job.err.message, "nested too deeply: the limit is 100 levels");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SCRATCH_TEST(deep_code_has_an_outline),
      SCRATCH_TEST(member_classes_have_a_limit),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
