// scratch.h: cmocka, and a fixture that gives each test an arena and an empty folder.
#pragma once

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "base/arena.h"

typedef struct Scratch {
  Arena *arena;
  const char *folder;
} Scratch;

int scratch_set_up(void **state);
int scratch_tear_down(void **state);
#define SCRATCH_TEST(test) cmocka_unit_test_setup_teardown(test, scratch_set_up, scratch_tear_down)

// Writes `text` to `name` in the folder, making its parents, and returns the full path.
const char *scratch_write(Scratch *scratch, const char *name, const char *text);

// Runs a shell command in the folder, and fails the test unless it succeeds.
void scratch_run(Scratch *scratch, const char *format, ...) __attribute__((format(printf, 2, 3)));

void assert_contains(const char *text, const char *part);
