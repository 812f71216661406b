// java_options.h: the recorder's place in JAVA_TOOL_OPTIONS, which every JVM reads.
#pragma once

#include "base/arena.h"

#define AGENT_JAR "winnow-agent.jar"

// Takes out the agent of an enclosing `winnow run`, and leaves other options as they were written.
void java_options_remove_agent(Arena *arena);
void java_options_add_agent(const char *jar, const char *run_folder, Arena *arena);
