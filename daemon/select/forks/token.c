#include "select/forks/token.h"

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "select/suite/suite.h"

typedef bool Ignores(const Config *config, const char *key);

static void digest_piece(Digester *digester, Bytes piece) {
  digester_add(digester, (Bytes){(const uint8_t *)&piece.size, sizeof piece.size});
  digester_add(digester, piece);
}

static void digest_settings(Digester *digester, Winnow__Setting *const *settings, size_t count,
                            const Config *config, Ignores *ignores) {
  for (size_t i = 0; i < count; i++)
    if (!ignores(config, settings[i]->key)) {
      digest_piece(digester, bytes_of_text(settings[i]->key));
      digest_piece(digester, bytes_of_field(settings[i]->value));
    }
  digest_piece(digester, bytes_of_text("="));
}

bool token_make(FileCache *files, const Project *project, const Winnow__ForkRequest *request,
                Arena *arena, char **out, Error *err) {
  // A launch has only where its class path led, and links and manifests may lead elsewhere now.
  Winnow__Jvm *jvm = MESSAGE_NEW(arena, jvm);
  jvm->folder = "/";
  jvm->class_path = request->class_path;
  jvm->n_class_path = request->n_class_path;
  TextList paths = {0};
  if (!suite_resolve_class_path(files, project, jvm, arena, &paths, err))
    return false;
  Digester *digester = digester_new();
  digest_piece(digester, bytes_of_text(request->settings));
  digest_piece(digester, bytes_of_text(request->java));
  digest_settings(digester, request->variables, request->n_variables, project->config,
                  config_ignores_variable);
  digest_settings(digester, request->properties, request->n_properties, project->config,
                  config_ignores_property);
  LIST_EACH (path, paths)
    digest_piece(digester, bytes_of_text(*path));
  *out = digest_hex(arena, digester_finish(digester));
  return true;
}

// A script in the place of `java` may choose another JDK tomorrow.
static bool was_started_directly(const Winnow__Jvm *jvm, const char *java, Arena *arena) {
  const char *jdk = path_parent(arena, path_parent(arena, java));
  const char *home = path_real(arena, jvm->java_home);
  return text_equal(home, jdk) || text_equal(home, path_join(arena, jdk, "jre"));
}

static bool are_of_one_suite_and_run(const Winnow__Start *a, const Winnow__Start *b) {
  return a->time_micros == b->time_micros &&
         text_equal(a->launch->suite_name, b->launch->suite_name);
}

StartList token_find_starts(const Winnow__RunReport *report, const char *token, const char *java,
                            Arena *arena) {
  StartList starts = {0};
  for (size_t i = 0; report && i < report->n_starts; i++) {
    Winnow__Start *start = report->starts[i];
    const Winnow__Jvm *jvm = start->launch ? start->launch->jvm : NULL;
    if (jvm && text_equal(jvm->fork_token, token) && was_started_directly(jvm, java, arena) &&
        (!starts.count || are_of_one_suite_and_run(starts.items[0], start)))
      LIST_PUSH(arena, &starts, start);
  }
  return starts;
}
