#include "listing.h"

#include <stdio.h>
#include <string.h>

#include "base/bitset.h"
#include "base/bytes.h"
#include "base/text.h"
#include "print.h"

bool listing_is_preserving(const WinnowChange *change) {
  return text_equal(change->verdict, "preserving");
}

IdList listing_other_changes(const WinnowChanges *changes, Arena *arena) {
  Bitset covered = {0};
  for (size_t i = 0; i < changes->refactoring_count; i++) {
    const WinnowRefactoring *refactoring = changes->refactorings[i];
    for (size_t j = 0; j < refactoring->change_count; j++)
      if (refactoring->changes[j] < changes->count)
        bitset_add(arena, &covered, refactoring->changes[j]);
  }
  IdList others = {0};
  for (uint32_t i = 0; i < changes->count; i++)
    if (!bitset_has(&covered, i))
      LIST_PUSH(arena, &others, i);
  return others;
}

const char *listing_count_refactorings(const WinnowChanges *changes, Arena *arena) {
  static const char *const tags[] = {"pure", "mixed", "unproved"};
  if (!changes->refactoring_count)
    return "";
  Buffer text = {.arena = arena};
  buffer_format(&text, "; %s", show_count(arena, changes->refactoring_count, "refactoring"));
  const char *separator = ":";
  for (size_t tag = 0; tag < COUNT_OF(tags); tag++) {
    size_t count = 0;
    for (size_t i = 0; i < changes->refactoring_count; i++)
      count += text_equal(changes->refactorings[i]->tag, tags[tag]);
    if (!count)
      continue;
    buffer_format(&text, "%s %s %s", separator, show_number(arena, count), tags[tag]);
    separator = ",";
  }
  return buffer_text(&text);
}

static const char *show_location(const WinnowRefactoring *refactoring, Arena *arena) {
  const WinnowLocation *first = refactoring->new_location_count   ? refactoring->new_locations[0]
                                : refactoring->old_location_count ? refactoring->old_locations[0]
                                                                  : NULL;
  return first ? text_format(arena, " (%s)", show_place(arena, first->file, first->start_line))
               : "";
}

void listing_print_refactoring(const WinnowRefactoring *refactoring, const char *indent,
                               Arena *arena) {
  print_line("%s%s%s", indent, refactoring->description, show_location(refactoring, arena));
  const char *place = show_place(arena, refactoring->file, refactoring->line);
  if (text_equal(refactoring->tag, "mixed"))
    print_line("%s    mixed: behaviour diverges at %s", indent, place);
  else if (*place)
    print_line("%s    %s at %s: %s", indent, refactoring->tag, place, refactoring->cause);
  else
    print_line("%s    %s", indent, refactoring->tag);
}

void listing_print_change(const WinnowChange *change, const char *indent, Arena *arena) {
  print_line("%s%s", indent, show_change(arena, change));
  if (*change->detail)
    print_line("%s    %s", indent, change->detail);
  print_line("%s    %s", indent, show_verdict(arena, change));
}

static bool is_displaced(const WinnowChange *change) {
  return listing_is_preserving(change) && text_equal(change->cause, "only lines differ");
}

static void print_covered(const WinnowChanges *changes, const WinnowRefactoring *refactoring,
                          Arena *arena) {
  for (size_t i = 0; i < refactoring->change_count; i++) {
    if (refactoring->changes[i] >= changes->count)
      continue;
    const WinnowChange *change = changes->changes[refactoring->changes[i]];
    print_line("    %s%s%s", show_change(arena, change), *change->detail ? ": " : "",
               change->detail);
    if (changes->from_classes && !listing_is_preserving(change))
      print_line("        %s", show_verdict(arena, change));
  }
}

static void print_dependences(const WinnowChanges *changes, const WinnowChange *change) {
  for (size_t i = 0; i < change->depends_on_count; i++) {
    if (change->depends_on[i] >= changes->count)
      continue;
    const WinnowChange *needed = changes->changes[change->depends_on[i]];
    print_line("    needs %s %s", needed->kind, needed->subject);
  }
}

// Beside refactorings, the methods that an edit above them has pushed to other lines are noise.
static void print_others(const WinnowChanges *changes, Arena *arena) {
  IdList others = listing_other_changes(changes, arena);
  if (changes->refactoring_count && others.count)
    puts("\nChanges that no refactoring covers:");
  size_t displaced = 0;
  LIST_EACH (index, others) {
    const WinnowChange *change = changes->changes[*index];
    if (changes->refactoring_count && is_displaced(change)) {
      displaced++;
      continue;
    }
    listing_print_change(change, "", arena);
    print_dependences(changes, change);
  }
  if (displaced)
    print_line("%s in which only lines differ", show_count(arena, displaced, "method"));
}

static bool cover_the_same(const WinnowRefactoring *a, const WinnowRefactoring *b) {
  return a->change_count == b->change_count &&
         (!a->change_count ||
          memcmp(a->changes, b->changes, a->change_count * sizeof *a->changes) == 0);
}

// Several refactorings of one method share one list of changes.
void listing_print(const WinnowChanges *changes, Arena *arena) {
  const WinnowRefactoring *const *all = changes->refactorings;
  for (size_t i = 0; i < changes->refactoring_count; i++) {
    listing_print_refactoring(all[i], "", arena);
    if (i + 1 == changes->refactoring_count || !cover_the_same(all[i], all[i + 1]))
      print_covered(changes, all[i], arena);
  }
  print_others(changes, arena);
}
