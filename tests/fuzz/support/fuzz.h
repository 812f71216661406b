// fuzz.h: what a fuzz target defines, and what it may use. See tests/fuzz/README.md.
#pragma once

#include "base/bytes.h"
#include "base/error.h"
#include "base/list.h"

// Every target defines these two. The first is called once, and what it allocates in `arena` lasts.
void fuzz_set_up(Arena *arena);
void fuzz_one(Bytes input, Arena *arena);

// Adds a copy of `input` to the seeds. For fuzz_set_up().
void fuzz_seed(Bytes input);

// An empty folder, in memory where the system has one there, that is removed at exit.
const char *fuzz_folder(void);
void fuzz_write(const char *path, Bytes content); // Makes its parents.

// Each makes a finding of a condition that does not hold.
#define FUZZ_REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(__FILE__, __LINE__, #condition))
#define FUZZ_SUCCEED(call, err) ((call) ? (void)0 : fuzz_fail(__FILE__, __LINE__, (err)->message))
_Noreturn void fuzz_fail(const char *file, int line, const char *what);

// A number below `bound`, which is not zero. It advances `seed`.
size_t fuzz_random(unsigned *seed, size_t bound);

// libFuzzer's entry points. A target may define the mutator, which alone may call the last.
int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size) __attribute__((weak));

typedef LIST(Bytes) BytesList;
BytesList fuzz_seeds(void);
