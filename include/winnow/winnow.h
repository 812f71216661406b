// winnow.h: libwinnow, the client of the winnow daemon. Link with -lwinnow; the static library also
// needs -lprotobuf-c.
//
//     WinnowError error;
//     WinnowClient *client = winnow_connect(NULL, &error);
//     WinnowSelection *selection = client ? winnow_select(client, NULL, &error) : NULL;
//     if (!selection)
//       fprintf(stderr, "%s; all tests run\n", error.message);
//     ...
//     winnow_free(selection);
//     winnow_close(client);
//
// A call that fails returns NULL or false, and fills `error` unless that is NULL. The library
// prints nothing, installs no signal handler and raises no SIGPIPE; it aborts if memory runs out.
// Clients are independent of each other, and each is used by one thread at a time.
#ifndef WINNOW_WINNOW_H
#define WINNOW_WINNOW_H

#include <winnow/answers.h>
#include <winnow/error.h>

#ifdef __cplusplus
extern "C" {
#endif

// The library's version, such as "0.1.0".
const char *winnow_version(void);

// A connection to the daemon of the home that WINNOW_HOME or the XDG variables name.
typedef struct WinnowClient WinnowClient;

// Zero in any field gives its default.
typedef struct WinnowOptions {
  // Fail with WINNOW_NOT_RUNNING where a daemon would otherwise be started.
  bool never_start;
  // The program to start. By default it is WINNOW_DAEMON, or else the winnowd beside the running
  // program, or else the one on PATH.
  const char *daemon;
  // How long to wait for one answer; by default 60 seconds. Connecting, with starting the daemon,
  // takes at most this long, and at most 10 seconds.
  double timeout_seconds;
} WinnowOptions;

// Connects, starting the daemon if none is running. `options` may be NULL.
WinnowClient *winnow_connect(const WinnowOptions *options, WinnowError *error);

// Closes the connection, which ends its run. Answers stay valid. Accepts NULL.
void winnow_close(WinnowClient *client);

// The path of the daemon's socket, valid until the client is closed.
const char *winnow_socket(const WinnowClient *client);

// Changes how long later calls wait for their answer; 0 gives the default.
void winnow_set_timeout(WinnowClient *client, double seconds);

// Frees any answer that a function below returned, with all that it points to. Accepts NULL.
void winnow_free(void *answer);

WinnowStatus *winnow_status(WinnowClient *client, WinnowError *error);

// Stops the daemon, and returns once its process has ended. The client can then only be closed.
bool winnow_stop(WinnowClient *client, WinnowError *error);

// On whose behalf a question is asked. NULL, for the whole or for a field, means this process.
typedef struct WinnowCaller {
  const char *folder;           // Absolute; any folder of the project.
  const char *const *variables; // "KEY=value", up to a NULL.
} WinnowCaller;

// Begins a run, which test JVMs join by its id. It lasts until it is ended or the client is closed.
// With `all`, tests are recorded and none is skipped.
WinnowRun *winnow_begin_run(WinnowClient *client, const WinnowCaller *caller, bool all,
                            WinnowError *error);

enum { WINNOW_MOST_SHARDS = 1000 };

// Zero in any field gives its default. At most one of the first three is set.
typedef struct WinnowRunOptions {
  bool all;             // Record, and skip nothing.
  bool shadow;          // The same, and tell what would have been skipped.
  double audit_percent; // Also run a random sample of the tests that would be skipped.
  uint32_t shard;       // From 1: run only that part of the tests.
  uint32_t shards;
  // The same for every shard, as from winnow_plan_shards(). Other tests go by their name's hash.
  const WinnowPlacement *const *placements;
  size_t placement_count;
} WinnowRunOptions;

// As winnow_begin_run(). `options` may be NULL. Wrong ones fail with WINNOW_BAD_INPUT.
WinnowRun *winnow_begin_run_with_options(WinnowClient *client, const WinnowCaller *caller,
                                         const WinnowRunOptions *options, WinnowError *error);

// Divides the recorded tests into shards that take about the same time.
WinnowShardPlan *winnow_plan_shards(WinnowClient *client, const WinnowCaller *caller,
                                    uint32_t shards, WinnowError *error);

WinnowSummary *winnow_end_run(WinnowClient *client, WinnowError *error);

// The same, and keeps the run's first warning and note for `winnow doctor`. Each may be NULL.
WinnowSummary *winnow_end_run_with_remarks(WinnowClient *client, const char *warning,
                                           const char *note, WinnowError *error);

// Decides on the tests of each suite that has run. A test that the answer does not name must run.
// Fails with WINNOW_STALE when classes are older than their sources.
WinnowSelection *winnow_select(WinnowClient *client, const WinnowCaller *caller,
                               WinnowError *error);

typedef enum WinnowTool {
  WINNOW_ANY_TOOL = 1, // No text: for `nothing_to_run` alone.
  WINNOW_SUREFIRE = 2, // An excludes file.
  WINNOW_GRADLE = 3,   // An init script.
  WINNOW_CONSOLE = 4   // Arguments of JUnit's console launcher, one to a line.
} WinnowTool;

// As winnow_select(), with a filter for that tool.
WinnowSelection *winnow_select_with_filter(WinnowClient *client, const WinnowCaller *caller,
                                           WinnowTool tool, WinnowError *error);

// As winnow_select(), but takes whole test classes, by the classes that they use directly. It is a
// yardstick for measurements, and not safe: it may leave out a test that would fail.
WinnowSelection *winnow_select_by_class(WinnowClient *client, const WinnowCaller *caller,
                                        WinnowError *error);

// As winnow_select(), but any change to code that a test ran makes it run, to show what proofs
// save.
WinnowSelection *winnow_select_without_proofs(WinnowClient *client, const WinnowCaller *caller,
                                              WinnowError *error);

// Explains `test`, which is pkg.Class#method or an unambiguous end of it; or, given NULL, the whole
// last run.
WinnowExplanation *winnow_why(WinnowClient *client, const WinnowCaller *caller, const char *test,
                              WinnowError *error);

// Lists the atomic changes and refactorings between two folders, jars or git revisions. A NULL
// `before` is HEAD, and a NULL `after` the working tree.
WinnowChanges *winnow_changes(WinnowClient *client, const WinnowCaller *caller, const char *before,
                              const char *after, WinnowError *error);

// The same, with the tests that exercise each refactoring and those that no longer compile.
WinnowChanges *winnow_changes_with_tests(WinnowClient *client, const WinnowCaller *caller,
                                         const char *before, const char *after, WinnowError *error);

typedef struct WinnowVerifyOptions {
  const char *before, *after;           // Each a class folder, a jar or a built project.
  const char *before_name, *after_name; // What to call them in messages; NULL for those paths.
  const char *const *ignored;           // Patterns of files that may differ. Classes never may.
  size_t ignored_count;
} WinnowVerifyOptions;

// Tells whether all that differs between two built versions is proved to preserve behaviour. Fails
// with WINNOW_BAD_INPUT if a side has no classes, and WINNOW_STALE if they are older than its
// sources.
WinnowVerification *winnow_verify(WinnowClient *client, const WinnowCaller *caller,
                                  const WinnowVerifyOptions *options, WinnowError *error);

// Lists the rules in force. A mistake in .winnow.yml fails with WINNOW_BAD_INPUT and its line.
WinnowConfig *winnow_config(WinnowClient *client, const WinnowCaller *caller, WinnowError *error);

// Sends any packed Request of protocol.proto, and returns its packed Response. It reaches what has
// no function here, such as graphs, suspects and coverage. A Failure becomes `error`.
WinnowPacked *winnow_exchange(WinnowClient *client, const void *request, size_t size,
                              WinnowError *error);

#ifdef __cplusplus
}
#endif

#endif
