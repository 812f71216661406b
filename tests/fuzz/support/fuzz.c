#include "support/fuzz.h"

#include <ftw.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/digest.h"
#include "base/file.h"
#include "base/text.h"

static Arena *lasting;
static BytesList seeds;
static const char *folder;

_Noreturn void fuzz_fail(const char *file, int line, const char *what) {
  fprintf(stderr, "%s:%d: failed: %s\n", file, line, what);
  abort();
}

void fuzz_seed(Bytes input) {
  LIST_PUSH(lasting, &seeds, bytes_copy(lasting, input.data, input.size));
}

BytesList fuzz_seeds(void) {
  return seeds;
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *place) {
  (void)info, (void)type, (void)place;
  return remove(path);
}

static void remove_folder(void) {
  nftw(folder, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
}

const char *fuzz_folder(void) {
  if (!folder) {
    // A store waits for the disk at every write.
    const char *parent = access("/dev/shm", W_OK) == 0 ? "/dev/shm" : "/tmp";
    folder = mkdtemp(path_join(lasting, parent, "winnow-fuzz-XXXXXX"));
    FUZZ_REQUIRE(folder && atexit(remove_folder) == 0);
    folder = path_real(lasting, folder);
  }
  return folder;
}

void fuzz_write(const char *path, Bytes content) {
  Arena *arena = arena_new();
  Error err;
  FUZZ_SUCCEED(folder_create(path_parent(arena, path), &err), &err);
  FILE *file = fopen(path, "we");
  FUZZ_REQUIRE(file && (!content.size || fwrite(content.data, content.size, 1, file) == 1));
  FUZZ_REQUIRE(fclose(file) == 0);
  arena_free(arena);
}

size_t fuzz_random(unsigned *seed, size_t bound) {
  return (size_t)rand_r(seed) % bound;
}

// libFuzzer reads its corpus after this, so the seeds can be written into it.
int LLVMFuzzerInitialize(int *argc, char ***argv) {
  (void)argc, (void)argv;
  lasting = arena_new();
  fuzz_set_up(lasting);
  const char *corpus = getenv("WINNOW_FUZZ_SEEDS");
  for (size_t i = 0; corpus && i < seeds.count; i++)
    fuzz_write(path_join(lasting, corpus, digest_hex(lasting, digest_of(seeds.items[i]))),
               seeds.items[i]);
  return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  Arena *arena = arena_new();
  fuzz_one((Bytes){data, size}, arena);
  arena_free(arena);
  return 0;
}
