// child.h: running the user's command as if winnow were not there.
#pragma once

#include <signal.h>
#include <stdbool.h>

// Holds back the signals that would end this process, so that it can clean up after the command.
// Returns the earlier mask, which child_run() gives to the command.
sigset_t child_hold_signals(void);
void child_release_signals(const sigset_t *earlier);

// Runs `command` to its end, and sees that it gets each held signal once. `status` is as a shell
// has it. If the command could not be started, says why and returns false.
bool child_run(char **command, const sigset_t *earlier, int *status);
