#include "graph/index.h"

#include "change/numbered.h"

static IdList list_at(const Postings *postings, uint32_t key) {
  size_t count = postings->starts[key + 1] - postings->starts[key];
  return (IdList){postings->items + postings->starts[key], count, count};
}

IdList index_methods_of(const RecordingIndex *index, const char *class_name) {
  uint32_t number = hashes_find(&index->names, hash_text(0, class_name));
  return number == HASHES_NONE ? (IdList){0} : list_at(&index->methods_by_name, number);
}

IdList index_facts_of_method(const RecordingIndex *index, uint32_t method) {
  return list_at(&index->facts_by_subject, method);
}

IdList index_facts_named(const RecordingIndex *index, const char *name) {
  uint32_t number = hashes_find(&index->names, hash_text(0, name));
  return number == HASHES_NONE
             ? (IdList){0}
             : list_at(&index->facts_by_subject, index->methods.count + 1 + number);
}

IdList index_looks_at(const RecordingIndex *index, const char *name) {
  uint32_t number = hashes_find(&index->names, hash_text(0, name));
  return number == HASHES_NONE ? (IdList){0} : list_at(&index->looks_by_name, number);
}

IdList index_of_kind(const RecordingIndex *index, IdList facts, Winnow__Fact__Kind kind,
                     Arena *arena) {
  IdList chosen = {0};
  LIST_EACH (fact, facts)
    if (index->kinds[*fact] == kind)
      LIST_PUSH(arena, &chosen, *fact);
  return chosen;
}

Bitset index_find_spans(const RecordingIndex *index, const Bitset *facts, Arena *arena) {
  Bitset subjects = {0}, groups = {0}, spans = {0};
  BITSET_EACH (fact, facts)
    bitset_add(arena, &subjects, index->subjects[fact]);
  BITSET_EACH (subject, &subjects) {
    IdList found = list_at(&index->groups_by_subject, subject);
    LIST_EACH (group, found)
      bitset_add(arena, &groups, *group);
  }
  BITSET_EACH (group, &groups)
    for (uint32_t span = group * SPANS_PER_GROUP;
         span < (group + 1) * SPANS_PER_GROUP && span < index->spans.count; span++)
      bitset_add(arena, &spans, span);
  return spans;
}

uint64_t index_hash_family(const char *class_name) {
  return hash_bytes(0, numbered_family(class_name));
}

bool index_mentions(const RecordingIndex *index, uint64_t family) {
  return hashes_find(&index->families, family) != HASHES_NONE;
}
