#include "prometheus.h"

#include <inttypes.h>

#include "base/text.h"
#include "print.h"

static void print_heading(const char *name, const char *help) {
  print_line("# HELP winnow_%s %s", name, help);
  print_line("# TYPE winnow_%s %s", name, text_ends_with(name, "_total") ? "counter" : "gauge");
}

static void print_metric(const char *name, uint64_t value, const char *help) {
  print_heading(name, help);
  print_line("winnow_%s %" PRIu64, name, value);
}

static void print_requests(const Winnow__Metrics *metrics) {
  print_heading("requests_total", "Requests, by kind and by how they ended.");
  for (size_t i = 0; i < metrics->n_requests; i++) {
    const Winnow__Metrics__Requests *each = metrics->requests[i];
    const char *results[] = {"answered", "failed", "cancelled"};
    uint64_t counts[] = {each->count - each->failed - each->cancelled, each->failed,
                         each->cancelled};
    for (size_t j = 0; j < COUNT_OF(results); j++)
      print_line("winnow_requests_total{kind=\"%s\",result=\"%s\"} %" PRIu64, each->kind,
                 results[j], counts[j]);
  }
  print_heading("request_seconds_total", "Time spent on requests, by kind.");
  for (size_t i = 0; i < metrics->n_requests; i++)
    print_line("winnow_request_seconds_total{kind=\"%s\"} %.6f", metrics->requests[i]->kind,
               (double)metrics->requests[i]->micros / 1e6);
}

static void print_counts(const Winnow__Metrics *metrics) {
  print_metric("store_max_bytes", metrics->store_max_bytes, "The store's cap.");
  print_metric("stores_set_aside", metrics->stores_set_aside, "Damaged stores in the home.");
  print_metric("heap_bytes", metrics->heap_bytes, "Memory that the daemon has allocated.");
  print_metric("refused_connections_total", metrics->refused_connections,
               "Connections over the limit, or from another user.");
  print_metric("bad_frames_total", metrics->bad_frames, "Frames that broke the protocol.");
  print_metric("tests_ran_total", metrics->tests_ran, "Tests that ran.");
  print_metric("tests_skipped_total", metrics->tests_skipped, "Tests that were skipped.");
  print_metric("tests_failed_total", metrics->tests_failed, "Tests that failed.");
  print_heading("saved_seconds_total", "What the skipped tests took when they last ran.");
  print_line("winnow_saved_seconds_total %.6f", (double)metrics->saved_micros / 1e6);
  print_requests(metrics);
}

void prometheus_print(const Winnow__Status *status) {
  print_metric("up", status != NULL, "Whether the daemon is running.");
  if (!status)
    return;
  print_heading("build_info", "The daemon's version.");
  print_line("winnow_build_info{version=\"%s\"} 1", status->version);
  print_metric("uptime_seconds", status->uptime_seconds, "Time since the daemon started.");
  print_metric("connections", status->connections, "Open connections, with this one.");
  print_metric("store_bytes", status->store_bytes, "The size of the store.");
  print_metric("records", status->records, "Records in the store.");
  if (status->metrics)
    print_counts(status->metrics);
}
