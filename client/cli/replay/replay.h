// replay.h: what the parts of `winnow replay` share.
//
// Each way of running the tests has a lane: a clone and a store that go through the commits by
// themselves, so that no run profits from another's compilation or records.
#pragma once

#include "git.h"

typedef enum Lane { LANE_FULL, LANE_SELECTED, LANE_PLAIN, LANE_PEER, LANE_COUNT } Lane;

extern const char *const lane_names[LANE_COUNT];

typedef struct Replay {
  Repository repository;
  Commits commits; // The oldest first. That one is the starting point, and is not measured.
  char **command;
  const char *setup, *peer; // For a shell; each may be NULL.
  bool has_lane[LANE_COUNT];
  bool keeps_stores;
  double limit_seconds; // Of one run; 0 for none.
  const char *program;  // `winnow`.
  const char *folder;   // The work folder; absolute.
} Replay;
