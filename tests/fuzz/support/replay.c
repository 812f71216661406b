// Stands in for libFuzzer: gives a target its own seeds, and then each file that is named.
#include <stdio.h>
#include <sys/resource.h>

#include "base/file.h"
#include "support/fuzz.h"

// Some findings were of excess memory. This is the bound of tests/fuzz/run.
enum { MEMORY_LIMIT_KIB = 2048 << 10 };

static void replay(Bytes input) {
  LLVMFuzzerTestOneInput(input.data, input.size);
  struct rusage usage;
  FUZZ_REQUIRE(getrusage(RUSAGE_SELF, &usage) == 0 && usage.ru_maxrss < MEMORY_LIMIT_KIB);
}

int main(int argc, char **argv) {
  LLVMFuzzerInitialize(&argc, &argv);
  BytesList seeds = fuzz_seeds();
  FUZZ_REQUIRE(seeds.count || argc > 1);
  LIST_EACH (seed, seeds)
    replay(*seed);
  for (int i = 1; i < argc; i++) {
    Arena *arena = arena_new();
    Bytes input;
    Error err;
    fprintf(stderr, "%s\n", argv[i]);
    FUZZ_SUCCEED(file_read(argv[i], arena, &input, &err), &err);
    replay(input);
    arena_free(arena);
  }
  printf("replayed %zu seeds and %d files\n", seeds.count, argc - 1);
  return 0;
}
