// courier.h: bundles and plans, to and from the daemon.
#pragma once

#include <stdio.h>
#include <winnow/winnow.h>

#include "base/list.h"
#include "share.pb-c.h"

// What has been moved. Each function adds to it.
typedef struct Tally {
  uint64_t bytes, recordings, records, new_records, left_out;
} Tally;

// Writes the bundle of a planned `object`, or of the project in `folder`, or with neither of all
// projects. Stops at a failure to write, which is for the caller to find with ferror().
bool courier_export(WinnowClient *client, const char *folder, const char *object, FILE *file,
                    Tally *tally, WinnowError *error);

// Reads the file twice, so that a bundle with any fault changes nothing. It must be seekable.
bool courier_import(WinnowClient *client, FILE *file, Tally *tally, WinnowError *error);

// NULL on failure.
const Winnow__ShareResponse *courier_plan(WinnowClient *client, Winnow__ShareRequest__Plan *plan,
                                          Arena *arena, WinnowError *error);

const char *courier_folder(Arena *arena); // The current one.
