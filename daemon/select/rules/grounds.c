#include "select/rules/grounds.h"

#include "base/text.h"

typedef struct Reading {
  Bytes fact;
  const char *reason; // Why it makes a test run, or NULL.
} Reading;

static uint64_t hash_setting(const StoredRecording *recording) {
  return hash_number(recording->version, recording->suite->outline);
}

static uint64_t hash_code(const Suite *suite, const Bitset *classes) {
  const uint64_t *marks = suite->image->marks;
  uint64_t hash = 0;
  // Each mark is a hash of a class file, which has the class's name in it.
  BITSET_EACH (place, classes)
    hash += marks[place];
  return hash;
}

static const char *reason_for(Inputs *inputs, Bytes fact) {
  const Cause *cause = inputs_check_packed(inputs, fact);
  return cause ? cause->reason : NULL;
}

Grounds grounds_take(const StoredRecording *recording, const RecordingIndex *index,
                     const Past *past, Inputs *inputs, Arena *arena) {
  const Image *image = recording->suite->image;
  Grounds grounds = {.setting = hash_setting(recording)};
  for (uint32_t place = (uint32_t)image->snapshot->n_classes; place-- > 0;)
    if (bitset_has(&past->consulted, place) ||
        (index && index_mentions(index, image->families[place])))
      bitset_add(arena, &grounds.classes, place);
  grounds.code = hash_code(recording->suite, &grounds.classes);
  for (size_t i = 0; index && i < index->inputs.count; i++) {
    Bytes fact = index->inputs.items[i].packed;
    const char *reason = reason_for(inputs, fact);
    LIST_PUSH(arena, &grounds.inputs,
              (Reading){bytes_copy(arena, fact.data, fact.size),
                        reason ? text_copy(arena, reason) : NULL});
  }
  return grounds;
}

bool grounds_stand(const Grounds *grounds, const StoredRecording *recording, Inputs *inputs) {
  if (grounds->setting != hash_setting(recording) ||
      grounds->code != hash_code(recording->suite, &grounds->classes))
    return false;
  LIST_EACH (reading, grounds->inputs)
    if (!text_equal(reading->reason, reason_for(inputs, reading->fact)))
      return false;
  return true;
}
