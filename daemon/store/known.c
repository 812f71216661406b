#include "store/known.h"

#include "base/message.h"
#include "base/text.h"

enum { LASTING_MARK_LIMIT = 32, RECENT_MARK_LIMIT = 96, CHECKOUT_LIMIT = 256 };

static bool has_mark(MarkList marks, ProtobufCBinaryData mark) {
  LIST_EACH (each, marks)
    if (bytes_equal(bytes_of_field(*each), bytes_of_field(mark)))
      return true;
  return false;
}

MarkList known_join_marks(MarkList first, MarkList second, size_t limit, Arena *arena) {
  const MarkList parts[] = {first, second};
  MarkList joined = {0};
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    LIST_EACH (mark, parts[i])
      if (joined.count < limit && !has_mark(joined, *mark))
        LIST_PUSH(arena, &joined, *mark);
  return joined;
}

static TextList join_texts(TextList first, TextList second, size_t limit, Arena *arena) {
  const TextList parts[] = {first, second};
  TextList joined = {0};
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    LIST_EACH (text, parts[i])
      if (joined.count < limit && !text_list_has(&joined, *text))
        LIST_PUSH(arena, &joined, *text);
  return joined;
}

static bool has_marks(MarkList known, MarkList marks) {
  LIST_EACH (mark, marks)
    if (!has_mark(known, *mark))
      return false;
  return true;
}

static bool has_texts(TextList known, TextList texts) {
  LIST_EACH (text, texts)
    if (!text_list_has(&known, *text))
      return false;
  return true;
}

bool known_covers(const Winnow__KnownProject *known, const Winnow__KnownProject *news) {
  return known &&
         (known->n_lasting_marks >= LASTING_MARK_LIMIT ||
          has_marks(MARKS(known, lasting_marks), MARKS(news, lasting_marks))) &&
         has_marks(MARKS(known, recent_marks), MARKS(news, recent_marks)) &&
         has_texts(TEXTS(known, suites), TEXTS(news, suites)) &&
         has_texts(TEXTS(known, checkouts), TEXTS(news, checkouts));
}

Winnow__KnownProject *known_join(const Winnow__KnownProject *known,
                                 const Winnow__KnownProject *news, Arena *arena) {
  MarkList lasting = known_join_marks(MARKS(known, lasting_marks), MARKS(news, lasting_marks),
                                      LASTING_MARK_LIMIT, arena);
  MarkList recent = known_join_marks(MARKS(news, recent_marks), MARKS(known, recent_marks),
                                     RECENT_MARK_LIMIT, arena);
  TextList suites = join_texts(TEXTS(known, suites), TEXTS(news, suites), SIZE_MAX, arena);
  TextList checkouts =
      join_texts(TEXTS(news, checkouts), TEXTS(known, checkouts), CHECKOUT_LIMIT, arena);
  Winnow__KnownProject *joined = MESSAGE_NEW(arena, known_project);
  joined->lasting_marks = lasting.items;
  joined->n_lasting_marks = lasting.count;
  joined->recent_marks = recent.items;
  joined->n_recent_marks = recent.count;
  joined->suites = (char **)suites.items;
  joined->n_suites = suites.count;
  joined->checkouts = (char **)checkouts.items;
  joined->n_checkouts = checkouts.count;
  return joined;
}
