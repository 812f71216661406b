// work.h: the work folder, which keeps all that a replay has done. docs/replay.md has its layout.
#pragma once

#include <jansson.h>

#include "replay/replay.h"

// Makes or resumes the folder `wanted`, or for NULL one in the user's cache that is named after the
// replay, and sets `replay->folder`. It stays locked until the arena is freed.
bool work_open(Replay *replay, const char *wanted, Arena *arena, Error *err);

// Removes what a replay puts there, and the folder if nothing else is in it.
void work_remove(const Replay *replay, Arena *arena);

// The path of a file that belongs to a commit, which is an index into the replay's.
const char *work_path(const Replay *replay, size_t commit, const char *name, Arena *arena);
const char *work_log(const Replay *replay, size_t commit, Lane lane, Arena *arena);

// What a run has found, valid as long as the arena; or NULL if it has yet to be made.
const json_t *work_read_result(const Replay *replay, size_t commit, Lane lane, Arena *arena);
bool work_write_result(const Replay *replay, size_t commit, Lane lane, const json_t *result,
                       Arena *arena, Error *err);

// Renames once all that has been written is on the disk, so that not even a loss of power leaves
// something half done under the new name.
bool work_publish(const char *partial, const char *path, Error *err);
