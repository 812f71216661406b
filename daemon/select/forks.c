#include "select/forks.h"

#include <string.h>

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "select/ask/census.h"
#include "select/ask/inspect.h"

typedef struct Advisor {
  const Ruling *ruling;
  Census census;
  Table found;   // The tests that the starts have found.
  Table members; // From a class to the IdList of the tests that it has or holds.
  DecisionList skipped;
  Arena *arena;
} Advisor;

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

static char *token_of(const Winnow__ForkRequest *request, const Config *config, Arena *arena) {
  Digester *digester = digester_new();
  digest_piece(digester, bytes_of_text(request->settings));
  digest_piece(digester, bytes_of_text(request->java));
  digest_settings(digester, request->variables, request->n_variables, config,
                  config_ignores_variable);
  digest_settings(digester, request->properties, request->n_properties, config,
                  config_ignores_property);
  return digest_hex(arena, digester_finish(digester));
}

// A script in the place of `java` may choose another JDK tomorrow.
static bool was_started_directly(const Winnow__Jvm *jvm, const char *java, Arena *arena) {
  const char *jdk = path_parent(arena, path_parent(arena, java));
  const char *home = path_real(arena, jvm->java_home);
  return text_equal(home, jdk) || text_equal(home, path_join(arena, jdk, "jre"));
}

// Those of the latest suite that has the token. A fork's number may make several.
static StartList find_starts(const Winnow__RunReport *report, const char *token, const char *java,
                             Arena *arena) {
  StartList starts = {0};
  for (size_t i = 0; report && i < report->n_starts; i++) {
    const Winnow__Launch *launch = report->starts[i]->launch;
    if (launch && launch->jvm && text_equal(launch->jvm->fork_token, token) &&
        was_started_directly(launch->jvm, java, arena) &&
        (!starts.count || text_equal(starts.items[0]->launch->suite_name, launch->suite_name)))
      LIST_PUSH(arena, &starts, report->starts[i]);
  }
  return starts;
}

static void add_member(Advisor *advisor, const char *class, uint32_t test) {
  TableEntry *entry = table_enter(advisor->arena, &advisor->members, bytes_of_text(class));
  IdList *tests = entry->value = entry->value ? entry->value : ARENA_NEW(advisor->arena, IdList);
  if (!tests->count || tests->items[tests->count - 1] != test)
    LIST_PUSH(advisor->arena, tests, test);
}

static Advisor advisor_new(const Ruling *ruling, Arena *arena) {
  Advisor advisor = {.ruling = ruling, .census = census_take(ruling, arena), .arena = arena};
  LIST_EACH (start, ruling->starts)
    for (size_t i = 0; i < (*start)->n_tests; i++)
      table_add(arena, &advisor.found, (*start)->tests[i]);
  for (uint32_t i = 0; i < ruling->tests.count; i++) {
    const Winnow__Test *test = ruling->tests.items[i];
    add_member(&advisor, inspect_class_of(test->name, arena), i);
    for (size_t j = 0; j < test->n_classes; j++)
      add_member(&advisor, test->classes[j], i);
  }
  return advisor;
}

// A test that has run only in a suite, or only in other JVMs, says nothing of these.
static bool is_idle(const Advisor *advisor, const char *class, IdList tests) {
  const Family *family =
      table_get(&advisor->census.families, census_family_of(class, advisor->arena));
  if (!family || !family->is_idle || !text_list_has(&family->classes, class))
    return false;
  LIST_EACH (index, tests) {
    const Winnow__Test *test = advisor->ruling->tests.items[*index];
    if (advisor->ruling->decisions.items[*index]->run || *test->suites ||
        !table_has(&advisor->found, test->name))
      return false;
  }
  return true;
}

static void add_descriptors(Program *program, Winnow__ForkAdvice__SkippedTest *test, Arena *arena) {
  const char *hash = strchr(test->test, '#');
  Table levels = {0}, seen = {0};
  program_supertypes(program, inspect_class_of(test->test, arena), arena, &levels);
  for (size_t i = 0; hash && i < levels.entries.count; i++) {
    const Class *level = program_class(program, table_key(&levels, i));
    for (size_t j = 0; level && j < level->methods.count; j++) {
      const Member *method = &level->methods.items[j];
      if (text_equal(method->name, hash + 1) && method->declaration.annotations.count &&
          table_add(arena, &seen, method->descriptor))
        MESSAGE_PUSH(arena, test, descriptors, (char *)method->descriptor);
    }
  }
}

static void advise_on_class(Advisor *advisor, const char *name, Winnow__ForkAdvice *out) {
  Arena *arena = advisor->arena;
  const char *class = inspect_class_of(name, arena);
  const IdList *members = table_get(&advisor->members, class);
  IdList tests = members ? *members : (IdList){0};
  if (!is_idle(advisor, class, tests))
    return;
  Winnow__ForkAdvice__IdleClass *idle = MESSAGE_NEW(arena, fork_advice__idle_class);
  idle->name = (char *)name;
  LIST_EACH (index, tests) {
    Winnow__Decision *decision = advisor->ruling->decisions.items[*index];
    Winnow__ForkAdvice__SkippedTest *test = MESSAGE_NEW(arena, fork_advice__skipped_test);
    test->test = decision->test;
    test->reason = decision->reason;
    add_descriptors(advisor->ruling->suite->program, test, arena);
    MESSAGE_PUSH(arena, idle, tests, test);
    LIST_PUSH(arena, &advisor->skipped, decision);
  }
  MESSAGE_PUSH(arena, out, idle, idle);
}

// Leaves what a JVM would have left, since explanations go by the last run's snapshot.
static bool stand_in_for_jvm(const Advisor *advisor, Run *run, Error *err) {
  const Ruling *ruling = advisor->ruling;
  const Suite *suite = ruling->suite;
  Winnow__Start renewed = *ruling->starts.items[0];
  renewed.launch = message_copy(advisor->arena, renewed.launch);
  renewed.launch->snapshot = field_of_bytes(advisor->arena, digest_bytes(&suite->snapshot_id));
  if (!store_put_launch(suite->store, run->project.root, renewed.launch, err))
    return false;
  run_note_start(run, &renewed);
  LIST_EACH (start, ruling->starts)
    run_note_start(run, *start);
  run_note_plan(run, true, advisor->skipped, 0);
  return true;
}

static bool skips_all_it_may(const Run *run) {
  return !run->all && !run->shadow && run->audit_percent <= 0 && !run->shard;
}

bool forks_advise(Store *store, FileCache *files, Run *run, const Winnow__ForkRequest *request,
                  Arena *arena, Winnow__ForkAdvice *out, Error *err) {
  out->token = token_of(request, run->project.config, arena);
  if (!skips_all_it_may(run) || request->recorder_version != RECORDER_VERSION)
    return true;
  const Winnow__RunReport *report;
  Error left_to_the_jvm; // It will meet the same, and say so.
  if (!starts_load(store, files, run->project.root, arena, &report, &left_to_the_jvm))
    return true;
  StartList starts = find_starts(report, out->token, request->java, arena);
  // With no caller: the token vouches for the variables.
  Inquiry inquiry = {.store = store, .files = files, .project = &run->project, .no_paths = true};
  Ruling ruling;
  if (!starts.count || !judge_starts(&inquiry, starts, arena, &ruling, &left_to_the_jvm))
    return true;
  Advisor advisor = advisor_new(&ruling, arena);
  for (size_t i = 0; i < request->n_classes; i++)
    advise_on_class(&advisor, request->classes[i], out);
  return !advisor.skipped.count || stand_in_for_jvm(&advisor, run, err);
}
