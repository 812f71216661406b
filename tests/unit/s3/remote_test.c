// Nothing here connects: addresses are only compared.
#include <stdlib.h>

#include "base/list.h"
#include "share/s3/remote.h"
#include "support/scratch.h"

static void clear_variables(void) {
  const char *names[] = {"AWS_REGION", "AWS_DEFAULT_REGION", "AWS_ENDPOINT_URL",
                         "AWS_ENDPOINT_URL_S3", "AWS_MAX_ATTEMPTS"};
  for (size_t i = 0; i < COUNT_OF(names); i++)
    unsetenv(names[i]);
}

static Remote read_remote(Scratch *scratch, const char *url) {
  Remote remote;
  Error err;
  if (!remote_read(url, scratch->arena, &remote, &err))
    fail_msg("%s", err.message);
  return remote;
}

static void assert_refused(Scratch *scratch, const char *url, const char *complaint) {
  Remote remote;
  Error err;
  assert_false(remote_read(url, scratch->arena, &remote, &err));
  assert_contains(err.message, complaint);
}

static void the_default_address_is_that_of_the_region(void **state) {
  clear_variables();
  assert_string_equal(read_remote(*state, "s3://ci").address,
                      "https://ci.s3.us-east-1.amazonaws.com");
  setenv("AWS_DEFAULT_REGION", "cn-north-1", true);
  assert_string_equal(read_remote(*state, "s3://ci").address,
                      "https://ci.s3.cn-north-1.amazonaws.com.cn");
  setenv("AWS_REGION", "eu-west-1", true);
  assert_string_equal(read_remote(*state, "s3://ci.records").address,
                      "https://s3.eu-west-1.amazonaws.com/ci.records");
}

static void the_endpoint_for_s3_wins(void **state) {
  clear_variables();
  setenv("AWS_ENDPOINT_URL", "http://all.invalid:9000", true);
  assert_string_equal(read_remote(*state, "s3://ci/a").address, "http://all.invalid:9000/ci");
  setenv("AWS_ENDPOINT_URL_S3", "https://s3.invalid/base/", true);
  assert_string_equal(read_remote(*state, "s3://ci/a").address, "https://s3.invalid/base/ci");
}

static void stray_slashes_do_not_change_the_prefix(void **state) {
  clear_variables();
  assert_string_equal(read_remote(*state, "s3://ci/").prefix, "");
  assert_string_equal(read_remote(*state, "s3://ci/a/b").prefix, "a/b/");
  assert_string_equal(read_remote(*state, "s3://ci//a//b/").prefix, "a/b/");
}

static void what_is_malformed_is_named(void **state) {
  clear_variables();
  const char *urls[] = {"", "ci", "s3://", "s3:///a", "s3://a@b/c", "s3://../a", "s3://ci/a/../b"};
  for (size_t i = 0; i < COUNT_OF(urls); i++)
    assert_refused(*state, urls[i], "s3://BUCKET/PREFIX");
  setenv("AWS_ACCESS_KEY_ID", "id", true);
  setenv("AWS_SECRET_ACCESS_KEY", "secret\n", true);
  assert_refused(*state, "s3://ci", "line break");
  setenv("AWS_MAX_ATTEMPTS", "0", true);
  assert_refused(*state, "s3://ci", "AWS_MAX_ATTEMPTS");
  setenv("AWS_ENDPOINT_URL", "s3.invalid", true);
  assert_refused(*state, "s3://ci", "endpoint");
  setenv("AWS_REGION", "x.invalid/", true);
  assert_refused(*state, "s3://ci", "region");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SCRATCH_TEST(the_default_address_is_that_of_the_region),
      SCRATCH_TEST(the_endpoint_for_s3_wins),
      SCRATCH_TEST(stray_slashes_do_not_change_the_prefix),
      SCRATCH_TEST(what_is_malformed_is_named),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
