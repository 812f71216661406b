// explain.h: the queries that show people what winnow knows. None of them decides on a test, and
// what they cannot work out costs detail, never safety.
#pragma once

#include "select/suite/files.h"
#include "select/suite/project.h"

typedef struct Enquiry {
  Store *store;
  FileCache *files;
  const Project *project;
  const Winnow__Caller *caller;
  const char *subject;
  Arena *arena; // For the answer, and all that leads to it.
  Error *err;
} Enquiry;

bool explain_why(const Enquiry *enquiry, Winnow__Explanation *out);
bool explain_graph(const Enquiry *enquiry, Winnow__TestGraph *out);
bool explain_reachers(const Enquiry *enquiry, Winnow__Reachers *out);
bool explain_suspects(const Enquiry *enquiry, Winnow__Suspects *out);
bool explain_report(const Enquiry *enquiry, Winnow__Report *out);
bool explain_coverage(const Enquiry *enquiry, Winnow__LineCoverage *out);
bool explain_stats(const Enquiry *enquiry, Winnow__Stats *out);
