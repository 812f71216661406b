// print.h: lines and figures for people. Control characters, which names from a project may hold,
// are printed as spaces, so that a line stays one line and cannot steer a terminal.
#pragma once

#include <winnow/answers.h>

#include "base/arena.h"
#include "terminal.h"

// A line of the answer, on standard output.
void print_line(const char *format, ...) __attribute__((format(printf, 1, 2)));
void print_styled(Style style, const char *format, ...) __attribute__((format(printf, 2, 3)));
// Anything else: a line on standard error, after "winnow: ".
void print_note(const char *format, ...) __attribute__((format(printf, 1, 2)));

const char *show_line(Arena *arena, const char *text); // As print_line() would print it.
const char *show_share(Arena *arena, uint64_t part, uint64_t whole);    // 12.5%
const char *show_number(Arena *arena, uint64_t number);                 // 1,558
const char *show_count(Arena *arena, uint64_t count, const char *noun); // 1 test, 1,558 tests
const char *show_duration(Arena *arena, uint64_t micros);               // 12 ms, 41 s, 3 min 5 s
const char *show_time(Arena *arena, int64_t micros);                    // 2025-03-01T12:00:00Z
const char *show_place(Arena *arena, const char *file, uint32_t line);  // B.java:7
const char *show_change(Arena *arena, const WinnowChange *change);      // CM a.B.c() (B.java:7)
const char *show_verdict(Arena *arena, const WinnowChange *change);     // With its cause.
