// doctor.c: `winnow doctor`. It checks what `winnow run` itself needs; `winnowd --examine` looks at
// the project and the store.
#include <inttypes.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/message.h"
#include "base/text.h"
#include "capture.h"
#include "command.h"
#include "encode.h"
#include "java_options.h"
#include "print.h"
#include "protocol.pb-c.h"
#include "recorder.h"
#include "server/wire/home.h"

#define STATUS(name) WINNOW__EXAMINATION__CHECK__STATUS__##name

enum { DAEMON_TIMEOUT_SECONDS = 10 };

typedef Winnow__Examination__Check Check;

typedef struct Doctor {
  Arena *arena;
  LIST(const Check *) checks;
  size_t problems, warnings;
} Doctor;

static void keep(Doctor *doctor, const Check *check) {
  LIST_PUSH(doctor->arena, &doctor->checks, check);
  doctor->warnings += check->status == STATUS(WARNING);
  doctor->problems += check->status > STATUS(WARNING);
}

static void note(Doctor *doctor, const char *topic, Winnow__Examination__Check__Status status,
                 const char *found, const char *advice) {
  Check *check = MESSAGE_NEW(doctor->arena, examination__check);
  check->topic = (char *)topic;
  check->status = status;
  check->found = text_copy(doctor->arena, found);
  check->advice = (char *)advice;
  keep(doctor, check);
}

static void check_recorder(Doctor *doctor) {
  Arena *arena = doctor->arena;
  Recorder recorder;
  Error err;
  if (!recorder_find(arena, &recorder, &err))
    note(doctor, "recorder", STATUS(PROBLEM), err.message,
         "build or install winnow again with its recorder, at a path with no '='");
  else if (!file_exists(path_join(arena, recorder.folder, "winnow.init.gradle")))
    note(doctor, "recorder", STATUS(WARNING),
         text_format(arena, "%s lacks winnow.init.gradle, which Gradle needs", recorder.folder),
         "build or install winnow again");
  else
    note(doctor, "recorder", STATUS(OK), recorder.folder, "");
  const char *temporary = getenv("TMPDIR");
  temporary = temporary && *temporary ? temporary : "/tmp";
  if (!folder_exists(temporary) || access(temporary, W_OK | X_OK) != 0)
    note(doctor, "recorder", STATUS(PROBLEM),
         text_format(arena, "a run cannot make its folder in '%s'", temporary),
         "set TMPDIR to a folder that you may write to");
}

static void check_daemon(Doctor *doctor, double seconds) {
  WinnowError error;
  WinnowClient *client =
      winnow_connect(&(WinnowOptions){.never_start = true, .timeout_seconds = seconds}, &error);
  WinnowStatus *status = client ? winnow_status(client, &error) : NULL;
  if (!status && error.code == WINNOW_NOT_RUNNING) {
    note(doctor, "daemon", STATUS(OK), "not running; it is started when it is needed", "");
  } else if (!status) {
    note(doctor, "daemon", STATUS(PROBLEM), error.message,
         "see winnowd.log in winnow's home; end the process if 'winnow stop' does not");
  } else {
    bool is_ours = text_equal(status->version, winnow_version());
    note(doctor, "daemon", is_ours ? STATUS(OK) : STATUS(WARNING),
         text_format(doctor->arena, "winnowd %s is running, with pid %" PRIu32 ", at %s",
                     status->version, status->pid, status->socket),
         is_ours ? "" : "it is of another version: run 'winnow stop'");
  }
  winnow_free(status);
  winnow_close(client);
}

static const Winnow__Examination *examine(double seconds, Arena *arena, Error *err) {
  const char *program = home_daemon_program(arena);
  Captured done;
  if (!capture_run((const char *const[]){program, "--examine", NULL}, seconds, arena, &done, err))
    return NULL;
  const Winnow__Examination *examination =
      done.status ? NULL
                  : message_unpack(arena, &winnow__examination__descriptor,
                                   (Bytes){(const uint8_t *)done.output, done.size});
  if (examination && examination->n_checks)
    return examination;
  if (WIFSIGNALED(done.status))
    error_set(err, ERROR_IO, "'%s' was killed by signal %d; the store may be damaged", program,
              WTERMSIG(done.status));
  else
    error_set(err, ERROR_IO, "'%s' did not examine the project%s%s", program,
              *done.complaint ? ": " : "", done.complaint);
  return NULL;
}

static void check_project(Doctor *doctor, double seconds) {
  Error err;
  const Winnow__Examination *examination = examine(seconds, doctor->arena, &err);
  if (!examination)
    note(doctor, "daemon", STATUS(PROBLEM), err.message,
         "see that the winnowd of this winnow is beside it, on the PATH or at WINNOW_DAEMON");
  for (size_t i = 0; examination && i < examination->n_checks; i++)
    keep(doctor, examination->checks[i]);
}

static const char *status_name(const Check *check) {
  return check->status == STATUS(OK)        ? "ok"
         : check->status == STATUS(WARNING) ? "warning"
                                            : "problem";
}

static void print_text(const Doctor *doctor) {
  LIST_EACH (each, doctor->checks) {
    print_line("%-8s %-14s %s", status_name(*each), (*each)->topic, (*each)->found);
    if (*(*each)->advice)
      print_line("%-23s -> %s", "", (*each)->advice);
  }
  print_note("%s, %s", show_count(doctor->arena, doctor->problems, "problem"),
             show_count(doctor->arena, doctor->warnings, "warning"));
}

static void print_json(const Doctor *doctor) {
  json_t *checks = json_array();
  LIST_EACH (each, doctor->checks)
    json_array_append_new(checks,
                          json_pack("{so ss so so}", "topic", encode_text((*each)->topic), "status",
                                    status_name(*each), "found", encode_text((*each)->found),
                                    "advice", encode_text_or_null((*each)->advice)));
  encode_print(json_pack("{sb so}", "ok", !doctor->problems, "checks", checks));
}

static int run(const Invocation *invocation) {
  Doctor doctor = {.arena = invocation->arena};
  double seconds = PROMPT_TIMEOUT_SECONDS;
  WinnowError error;
  if (!command_timeout(&seconds, &error)) {
    note(&doctor, "daemon", STATUS(PROBLEM), error.message, "correct it, or unset it");
    seconds = PROMPT_TIMEOUT_SECONDS;
  }
  java_options_remove_agent(doctor.arena);
  check_recorder(&doctor);
  check_daemon(&doctor, seconds < DAEMON_TIMEOUT_SECONDS ? seconds : DAEMON_TIMEOUT_SECONDS);
  check_project(&doctor, seconds);
  if (invocation->format == FORMAT_JSON)
    print_json(&doctor);
  else
    print_text(&doctor);
  return doctor.problems ? EXIT_PROBLEM_FOUND : EXIT_OK;
}

const Command doctor_command = {
    .name = "doctor",
    .synopsis = "[--format text|json]",
    .summary = "say what stands in winnow's way here, and what to do",
    .description =
        "Says what it finds of the recorder, the daemon, the project and its configuration,\n"
        "the store, the JDK, the build, the test frameworks and the last run, and what to\n"
        "do about each thing that is amiss. Starts neither a build nor a daemon, and\n"
        "changes nothing. Exits with 11 if there is a problem; warnings do not count.",
    .options = OPTION_FORMAT,
    .run = run,
};
