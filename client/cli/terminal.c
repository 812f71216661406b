#include "terminal.h"

#include <poll.h>
#include <pthread.h>
#include <stdlib.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "base/text.h"

enum { TICK_MILLIS = 500 };

static pthread_t ticker;
static int wait_is_over = -1; // An eventfd, while the ticker runs.

static bool is_terminal(FILE *stream) {
  return isatty(fileno(stream)) && !text_equal(getenv("TERM"), "dumb");
}

const char *terminal_style(FILE *stream, Style style) {
  static const char *const sequences[] = {[STYLE_PLAIN] = "\033[0m",
                                          [STYLE_HEADING] = "\033[1m",
                                          [STYLE_GOOD] = "\033[36m",
                                          [STYLE_ALARM] = "\033[1;33m",
                                          [STYLE_FAINT] = "\033[2m"};
  const char *no_colour = getenv("NO_COLOR");
  return is_terminal(stream) && !(no_colour && *no_colour) ? sequences[style] : "";
}

static void *tick(void *unused) {
  struct pollfd end = {.fd = wait_is_over, .events = POLLIN};
  int ticks = 0;
  while (poll(&end, 1, TICK_MILLIS) == 0)
    (void)fprintf(stderr, "\rwinnow: working, %.1f s", ++ticks * TICK_MILLIS / 1000.0);
  if (ticks)
    (void)fputs("\r\033[K", stderr);
  return unused;
}

void terminal_begin_wait(void) {
  wait_is_over = is_terminal(stderr) ? eventfd(0, EFD_CLOEXEC) : -1;
  if (wait_is_over >= 0 && pthread_create(&ticker, NULL, tick, NULL) != 0) {
    close(wait_is_over);
    wait_is_over = -1;
  }
}

void terminal_end_wait(void) {
  if (wait_is_over < 0)
    return;
  eventfd_write(wait_is_over, 1);
  pthread_join(ticker, NULL);
  close(wait_is_over);
  wait_is_over = -1;
}
