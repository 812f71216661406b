// A program that knows winnow only by its public headers.
#include <stdio.h>
#include <winnow/winnow.h>

// The library has a function of this name too, and must not clash with ours or call it.
int arena_new(void);
int arena_new(void) {
  return 0;
}

static bool report_run(WinnowClient *client, WinnowError *error) {
  WinnowRun *run = winnow_begin_run(client, NULL, false, error);
  WinnowSummary *summary = run ? winnow_end_run(client, error) : NULL;
  WinnowSelection *selection = summary ? winnow_select(client, NULL, error) : NULL;
  bool ok = selection != NULL;
  if (ok)
    printf("ran %u, decided %zu\n", (unsigned)summary->ran, selection->count);
  winnow_free(selection);
  winnow_free(summary);
  winnow_free(run);
  return ok;
}

int main(void) {
  WinnowError error;
  WinnowClient *client = winnow_connect(NULL, &error);
  if (!client || !report_run(client, &error)) {
    fprintf(stderr, "%s\n", error.message);
    return 1;
  }
  if (!winnow_changes(client, NULL, "no such version", NULL, &error))
    printf("bad input: %d\n", error.code == WINNOW_BAD_INPUT);
  WinnowStatus *status = winnow_status(client, NULL);
  printf("stopped: %d\n", winnow_stop(client, NULL));
  if (!winnow_status(client, &error))
    printf("disconnected: %d\n", error.code == WINNOW_DISCONNECTED);
  winnow_close(client);
  printf("socket: %s\n", status ? status->socket : "");
  winnow_free(status);
  return 0;
}
