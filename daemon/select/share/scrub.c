#include "select/share/scrub.h"

#include <ctype.h>
#include <string.h>

#include "base/file.h"
#include "base/message.h"
#include "base/table.h"
#include "base/text.h"
#include "graph/recording.h"
#include "select/rules/inputs.h"
#include "select/suite/flags.h"
#include "select/suite/project.h"

// A shorter value is no secret, and equals a name by chance too often.
enum { SHORTEST_SECRET = 8 };

static const char WITHHELD_VALUE[] = "?"; // No file has it.

// Settings that say where a machine keeps things. All tests read files there.
static const char *const PLACES[] = {"HOME", "JAVA_HOME", "TMPDIR", "USER", "localRepository"};

typedef struct Scrubber {
  TextList checkouts;
  Table values; // The digests of those that were read by name.
  Arena *arena;
} Scrubber;

static bool is_name_byte(char byte) {
  return isalnum((unsigned char)byte) || (unsigned char)byte >= 0x80 || byte == '.' ||
         byte == '_' || byte == '-';
}

// Returns where the text has a checkout's path, or NULL.
static const char *find_checkout(const Scrubber *scrubber, const char *text, size_t *length) {
  if (!strchr(text, '/'))
    return NULL;
  LIST_EACH (checkout, scrubber->checkouts) {
    *length = strlen(*checkout);
    for (const char *at = text; *length > 1 && (at = strstr(at, *checkout)); at++)
      if ((at == text || !is_name_byte(at[-1])) && !is_name_byte(at[*length]))
        return at;
  }
  return NULL;
}

static bool has_checkout(const Scrubber *scrubber, const char *text) {
  return find_checkout(scrubber, text, &(size_t){0}) != NULL;
}

static bool is_value(const Scrubber *scrubber, const char *start, size_t size) {
  if (size < SHORTEST_SECRET || !scrubber->values.entries.count)
    return false;
  Digest digest =
      project_digest_value(&(Project){.root = ""}, (Bytes){(const uint8_t *)start, size});
  return table_find(&scrubber->values, digest_bytes(&digest)) != NULL;
}

// Whether a value is all of the text, a folder above it, its host, or its file name with or without
// the extension. A folder's own name is too often that of a package.
static bool has_value(const Scrubber *scrubber, const char *text, bool is_folder) {
  const char *name = path_name(text), *dot = strrchr(name, '.'), *colon = strrchr(text, ':');
  for (const char *end = text; *text == '/' && (end = strchr(end + 1, '/'));)
    if (is_value(scrubber, text, (size_t)(end - text)) ||
        is_value(scrubber, text, (size_t)(end + 1 - text)))
      return true;
  return is_value(scrubber, text, strlen(text)) ||
         (colon && is_value(scrubber, text, (size_t)(colon - text))) ||
         (!is_folder && name != text && is_value(scrubber, name, strlen(name))) ||
         (!is_folder && dot && is_value(scrubber, name, (size_t)(dot - name)));
}

static bool is_private(const Scrubber *scrubber, const char *text, bool is_folder) {
  return has_checkout(scrubber, text) || has_value(scrubber, text, is_folder);
}

static bool is_place(const Winnow__Fact *fact) {
  for (size_t i = 0; i < COUNT_OF(PLACES); i++)
    if (text_equal(fact->name, PLACES[i]))
      return true;
  return fact->kind == FACT(PROPERTY) && flag_is_early_property(fact->name) &&
         !text_starts_with(fact->name, "javax.");
}

static void note_values(Scrubber *scrubber, const Winnow__RecordingChunk *chunk) {
  for (size_t i = 0; i < chunk->n_facts; i++) {
    const Winnow__Fact *fact = chunk->facts[i];
    if ((fact->kind == FACT(VARIABLE) || fact->kind == FACT(PROPERTY)) && fact->value.len &&
        !is_place(fact))
      table_enter(scrubber->arena, &scrubber->values, bytes_of_field(fact->value));
  }
}

// A program in the checkout keeps its path from there, which `external.programs` may match.
static void relate_program(const Scrubber *scrubber, Winnow__Fact *fact) {
  size_t length = 0;
  if (find_checkout(scrubber, fact->name, &length) == fact->name)
    fact->name = text_format(scrubber->arena, ".%s", fact->name + length);
}

static bool must_withhold(const Scrubber *scrubber, const Winnow__Fact *fact) {
  switch (fact->kind) {
  case FACT(FILE_KIND):
  case FACT(FILE_SIZE):
  case FACT(FILE_CONTENT):
    return is_private(scrubber, fact->name, fact->value.len && fact->value.data[0] == 'd') ||
           has_checkout(scrubber, fact->member);
  case FACT(PROCESS):
  case FACT(CONNECTION):
  case FACT(VARIABLE):
  case FACT(PROPERTY):
    return is_private(scrubber, fact->name, false);
  case FACT(LOOKUP):
    return has_checkout(scrubber, fact->name) || is_value(scrubber, fact->name, strlen(fact->name));
  default:
    for (size_t i = 0; i < fact->n_settings; i++)
      if (has_checkout(scrubber, fact->settings[i]->key))
        return true;
    return false;
  }
}

static Winnow__Fact *scrub_fact(const Scrubber *scrubber, Winnow__Fact *fact) {
  if (fact->kind == FACT(PROCESS))
    relate_program(scrubber, fact);
  // What a JVM wrote itself has been followed up already, and is named only for people.
  bool is_own_state = (fact->kind == FACT(FILL) || fact->kind == FACT(STATE_READ)) && !*fact->name;
  if (is_own_state && is_private(scrubber, fact->member, false))
    fact->member = (char *)WITHHELD_NAME;
  if (!must_withhold(scrubber, fact))
    return fact;
  Winnow__Fact *withheld = MESSAGE_NEW(scrubber->arena, fact);
  withheld->kind = FACT(FILE_KIND);
  withheld->method = fact->method;
  withheld->name = (char *)WITHHELD_NAME;
  withheld->value = field_of_bytes(scrubber->arena, bytes_of_text(WITHHELD_VALUE));
  return withheld;
}

// Names of spans are for people. That of a cache is its key, such as a database's address.
static void scrub_span(const Scrubber *scrubber, Winnow__Span *span) {
  if (span->kind == SPAN(CACHED) && !text_equal(span->name, "application context"))
    span->name = "data of a library";
  else if (span->kind == SPAN(SHARED_STATE) ? is_private(scrubber, span->name, false)
                                            : has_checkout(scrubber, span->name))
    span->name = (char *)WITHHELD_NAME;
}

// A test that is named after its checkout has another name in every other.
static bool names_checkout(const Scrubber *scrubber, const Winnow__Test *test) {
  for (size_t i = 0; i < test->n_needs; i++)
    if (has_checkout(scrubber, test->needs[i]))
      return true;
  return has_checkout(scrubber, test->name) || has_checkout(scrubber, test->group);
}

void scrub_recording(Winnow__SharedRecording *shared, TextList checkouts, Arena *arena) {
  Scrubber scrubber = {.checkouts = checkouts, .arena = arena};
  shared->header->suite = (ProtobufCBinaryData){0};
  for (size_t i = 0; i < shared->n_chunks; i++)
    note_values(&scrubber, shared->chunks[i]);
  for (size_t i = 0; i < shared->n_chunks; i++) {
    Winnow__RecordingChunk *chunk = shared->chunks[i];
    for (size_t j = 0; j < chunk->n_facts; j++)
      chunk->facts[j] = scrub_fact(&scrubber, chunk->facts[j]);
    for (size_t j = 0; j < chunk->n_spans; j++)
      scrub_span(&scrubber, chunk->spans[j]);
  }
  size_t kept = 0;
  for (size_t i = 0; i < shared->n_records; i++)
    if (!names_checkout(&scrubber, shared->records[i]->test))
      shared->records[kept++] = shared->records[i];
  shared->n_records = kept;
}
