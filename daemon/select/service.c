#include "select/service.h"

#include "base/message.h"
#include "select/compare/compare.h"
#include "select/explain/explain.h"
#include "select/forks/forks.h"
#include "select/jvm.h"
#include "select/queries.h"
#include "select/share/share.h"
#include "select/tested/tested.h"
#include "select/verify/verify.h"

#define REQUEST(name) WINNOW__REQUEST__BODY_##name

// Makes `response` hold a new message of `type` in `field`, and returns that.
#define ANSWER(exchange, field, FIELD, type)                                                       \
  ((exchange)->response->body_case = WINNOW__RESPONSE__BODY_##FIELD,                               \
   (exchange)->response->field = MESSAGE_NEW((exchange)->arena, type))

struct Service {
  Arena *arena;
  Store *store;
  FileCache *files;
  Runs *runs;
  Offers *offers;
};

struct Session {
  Arena *arena;
  Service *service;
  Run *run;         // Begun by this connection, or NULL.
  Jvm *jvm;         // Opened by this connection, or NULL.
  RunStart *start;  // How that was started, in the run that it has joined.
  Sharing *sharing; // NULL until it is needed.
};

typedef struct Exchange {
  Arena *arena;
  Winnow__Response *response;
  Error *err;
} Exchange;

Service *service_new(Store *store) {
  Arena *arena = arena_new();
  return arena_copy(arena, &(Service){arena, store, file_cache_new(), runs_new(), offers_new()},
                    sizeof(Service));
}

void service_free(Service *service) {
  offers_free(service->offers);
  runs_free(service->runs);
  file_cache_free(service->files);
  arena_free(service->arena);
}

Session *session_open(Service *service) {
  Arena *arena = arena_new();
  return arena_copy(arena, &(Session){.arena = arena, .service = service}, sizeof(Session));
}

void session_close(Session *session) {
  if (session->jvm)
    jvm_close(session->jvm);
  if (session->run)
    run_release(session->run);
  arena_free(session->arena);
}

static bool require(bool condition, const char *complaint, Error *err) {
  if (!condition)
    error_set(err, ERROR_BAD_INPUT, "%s", complaint);
  return condition;
}

static bool require_caller(const Winnow__Caller *caller, Error *err) {
  return require(caller && caller->folder[0] == '/', "the caller's folder must be an absolute path",
                 err);
}

static bool begin_run(Session *session, const Winnow__BeginRunRequest *request,
                      const Exchange *exchange) {
  const Service *service = session->service;
  if (!require_caller(request->caller, exchange->err) ||
      !require(!session->run, "this connection has begun a run already", exchange->err) ||
      !run_begin(service->runs, service->store, request, &session->run, exchange->err))
    return false;
  Winnow__RunBegun *begun = ANSWER(exchange, run_begun, RUN_BEGUN, run_begun);
  begun->run = field_of_bytes(exchange->arena, session->run->id);
  return true;
}

static bool end_run(Session *session, const Winnow__EndRunRequest *request,
                    const Exchange *exchange) {
  if (!require(session->run, "this connection has begun no run", exchange->err))
    return false;
  const Service *service = session->service;
  Offer offer = offers_take(service->offers, session->run->project.root, exchange->arena);
  bool ok = run_end(session->run, service->store, request, offer, exchange->arena,
                    ANSWER(exchange, run_summary, RUN_SUMMARY, run_summary), exchange->err);
  run_release(session->run);
  session->run = NULL;
  return ok;
}

static bool open_suite(Session *session, const Winnow__OpenSuiteRequest *request,
                       const Exchange *exchange) {
  const Service *service = session->service;
  Error *err = exchange->err;
  Run *run;
  if (!require(!session->jvm, "this connection has opened a suite already", err) ||
      !require(request->jvm && request->jvm->folder[0] == '/',
               "the JVM's folder must be an absolute path", err) ||
      !run_join(service->runs, bytes_of_field(request->run), &run, err) ||
      !jvm_open(service->store, service->files, run, request, &session->jvm, err))
    return false;
  const Suite *suite = jvm_suite(session->jvm);
  session->start =
      run_note_start(run, start_describe(suite->launch, request->jvm, exchange->arena));
  Winnow__SuiteOpened *opened = ANSWER(exchange, suite_opened, SUITE_OPENED, suite_opened);
  opened->project_roots = (char **)suite->project_roots.items;
  opened->n_project_roots = suite->project_roots.count;
  opened->library_jars = (char **)suite->library_jars.items;
  opened->n_library_jars = suite->library_jars.count;
  return true;
}

static bool advise_on_forks(const Service *service, const Winnow__ForkRequest *request,
                            const Exchange *exchange) {
  Run *run;
  if (!run_join(service->runs, bytes_of_field(request->run), &run, exchange->err))
    return false;
  bool ok = forks_advise(service->store, service->files, run, request, exchange->arena,
                         ANSWER(exchange, fork, FORK, fork_advice), exchange->err);
  run_release(run);
  return ok;
}

static bool end_forks(const Service *service, const Winnow__ForksEnded *request,
                      const Exchange *exchange) {
  Run *run;
  if (!run_join(service->runs, bytes_of_field(request->run), &run, exchange->err))
    return false;
  forks_end(service->store, service->files, run, request, exchange->arena);
  run_release(run);
  ANSWER(exchange, done, DONE, done);
  return true;
}

static bool answer_jvm(const Session *session, const Winnow__Request *request,
                       const Exchange *exchange) {
  Jvm *jvm = session->jvm;
  if (!require(jvm, "this connection has opened no suite", exchange->err))
    return false;
  if (request->body_case == REQUEST(PLAN)) {
    DecisionList decisions = {0};
    bool ok = jvm_plan(jvm, request->plan, exchange->arena, &decisions, exchange->err);
    run_note_found(session->start, decisions);
    Winnow__Selection *selection = ANSWER(exchange, selection, SELECTION, selection);
    selection->decisions = decisions.items;
    selection->n_decisions = decisions.count;
    return ok;
  }
  ANSWER(exchange, done, DONE, done);
  if (request->body_case == REQUEST(TRACE))
    return jvm_take_trace(jvm, request->trace, exchange->arena, exchange->err);
  return jvm_end_execution(jvm, request->close_suite->discard, exchange->err);
}

static bool share(Session *session, const Winnow__ShareRequest *request, const Exchange *exchange) {
  if (!session->sharing)
    session->sharing = sharing_new(session->service->store, session->arena);
  return sharing_answer(session->sharing, request, exchange->arena,
                        ANSWER(exchange, share, SHARE, share_response), exchange->err);
}

// NULL if the request is none.
static const Winnow__Enquiry *enquiry_of(const Winnow__Request *request, Arena *arena) {
  if (request->body_case == REQUEST(WHY)) {
    Winnow__Enquiry *enquiry = MESSAGE_NEW(arena, enquiry);
    enquiry->caller = request->why->caller;
    enquiry->subject = request->why->test;
    return enquiry;
  }
  // These members of the union are all of one type.
  bool is_enquiry = request->body_case >= REQUEST(GRAPH) && request->body_case <= REQUEST(STATS);
  return is_enquiry ? request->graph : NULL;
}

static bool answer_enquiry(const Service *service, const Winnow__Request *request,
                           const Exchange *exchange) {
  Error *err = exchange->err;
  const Winnow__Enquiry *asked = enquiry_of(request, exchange->arena);
  Project project;
  if (!asked)
    return error_set(err, ERROR_BAD_INPUT, "the request is of an unknown kind");
  if (!require_caller(asked->caller, err) ||
      !project_open(service->store, asked->caller->folder, exchange->arena, &project, err))
    return false;
  const Enquiry *enquiry = &(Enquiry){service->store, service->files,  &project, asked->caller,
                                      asked->subject, exchange->arena, err};
  switch (request->body_case) {
  case REQUEST(WHY):
    return explain_why(enquiry, ANSWER(exchange, explanation, EXPLANATION, explanation));
  case REQUEST(GRAPH):
    return explain_graph(enquiry, ANSWER(exchange, graph, GRAPH, test_graph));
  case REQUEST(REACHERS):
    return explain_reachers(enquiry, ANSWER(exchange, reachers, REACHERS, reachers));
  case REQUEST(SUSPECTS):
    return explain_suspects(enquiry, ANSWER(exchange, suspects, SUSPECTS, suspects));
  case REQUEST(REPORT):
    return explain_report(enquiry, ANSWER(exchange, report, REPORT, report));
  case REQUEST(COVERAGE):
    return explain_coverage(enquiry, ANSWER(exchange, coverage, COVERAGE, line_coverage));
  default:
    return explain_stats(enquiry, ANSWER(exchange, stats, STATS, stats));
  }
}

bool session_answer(Session *session, const Winnow__Request *request, Arena *arena,
                    Winnow__Response *response, Error *err) {
  const Service *service = session->service;
  const Exchange *exchange = &(Exchange){arena, response, err};
  switch (request->body_case) {
  case REQUEST(BEGIN_RUN):
    return begin_run(session, request->begin_run, exchange);
  case REQUEST(END_RUN):
    return end_run(session, request->end_run, exchange);
  case REQUEST(FORK):
    return advise_on_forks(service, request->fork, exchange);
  case REQUEST(FORKS_ENDED):
    return end_forks(service, request->forks_ended, exchange);
  case REQUEST(OPEN_SUITE):
    return open_suite(session, request->open_suite, exchange);
  case REQUEST(PLAN):
  case REQUEST(TRACE):
  case REQUEST(CLOSE_SUITE):
    return answer_jvm(session, request, exchange);
  case REQUEST(SELECT):
    return require_caller(request->select->caller, err) &&
           query_select(service->store, service->files, service->offers, request->select, arena,
                        ANSWER(exchange, selection, SELECTION, selection), err);
  case REQUEST(CHANGES):
    response->body_case = WINNOW__RESPONSE__BODY_CHANGES;
    return require_caller(request->changes->caller, err) &&
           (request->changes->tests
                ? tested_versions(service->store, request->changes, arena, &response->changes, err)
                : compare_versions(service->files, request->changes, arena, &response->changes,
                                   err));
  case REQUEST(VERIFY):
    return require_caller(request->verify->caller, err) &&
           verify_versions(request->verify, arena,
                           ANSWER(exchange, verification, VERIFICATION, verification), err);
  case REQUEST(CONFIG):
    return require_caller(request->config->caller, err) &&
           query_config(service->store, request->config, arena,
                        ANSWER(exchange, config, CONFIG, configuration), err);
  case REQUEST(SHARE):
    return share(session, request->share, exchange);
  default:
    return answer_enquiry(service, request, exchange);
  }
}
