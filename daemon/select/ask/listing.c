#include "select/ask/listing.h"

#include <string.h>

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "select/discovery.h"
#include "select/rules/roster.h"

// A new test joins the group that its class, or one around it, has.
static Winnow__Test *new_test(const char *name, const Table *groups, Arena *arena) {
  Winnow__Test *test = MESSAGE_NEW(arena, test);
  test->name = (char *)name;
  for (const char *end = name; !*test->group && (end = strpbrk(end + 1, "$#"));) {
    char *class = text_slice(arena, name, (size_t)(end - name));
    if (table_has(groups, class))
      test->group = class;
  }
  return test;
}

TextList listing_test_folders(const Suite *suite, Arena *arena) {
  const char *own = path_join(arena, suite->project->root, suite->name);
  const char *classes = path_parent(arena, path_parent(arena, own));
  TextList folders = {0};
  if (text_ends_with(own, "/target/test-classes"))
    LIST_PUSH(arena, &folders, own);
  else if (text_ends_with(classes, "/build/classes"))
    LIST_EACH (root, suite->project_roots) // Each language has a folder.
      if (path_inside(*root, classes) && text_equal(path_name(*root), path_name(own)))
        LIST_PUSH(arena, &folders, *root);
  return folders;
}

static TextList discover(const Suite *suite, Arena *arena) {
  TextList folders = listing_test_folders(suite, arena), tests = {0};
  if (!folders.count)
    return discovery_find_tests(suite, arena);
  LIST_EACH (folder, folders) {
    Suite part = *suite;
    part.name = *folder;
    TextList found = discovery_find_tests(&part, arena);
    LIST_EACH (name, found)
      LIST_PUSH(arena, &tests, *name);
  }
  return tests;
}

// What the classes say of a roster's tests. It depends on their declarations alone.
typedef struct Listed {
  uint64_t grounds;
  Bitset gone; // Places in the roster.
  TestList unrecorded;
} Listed;

static void make_listed(const Suite *suite, const Roster *roster, Arena *arena, Listed *out) {
  Arena *scratch = arena_new();
  Table recorded = {0}, groups = {0};
  // With a program of its own, so that the classes which this reads are freed with it.
  Suite reader = *suite;
  reader.program = image_program(suite->image, &suite->blobs, scratch);
  reader.program->find_in_libraries = suite->program->find_in_libraries;
  reader.program->libraries = suite->program->libraries;
  for (uint32_t i = 0; i < roster->count; i++) {
    const Winnow__Test *test = roster->items[i]->record.test;
    Arena *own = arena_new();
    table_add(scratch, &groups, test->group);
    if (!discovery_still_has(reader.program, test, own))
      bitset_add(arena, &out->gone, i);
    arena_free(own);
  }
  TextList found = discover(&reader, scratch);
  size_t next = 0;
  LIST_EACH (name, found)
    if (!roster_find(roster, &(Winnow__Test){.name = (char *)*name}, &next) &&
        table_add(scratch, &recorded, *name))
      LIST_PUSH(arena, &out->unrecorded, new_test(text_copy(arena, *name), &groups, arena));
  suite->program->failed |= !program_check(reader.program, &suite->program->failure);
  arena_free(scratch);
}

static const Listed *get_listed(const Suite *suite, const Roster *roster, Arena *holder) {
  Cache *cache = file_cache_values(suite->files);
  Digest slot = cache_slot("tests", suite->project->root, bytes_of_text(suite->name));
  uint64_t grounds = hash_number(hash_number(suite->outline, suite->layout), roster->descriptions);
  const Listed *known = cache_get(cache, slot, holder);
  if (known && known->grounds == grounds)
    return known;
  Arena *arena = arena_new();
  Listed *listed = arena_copy(arena, &(Listed){.grounds = grounds}, sizeof(Listed));
  make_listed(suite, roster, arena, listed);
  if (!suite->program->failed)
    cache_put(cache, slot, listed, arena);
  arena_retain(holder, arena);
  arena_free(arena);
  return listed;
}

bool listing_of_tests(const Suite *suite, Arena *arena, TestList *out, Error *err) {
  const Roster *roster;
  if (!roster_get(suite, arena, &roster, err))
    return false;
  const Listed *listed = get_listed(suite, roster, arena);
  size_t most = roster->count + listed->unrecorded.count;
  *out = (TestList){ARENA_ARRAY(arena, Winnow__Test *, most), 0, most};
  for (uint32_t i = 0; i < roster->count; i++)
    if (!bitset_has(&listed->gone, i))
      out->items[out->count++] = roster->items[i]->record.test;
  LIST_EACH (test, listed->unrecorded)
    out->items[out->count++] = *test;
  return true;
}

bool listing_has_class(const Winnow__Test *test, const char *class) {
  for (size_t i = 0; i < test->n_classes; i++)
    if (text_equal(test->classes[i], class))
      return true;
  return false;
}

const char *listing_new_heir(Program *program, const Winnow__Test *test, Arena *arena) {
  Table seen = {0};
  bool may_be_inner = test->n_classes && strchr(test->classes[0], '$');
  const Class *inner = may_be_inner ? program_class(program, test->classes[0]) : NULL;
  while (inner && inner->outer && !(inner->nested_flags & ACC_STATIC) &&
         table_add(arena, &seen, inner->name)) {
    Table heirs = {0};
    program_subtypes(program, inner->outer, arena, &heirs);
    TABLE_EACH (entry, heirs) {
      const Class *heir = program_class(program, (const char *)entry->key.data);
      if (heir && !text_equal(heir->name, inner->outer) && !heir->enclosing_method &&
          !(heir->declaration.flags & ACC_ABSTRACT) && !listing_has_class(test, heir->name))
        return heir->name;
    }
    inner = program_class(program, inner->outer);
  }
  return NULL;
}
