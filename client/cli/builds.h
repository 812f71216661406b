// builds.h: building a revision in a scratch checkout, away from the user's work tree.
#pragma once

#include "git.h"

// Checks the revision out below `parent`, and runs `command` in the folder of it that the user is
// in, with its output on standard error. Returns an exit code, and has said why if that is not 0.
int build_revision(const Repository *repository, const Revision *revision, char **command,
                   const char *parent, Arena *arena, const char **checkout);
