#include "explain/words.h"

#include <ctype.h>

#include "base/text.h"
#include "print.h"

const char *words_of_enum(const ProtobufCEnumDescriptor *type, int value, Arena *arena) {
  const ProtobufCEnumValue *known = protobuf_c_enum_descriptor_get_value(type, value);
  char *name = text_copy(arena, known ? known->name : "unknown");
  for (char *next = name; *next; next++)
    *next = (char)tolower((unsigned char)*next);
  return name;
}

const char *words_of_cause(Winnow__Decision__Cause cause, Arena *arena) {
  return words_of_enum(&winnow__decision__cause__descriptor, (int)cause, arena);
}

const char *words_of_change(const Winnow__Change *change, Arena *arena) {
  return show_change(arena, &(WinnowChange){.kind = change->kind,
                                            .subject = change->subject,
                                            .file = change->file,
                                            .line = change->line});
}

const char *words_of_verdict(const Winnow__Change *change, Arena *arena) {
  return show_verdict(arena, &(WinnowChange){.verdict = change->verdict, .cause = change->cause});
}

const char *words_of_refactoring(const Winnow__TaggedRefactoring *refactoring, Arena *arena) {
  return text_format(arena, "%s [%s]", refactoring->description, refactoring->tag);
}

const char *words_of_suspect(const Winnow__Suspects__Suspect *suspect, Arena *arena) {
  return suspect->change ? words_of_change(suspect->change, arena) : suspect->subject;
}

static const char *remedy_for_change(const Winnow__Decision *decision) {
  const Winnow__Change *change = decision->change;
  if (change && text_equal(change->kind, "CSFI"))
    return "every user of a class depends on its initialiser; move a value that often changes "
           "into a class of its own";
  if (*decision->inherited_from)
    return "the tests inherit this from set-up or shared state; they depend on less if they "
           "share less";
  if (change && text_equal(change->verdict, "unproved"))
    return "if this was meant as a refactoring, make it in smaller steps, which are easier to "
           "prove; 'winnow report' shows how far the proof got";
  return "none is needed if behaviour was meant to change; 'winnow report' shows where it does";
}

const char *words_of_remedy(const Winnow__Decision *decision) {
  switch (decision->cause) {
  case CAUSE(NEW):
    return "they are recorded now; in CI, keep the folder WINNOW_HOME from build to build";
  case CAUSE(FAILED):
    return "they run until they pass; 'winnow suspects' ranks the changes that they meet";
  case CAUSE(INCOMPLETE):
    return "let each run to its end once, with all its invocations";
  case CAUSE(CHANGE):
    return remedy_for_change(decision);
  case CAUSE(INPUT):
    return "if that cannot change a test's result, list it under 'ignore' in .winnow.yml";
  case CAUSE(ENVIRONMENT):
    return "keep the JDK, its flags and the libraries the same from run to run";
  case CAUSE(OTHER_PROCESS):
    return "if no project code is behind it, list it under 'external' in .winnow.yml";
  case CAUSE(GROUP):
    return "tests that share an instance or an order run together; make them independent";
  case CAUSE(CONFIGURED):
    return "narrow 'always-run' in .winnow.yml";
  case CAUSE(ASKED):
    return "use 'winnow run' without --all, and leave any check of coverage to a full run";
  case CAUSE(SHADOW):
    return "use 'winnow run' without --shadow";
  case CAUSE(AUDIT):
    return "give --audit a smaller percentage";
  default:
    return "see 'winnow doctor'";
  }
}
