// The differ and the prover. An input is two versions of a program: a series of class files, each
// after a byte that says which versions have it, and two bytes of length.
#include <string.h>

#include "base/text.h"
#include "classfile/classfile.h"
#include "classfile/libraries.h"
#include "prove/verdicts.h"
#include "select/propose.h"
#include "support/mutate.h"
#include "support/samples.h"

enum { IN_OLD = 1 << SIDE_OLD, IN_NEW = 1 << SIDE_NEW, IN_BOTH = IN_OLD | IN_NEW, HEADER_SIZE = 3 };

typedef struct File {
  unsigned versions;
  Bytes content;
} File;

typedef LIST(File) FileList;

static Program *jdk;

static FileList split(Bytes input, Arena *arena) {
  FileList files = {0};
  for (size_t at = 0; input.size - at >= HEADER_SIZE;) {
    const uint8_t *header = input.data + at;
    size_t size = (size_t)header[1] << 8 | header[2];
    if (size > input.size - at - HEADER_SIZE)
      break;
    LIST_PUSH(arena, &files, (File){header[0] & IN_BOTH, {header + HEADER_SIZE, size}});
    at += HEADER_SIZE + size;
  }
  return files;
}

static void add_file(Buffer *input, unsigned versions, Bytes content) {
  uint8_t header[] = {(uint8_t)versions, (uint8_t)(content.size >> 8), (uint8_t)content.size};
  buffer_add(input, header, sizeof header);
  buffer_add(input, content.data, content.size);
}

static bool has_class(const Sample *sample, Bytes content) {
  LIST_EACH (class, sample->classes)
    if (bytes_equal(*class, content))
      return true;
  return false;
}

void fuzz_set_up(Arena *arena) {
  jdk = program_new(arena, ORIGIN_CLASS_FILE);
  libraries_attach(jdk, libraries_default_java_home(arena), (TextList){0});
  FUZZ_REQUIRE(program_find(jdk, "java/lang/Object"));
  SampleList samples = samples_read(arena);
  for (size_t i = 1; i < samples.count; i++) {
    const Sample *old = &samples.items[i - 1], *new = &samples.items[i];
    if (!text_equal(old->project, new->project))
      continue;
    Buffer input = {.arena = arena};
    LIST_EACH (class, old->classes)
      add_file(&input, has_class(new, *class) ? IN_BOTH : IN_OLD, *class);
    LIST_EACH (class, new->classes)
      if (!has_class(old, *class))
        add_file(&input, IN_NEW, *class);
    fuzz_seed(buffer_bytes(&input));
  }
}

// As in a snapshot, the code of every class has been checked.
static Program *load(FileList files, unsigned version, Arena *arena) {
  Program *program = program_new(arena, ORIGIN_CLASS_FILE);
  program->find_in_libraries = jdk->find_in_libraries;
  program->libraries = jdk->libraries;
  LIST_EACH (file, files) {
    const Class *class;
    Error err;
    if (file->versions & version && classfile_read(file->content, arena, &class, &err) &&
        classfile_check_code(class, &err))
      program_add_class(program, class, digest_of(file->content));
  }
  return program;
}

// The report asks for proofs with their edges.
static void prove_with_edges(const ChangeSet *set, const Mapping *mapping, Arena *arena) {
  Prover *prover = prover_new(mapping, (ProverOptions){.keep_edges = true}, arena);
  LIST_EACH (change, set->changes) {
    if ((*change)->kind != CHANGE_CM)
      continue;
    const Winnow__Proof *proof = prove(prover, (*change)->old_member, (*change)->new_member);
    FUZZ_REQUIRE(proof->verdict != PROOF(UNPROVED) || *proof->cause);
    FUZZ_REQUIRE((proof->verdict == PROOF(DIVERGING)) == (proof->n_divergences > 0));
  }
}

void fuzz_one(Bytes input, Arena *arena) {
  FileList files = split(input, arena);
  ChangeSet *set;
  Error err;
  if (!changes_find(load(files, IN_OLD, arena), load(files, IN_NEW, arena), arena, &set, &err) ||
      !changes_link(set, arena, &err))
    return;
  const Mapping *mapping = propose_mapping(set, (SuccessorList){0}, arena);
  if (verdicts_settle(set, mapping, arena, &err) && input.size % 2)
    prove_with_edges(set, mapping, arena);
}

// A class that both versions have may part into two.
static size_t mutate_file(File file, uint8_t *data, size_t size, size_t max_size, unsigned *seed) {
  uint8_t *content = (uint8_t *)file.content.data, *header = content - HEADER_SIZE;
  size_t whole = HEADER_SIZE + file.content.size;
  if (file.versions == IN_BOTH && size + whole <= max_size && !fuzz_random(seed, 3)) {
    memcpy(data + size, header, whole);
    header[0] = fuzz_random(seed, 2) ? IN_OLD : IN_NEW;
    data[size] = header[0] ^ IN_BOTH;
    size += whole;
  }
  if (!fuzz_random(seed, 32) || !mutate_class(content, file.content.size, seed))
    header[0] = (uint8_t)fuzz_random(seed, IN_BOTH + 1);
  return size;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed) {
  Arena *arena = arena_new();
  FileList files = split((Bytes){data, size}, arena);
  if (files.count)
    size = mutate_file(files.items[fuzz_random(&seed, files.count)], data, size, max_size, &seed);
  else
    size = LLVMFuzzerMutate(data, size, max_size);
  arena_free(arena);
  return size;
}
