#include "base/text.h"
#include "select/config/config.h"
#include "support/scratch.h"

static const Config *read_config(Scratch *scratch) {
  const Config *config = NULL;
  Error err;
  if (!config_read(scratch->folder, scratch->arena, &config, &err))
    fail_msg("%s", err.message);
  return config;
}

static const Config *parse(Scratch *scratch, const char *text) {
  scratch_write(scratch, ".winnow.yml", text);
  return read_config(scratch);
}

static void no_file_gives_the_builtin_rules(void **state) {
  const Config *config = read_config(*state);
  assert_int_equal(config_expiry(config).days, 30);
  assert_int_equal(config_expiry(config).snapshots, 100);
  assert_false(config_always_runs(config, "shop.CartTest#total"));
  assert_true(config_ignores_variable(config, "GITHUB_RUN_ID"));
  assert_true(config_ignores_variable(config, "WINNOW_HOME"));
  assert_false(config_ignores_variable(config, "CI"));
  assert_false(config_ignores_variable(config, "SSH_HOST"));
  assert_true(config_ignores_property(config, "sun.java.command"));
  assert_true(config_ignores_file(config, "/proc/self/stat"));
  assert_true(config_ignores_file(config, "core/target/classes/git.properties"));
  assert_false(config_ignores_file(config, "core/target/test-classes/git.properties"));
  assert_false(config_ignores_file(config, "/dev/shm/data"));
  assert_false(config_ignores_file(config, "/process"));
  assert_false(config_ignores_file(config, "dev/settings.txt"));
}

typedef struct Match {
  const char *pattern, *subject;
  bool expected;
} Match;

static void check_matches(Scratch *scratch, const char *key,
                          bool (*ask)(const Config *, const char *), const Match *cases,
                          size_t count) {
  for (const Match *each = cases; each < cases + count; each++) {
    const char *text = text_format(scratch->arena, "%s: '%s'", key, each->pattern);
    if (ask(parse(scratch, text), each->subject) != each->expected)
      fail_msg("%s is wrong about %s", each->pattern, each->subject);
  }
}

static void tests_match_by_class_simple_name_and_method(void **state) {
  static const Match cases[] = {
      {"shop.SlowTest", "shop.SlowTest#a", true},
      {"shop.SlowTest", "shop.SlowTest$Inner#a", true},
      {"shop.SlowTest", "shop.SlowTest2#a", false},
      {"SlowTest", "shop.SlowTest#a", true},
      {"SlowTest", "shop.NotSlowTest#a", false},
      {"SlowTest.Inner", "shop.SlowTest$Inner#a", true},
      {"SlowTest$Inner", "shop.SlowTest#a", false},
      {"*IT", "shop.CartIT$Inner#a", true},
      {"*IT", "shop.CartTest#COMMIT", false},
      {"shop.*", "shop.deep.CartTest#a", true},
      {"shop.CartTest#total", "shop.CartTest#total", true},
      {"shop.CartTest#total", "shop.CartTest#totals", false},
      {"CartTest#total(int, int)", "shop.CartTest#total", true},
      {"shop.CartTest.total", "shop.CartTest#total", true},
      {"#slow*", "shop.CartTest#slowly", true},
      {"CartTest#adds up", "CartTest#adds up", true},
  };
  check_matches(*state, "always-run", config_always_runs, cases, COUNT_OF(cases));
}

static void files_match_from_the_root(void **state) {
  static const Match cases[] = {
      {"*.log", "a.log", true},           {"*.log", "logs/a.log", false},
      {"**/*.log", "a.log", true},        {"**/*.log", "/var/a/b.log", true},
      {"./logs/", "logs/a/b", true},      {"logs", "logs2", false},
      {"logs/**", "logs", true},          {"a/**/b/c", "a/b/x/b/c", true},
      {"a/**/b/c", "a/b/x/c", false},     {"*/tmp", "/tmp", false},
      {"/tmp/*.pid", "/tmp/a.pid", true}, {"/tmp", "tmp", false},
  };
  check_matches(*state, "ignore:\n  files", config_ignores_file, cases, COUNT_OF(cases));
}

static void programs_and_addresses_can_be_external(void **state) {
  static const Match programs[] = {
      {"git", "/usr/bin/git", true},
      {"git", "git-lfs", false},
      {"/usr/bin/git", "tools/git", false},
  };
  static const Match addresses[] = {
      {"db:5432", "DB:5432", true},    {"db:5432", "db:54321", false},
      {"db", "db:80", true},           {"db", "db2:80", false},
      {"[::1]:*", "[::1]:8080", true}, {"/run/*.sock", "/run/docker.sock", true},
  };
  check_matches(*state, "external:\n  programs", config_is_external_program, programs,
                COUNT_OF(programs));
  check_matches(*state, "external:\n  addresses", config_is_external_address, addresses,
                COUNT_OF(addresses));
}

static void the_last_match_wins_and_rules_are_listed(void **state) {
  Scratch *scratch = *state;
  const Config *config = parse(scratch, "ignore:\n"
                                        "  variables: ['!BUILD_NUMBER', 'JOB_*', '!JOB_KIND']\n"
                                        "external: {addresses: db}\n");
  assert_false(config_ignores_variable(config, "BUILD_NUMBER"));
  assert_true(config_ignores_variable(config, "JOB_ID"));
  assert_false(config_ignores_variable(config, "JOB_KIND"));
  RuleList rules = config_rules(config, scratch->arena);
  LIST_EACH (rule, rules)
    assert_int_equal(rule->line == 0, rule->reason != NULL);
  const Rule *last = &rules.items[rules.count - 1];
  assert_string_equal(config_rule_key(last->kind), "external.addresses");
  assert_int_equal(last->line, 3);
}

static void editors_and_encodings_make_no_mistake(void **state) {
  Scratch *scratch = *state;
  const char *empty[] = {"", "\xef\xbb\xbf", "# Nothing.\n", "---\n", "inputs:\nignore:\n---\n"};
  for (size_t i = 0; i < COUNT_OF(empty); i++)
    assert_int_equal(config_extra_inputs(parse(scratch, empty[i])).count, 0);
  scratch_write(scratch, "plain", "inputs:\r\n- größe.txt\r\nexpiry:\r\n  days: '7'\r\n");
  scratch_write(scratch, "bom", "\xef\xbb\xbf");
  const char *encodings[] = {"UTF-8", "UTF-16LE", "UTF-16BE"};
  for (size_t i = 0; i < 2 * COUNT_OF(encodings); i++) {
    scratch_run(scratch, "cat %s plain | iconv -f UTF-8 -t %s >.winnow.yml", i % 2 ? "bom" : "",
                encodings[i / 2]);
    const Config *config = read_config(scratch);
    assert_string_equal(config_extra_inputs(config).items[0], "größe.txt");
    assert_int_equal(config_expiry(config).days, 7);
  }
}

static void a_mistake_gets_its_line_and_a_hint(void **state) {
  static const struct {
    const char *text, *start, *hint;
  } cases[] = {
      {"\nalways_run: A\n", "2: unknown key 'always_run'", "did you mean 'always-run'?"},
      {"variables: A\n", "1: unknown key", "indented under 'ignore'"},
      {"ignore:\n  inputs: a\n", "2: unknown key", "not indented"},
      {"expiry:\n  weeks: 2\n", "2: unknown key", "days, snapshots"},
      {"inputs: a\ninputs: b\n", "2: 'inputs' is given twice", "line 1"},
      {"ignore:\n  - a\n", "2: expected a key", "files, variables, properties"},
      {"inputs:\n  - a: b\n", "2: 'inputs' takes a list", "PATTERN"},
      {"expiry:\n  days: 30d\n", "2: 'days' takes a whole number", "days: 30"},
      {"expiry:\n  snapshots: 0\n", "2: 'snapshots' takes a whole number", "snapshots: 100"},
      {"expiry:\n  days: 99999999999999999999999\n", "2: 'days' takes", "days: 30"},
      {"ignore:\n\tfiles: a\n", "2: found a tab", "spaces"},
      {"inputs:\n  - a\n\t- b\n", "3: found a tab", "spaces"},
      {"always-run:\n  - *IT\n", "2: YAML reads", "quotes"},
      {"inputs:\n  - **/a\n", "2: YAML reads", "quotes"},
      {"ignore:\n  variables:\n    - !CI\n", "3: YAML reads", "quotes"},
      {"ignore:\n  variables:\n    - ! CI\n", "3: YAML reads", "quotes"},
      {"inputs:\n  - 'a\n  - b\n", "2: this quote", "closing quote"},
      {"inputs: [a, b\n", "1: did not find", "closing bracket"},
      {"always-run:\n  A\n  B\n", "2: these lines run together", "'- '"},
      {"always-run: A, B\n", "1: the pattern 'A, B' looks like several", "'- '"},
      {"always-run:\n  -A\n", "2: the pattern '-A'", "space after the dash"},
      {"always-run: '!A'\n", "1: the pattern '!A'", "only for 'ignore'"},
      {"inputs: 'a/*.{x,y}'\n", "1: the pattern", "one pattern for each"},
      {"inputs: a\\b\n", "1: the pattern", "with /"},
      {"inputs: a\n# caf\xe9 au lait\n", "2: invalid", "UTF-8"},
      {"inputs: x\xc2\xa0\n", "1: found a no-break space", "ordinary space"},
      {"```yaml\n", "1: found a backquote", "Markdown"},
      {"inputs: a\n---\ninputs: b\n", "2: a second document", "'---'"},
  };
  Scratch *scratch = *state;
  for (size_t i = 0; i < COUNT_OF(cases); i++) {
    scratch_write(scratch, ".winnow.yml", cases[i].text);
    const Config *config;
    Error err;
    if (config_read(scratch->folder, scratch->arena, &config, &err))
      fail_msg("accepted: %s", cases[i].text);
    assert_contains(err.message, text_format(scratch->arena, ".winnow.yml:%s", cases[i].start));
    assert_contains(err.message, cases[i].hint);
  }
}

static void a_misnamed_file_is_not_passed_over(void **state) {
  Scratch *scratch = *state;
  scratch_write(scratch, ".winnow.yaml", "always-run: A\n");
  const Config *config;
  Error err;
  assert_false(config_read(scratch->folder, scratch->arena, &config, &err));
  assert_contains(err.message, "rename it to .winnow.yml");
}

static const char *refusal(Scratch *scratch) {
  const Config *config;
  Error err;
  assert_false(config_read(scratch->folder, scratch->arena, &config, &err));
  return text_copy(scratch->arena, err.message);
}

static void a_file_that_could_exhaust_the_daemon_is_refused(void **state) {
  Scratch *scratch = *state;
  scratch_write(scratch, ".winnow.yml", "inputs: &a [x, x]\nalways-run: [*a, *a]");
  assert_contains(refusal(scratch), ".winnow.yml:2: YAML reads a leading * as an alias");
  scratch_run(scratch,
              "{ printf 'inputs: '; head -c 900000 /dev/zero | tr '\\0' [; } >.winnow.yml");
  assert_contains(refusal(scratch), ".winnow.yml:1: 'inputs' takes a list of patterns");
  scratch_run(scratch, "truncate -s 1048577 .winnow.yml");
  assert_contains(refusal(scratch), ".winnow.yml:1: the file is larger than 1 MiB");
  scratch_run(scratch, "rm .winnow.yml; mkfifo .winnow.yml");
  assert_contains(refusal(scratch), ".winnow.yml': not a regular file");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      SCRATCH_TEST(no_file_gives_the_builtin_rules),
      SCRATCH_TEST(tests_match_by_class_simple_name_and_method),
      SCRATCH_TEST(files_match_from_the_root),
      SCRATCH_TEST(programs_and_addresses_can_be_external),
      SCRATCH_TEST(the_last_match_wins_and_rules_are_listed),
      SCRATCH_TEST(editors_and_encodings_make_no_mistake),
      SCRATCH_TEST(a_mistake_gets_its_line_and_a_hint),
      SCRATCH_TEST(a_misnamed_file_is_not_passed_over),
      SCRATCH_TEST(a_file_that_could_exhaust_the_daemon_is_refused),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
