#include "select/suite/packaging.h"

#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"

// What JarWatch.java names like entries: where the root is, all its names, and all its content.
static const char PLACE[] = "<place>", NAMES[] = "<names>", CONTENT[] = "<content>";

static bool is_about_whole(const char *entry) {
  return text_equal(entry, ".") || text_equal(entry, PLACE) || text_equal(entry, NAMES) ||
         text_equal(entry, CONTENT);
}

static const char *entry_in(const char *path, const char *root) {
  return text_equal(root, ".") ? NULL : path_inside(path, root);
}

// The innermost module whose place, or else origin, has the path.
static const Module *find_module(const Suite *suite, const char *path, bool by_place,
                                 const char **entry) {
  const Module *found = NULL;
  size_t longest = 0;
  LIST_EACH (module, suite->modules) {
    const char *root = by_place ? module->place : module->origin;
    if (strlen(root) > longest && entry_in(path, root)) {
      found = module;
      longest = strlen(root);
      *entry = entry_in(path, root);
    }
  }
  return found;
}

static Digest digest_jar(const Suite *suite, const Module *jar, bool with_content, Arena *arena) {
  Digester *digester = digester_new();
  TABLE_EACH (entry, jar->entries) {
    digester_add(digester, (Bytes){entry->key.data, entry->key.size + 1});
    const char *path = path_join(arena, jar->place, (const char *)entry->key.data);
    if (with_content && !config_ignores_file(suite->project->config, path))
      digester_add(digester, digest_bytes(entry->value));
  }
  return digester_finish(digester);
}

static Bytes tagged(char tag, Digest digest, Arena *arena) {
  Buffer value = {.arena = arena};
  buffer_add(&value, &tag, 1);
  buffer_add(&value, &digest, sizeof digest);
  return buffer_bytes(&value);
}

// Whoever has an entry can ask for its size and checksum unseen, so the content always counts.
static Bytes value_in_jar(const Suite *suite, const Module *jar, const char *entry, Arena *arena) {
  if (text_equal(entry, NAMES))
    return tagged('d', digest_jar(suite, jar, false, arena), arena);
  if (text_equal(entry, CONTENT))
    return tagged('f', digest_jar(suite, jar, true, arena), arena);
  const Digest *digest = table_get(&jar->entries, entry);
  if (digest)
    return tagged('f', *digest, arena);
  bool is_folder = table_has(&jar->entries, text_format(arena, "%s/", entry));
  return bytes_of_text(is_folder || is_about_whole(entry) ? "d" : "-");
}

void packaging_complete(const Suite *suite, Winnow__Fact *fact, Arena *arena) {
  const char *entry = NULL;
  const Module *module = find_module(suite, fact->name, true, &entry);
  // The folder that names the suite has no other form.
  if (!module || (!module->is_jar && text_equal(module->place, suite->name)))
    return;
  if (module->is_jar && text_equal(entry, "."))
    return;
  fact->member = text_format(arena, "%s/%s", module->origin, entry);
  if (module->is_jar)
    fact->value = field_of_bytes(arena, value_in_jar(suite, module, entry, arena));
}

static bool is_in_place(const Module *module, const Winnow__Fact *fact, const char *entry) {
  return text_equal(entry_in(fact->name, module->place), entry);
}

static bool lacks(const Suite *suite, const Module *module, const char *entry, Arena *arena) {
  if (module->is_jar)
    return value_in_jar(suite, module, entry, arena).data[0] == '-';
  struct stat info;
  const char *folder = path_join(arena, suite->project->root, module->place);
  return stat(path_join(arena, folder, entry), &info) != 0;
}

// What was found came with a URL, which shows the form. Only a miss is the same in every form.
const char *packaging_difference(const Suite *suite, const Winnow__Fact *fact, Arena *arena) {
  if (!*fact->member)
    return NULL;
  const char *entry = NULL;
  const Module *module = find_module(suite, fact->member, false, &entry);
  if (!module)
    return text_format(arena, "%s has left the class path", fact->name);
  if (is_in_place(module, fact, entry))
    return NULL;
  if (is_about_whole(entry))
    return text_format(arena, "the test asked about its folder or jar, and code now comes from %s",
                       module->place);
  bool was_missed = bytes_equal(bytes_of_field(fact->value), bytes_of_text("-"));
  if (was_missed && lacks(suite, module, entry, arena))
    return NULL;
  return text_format(arena, "the test looked for %s, which now comes from %s", entry,
                     module->place);
}

Bytes packaging_value(const Suite *suite, const Winnow__Fact *fact, Arena *arena) {
  const char *entry = NULL;
  const Module *module = *fact->member ? find_module(suite, fact->member, false, &entry) : NULL;
  return module && module->is_jar && is_in_place(module, fact, entry)
             ? value_in_jar(suite, module, entry, arena)
             : (Bytes){0};
}
