#include "server/wire/home.h"

#include <stdlib.h>
#include <string.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/file.h"
#include "base/text.h"
#include "support/scratch.h"

static const char *inside(Scratch *scratch, const char *name) {
  return path_join(scratch->arena, path_real(scratch->arena, scratch->folder), name);
}

static int set_up(void **state) {
  unsetenv("WINNOW_HOME");
  unsetenv("XDG_CACHE_HOME");
  unsetenv("XDG_RUNTIME_DIR");
  return scratch_set_up(state) || setenv("HOME", inside(*state, "user"), true);
}
#define HOME_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, scratch_tear_down)

static Home find(Scratch *scratch, HomeMode mode) {
  Home home;
  Error err;
  assert_true(home_find(mode, scratch->arena, &home, &err));
  return home;
}

static Home create_at(Scratch *scratch, const char *name) {
  setenv("WINNOW_HOME", inside(scratch, name), true);
  return find(scratch, HOME_CREATE);
}

static int lock(const Home *home, HomeLock which) {
  int file;
  Error err;
  assert_true(home_lock(home, which, &file, &err));
  return file;
}

static void note_socket(const Home *home) {
  int file = lock(home, LOCK_DAEMON);
  Error err;
  assert_true(home_note_socket(home, false, file, &err));
  close(file);
}

static void defaults_to_the_xdg_folders(void **state) {
  Scratch *scratch = *state;
  setenv("XDG_CACHE_HOME", "relative", true);
  assert_string_equal(find(scratch, HOME_LOOK).store, inside(scratch, "user/.cache/winnow/store"));
  assert_false(folder_exists(inside(scratch, "user")));

  setenv("XDG_CACHE_HOME", inside(scratch, "cache"), true);
  setenv("XDG_RUNTIME_DIR", inside(scratch, "run"), true);
  assert_non_null(path_inside(find(scratch, HOME_CREATE).socket, inside(scratch, "cache/winnow")));
  scratch_run(scratch, "mkdir run");
  assert_non_null(path_inside(find(scratch, HOME_CREATE).socket, inside(scratch, "run/winnow")));
}

static void a_relative_or_linked_home_is_the_same_home(void **state) {
  Scratch *scratch = *state;
  setenv("XDG_RUNTIME_DIR", scratch->folder, true);
  Home home = create_at(scratch, "home");
  assert_string_equal(home.socket, inside(scratch, "home/socket/winnowd.sock"));
  scratch_run(scratch, "ln -s home link");
  assert_int_equal(chdir(scratch->folder), 0);
  setenv("WINNOW_HOME", "./link/", true);
  assert_string_equal(find(scratch, HOME_LOOK).socket, home.socket);
  assert_int_equal(chdir("/"), 0);
}

static void a_long_or_odd_home_gets_a_short_socket_of_its_own(void **state) {
  Scratch *scratch = *state;
  const char *names[] = {text_format(scratch->arena, "%0200d", 1),
                         text_format(scratch->arena, "%0200d", 2), "caf\xc3\xa9", "two\nlines"};
  TextList sockets = {0};
  for (size_t i = 0; i < COUNT_OF(names); i++) {
    const char *socket = create_at(scratch, names[i]).socket;
    assert_true(strlen(socket) < sizeof(struct sockaddr_un){0}.sun_path);
    assert_true(path_is_plain(socket));
    assert_string_equal(find(scratch, HOME_LOOK).socket, socket);
    assert_false(text_list_has(&sockets, socket));
    LIST_PUSH(scratch->arena, &sockets, socket);
  }
}

static void a_client_follows_the_note_but_not_from_a_copy(void **state) {
  Scratch *scratch = *state;
  setenv("XDG_CACHE_HOME", inside(scratch, "cache"), true);
  setenv("XDG_RUNTIME_DIR", scratch->folder, true);
  Home login = find(scratch, HOME_CREATE);
  note_socket(&login);
  unsetenv("XDG_RUNTIME_DIR");
  Home cron = find(scratch, HOME_LOOK);
  assert_string_not_equal(cron.socket, login.socket);
  assert_string_equal(home_noted_socket(&cron, scratch->arena), login.socket);

  scratch_run(scratch, "cp -r cache/winnow copy");
  Home copy = create_at(scratch, "copy");
  assert_string_equal(home_noted_socket(&copy, scratch->arena), copy.socket);
}

static void each_lock_has_one_holder(void **state) {
  Home home = create_at(*state, "home");
  assert_false(home_is_locked(&home, LOCK_DAEMON));
  int daemon = lock(&home, LOCK_DAEMON);
  assert_int_equal(lock(&home, LOCK_DAEMON), -1);
  assert_false(home_is_locked(&home, LOCK_STARTER));
  assert_int_equal(close(lock(&home, LOCK_STARTER)), 0);
  assert_true(home_is_locked(&home, LOCK_DAEMON));
  close(daemon);
  assert_false(home_is_locked(&home, LOCK_DAEMON));
}

static void a_file_is_no_home(void **state) {
  Scratch *scratch = *state;
  setenv("WINNOW_HOME", scratch_write(scratch, "plain", ""), true);
  Home home;
  Error err;
  assert_false(home_find(HOME_CREATE, scratch->arena, &home, &err));
  assert_contains(err.message, "/plain'");
}

int main(void) {
  const struct CMUnitTest tests[] = {
      HOME_TEST(defaults_to_the_xdg_folders),
      HOME_TEST(a_relative_or_linked_home_is_the_same_home),
      HOME_TEST(a_long_or_odd_home_gets_a_short_socket_of_its_own),
      HOME_TEST(a_client_follows_the_note_but_not_from_a_copy),
      HOME_TEST(each_lock_has_one_holder),
      HOME_TEST(a_file_is_no_home),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
