// A rule belongs here only if its subject differs between runs of the same code, and no sound test
// turns on its value. So CI, branch names, HOME, PATH and the temporary folder are not here, and a
// wildcard is used only where one tool owns the whole prefix.
#include "select/config/builtin.h"

#include <string.h>

#include "base/text.h"

typedef struct Builtin {
  RuleKind kind;
  const char *reason;
  const char *patterns; // Parted by spaces.
} Builtin;

static const Builtin BUILTINS[] = {
    {RULE_IGNORE_FILE, "the kernel's live state", "/proc /sys /dev"},
    {RULE_IGNORE_FILE, "ordinary files, though below /dev", "!/dev/shm"},
    {RULE_IGNORE_FILE, "stamped with the time or commit of each build",
     "**/META-INF/build-info.properties **/git.properties"},
    {RULE_IGNORE_FILE, "proxies that Spring writes in a new order for each build",
     "**/*$$SpringCGLIB$$*.class"},
    {RULE_IGNORE_FILE, "the test runner's own files",
     "**/target/surefire **/target/surefire-reports **/target/failsafe-reports"},
    {RULE_IGNORE_FILE, "coverage data, appended to by each run",
     "**/jacoco.exec **/jacoco-it.exec **/build/jacoco/*.exec"},
    {RULE_IGNORE_FILE, "test data, whatever it is called",
     "!**/src/test !**/target/test-classes !**/build/resources/test"},

    {RULE_IGNORE_VARIABLE, "the shell's bookkeeping", "_ SHLVL OLDPWD"},
    {RULE_IGNORE_VARIABLE, "names a login session",
     "SSH_AGENT_PID SSH_AUTH_SOCK SSH_CLIENT SSH_CONNECTION SSH_TTY XDG_SESSION_ID INVOCATION_ID "
     "JOURNAL_STREAM SYSTEMD_EXEC_PID"},
    {RULE_IGNORE_VARIABLE, "names a terminal",
     "GPG_TTY WINDOWID TERM_SESSION_ID ITERM_SESSION_ID WT_SESSION GNOME_TERMINAL_SCREEN "
     "GNOME_TERMINAL_SERVICE KITTY_PID KITTY_WINDOW_ID TMUX TMUX_PANE STY VSCODE_IPC_HOOK_CLI "
     "VSCODE_GIT_IPC_HANDLE"},
    {RULE_IGNORE_VARIABLE, "new in each container", "HOSTNAME"},
    {RULE_IGNORE_VARIABLE, "carries the recorder; its other flags count as JVM flags",
     "JAVA_TOOL_OPTIONS"},
    {RULE_IGNORE_VARIABLE, "winnow's own", "WINNOW_*"},
    {RULE_IGNORE_VARIABLE, "how the build was typed; what reaches the JVM counts by itself",
     "MAVEN_CMD_LINE_ARGS JAVA_MAIN_CLASS_*"},
    {RULE_IGNORE_VARIABLE, "identifies a GitHub Actions job",
     "GITHUB_RUN_ID GITHUB_RUN_NUMBER GITHUB_RUN_ATTEMPT GITHUB_SHA GITHUB_WORKFLOW_SHA "
     "GITHUB_ACTION GITHUB_ENV GITHUB_OUTPUT GITHUB_PATH GITHUB_STATE GITHUB_STEP_SUMMARY "
     "RUNNER_NAME RUNNER_TRACKING_ID"},
    {RULE_IGNORE_VARIABLE, "identifies a GitLab CI job",
     "CI_JOB_ID CI_JOB_URL CI_JOB_STARTED_AT CI_PIPELINE_ID CI_PIPELINE_IID CI_PIPELINE_URL "
     "CI_PIPELINE_CREATED_AT CI_COMMIT_SHA CI_COMMIT_SHORT_SHA CI_COMMIT_BEFORE_SHA "
     "CI_COMMIT_TIMESTAMP CI_CONCURRENT_ID CI_CONCURRENT_PROJECT_ID CI_RUNNER_ID"},
    {RULE_IGNORE_VARIABLE, "identifies a Jenkins or TeamCity job",
     "BUILD_ID BUILD_NUMBER BUILD_TAG BUILD_URL BUILD_DISPLAY_NAME BUILD_VCS_NUMBER "
     "EXECUTOR_NUMBER RUN_*DISPLAY_URL JENKINS_NODE_COOKIE JENKINS_SERVER_COOKIE GIT_COMMIT "
     "GIT_PREVIOUS_COMMIT GIT_PREVIOUS_SUCCESSFUL_COMMIT"},
    {RULE_IGNORE_VARIABLE, "identifies a CircleCI job",
     "CIRCLE_BUILD_NUM CIRCLE_BUILD_URL CIRCLE_PREVIOUS_BUILD_NUM CIRCLE_PIPELINE_ID CIRCLE_SHA1 "
     "CIRCLE_WORKFLOW_ID CIRCLE_WORKFLOW_JOB_ID CIRCLE_WORKFLOW_WORKSPACE_ID"},
    {RULE_IGNORE_VARIABLE, "identifies a Travis CI job",
     "TRAVIS_BUILD_ID TRAVIS_BUILD_NUMBER TRAVIS_BUILD_WEB_URL TRAVIS_JOB_ID TRAVIS_JOB_NUMBER "
     "TRAVIS_JOB_WEB_URL TRAVIS_COMMIT TRAVIS_COMMIT_RANGE"},
    {RULE_IGNORE_VARIABLE, "identifies a Buildkite job",
     "BUILDKITE_BUILD_ID BUILDKITE_BUILD_NUMBER BUILDKITE_BUILD_URL BUILDKITE_JOB_ID "
     "BUILDKITE_STEP_ID BUILDKITE_AGENT_ID BUILDKITE_COMMIT"},
    {RULE_IGNORE_VARIABLE, "identifies an Azure Pipelines job",
     "BUILD_BUILDID BUILD_BUILDNUMBER BUILD_BUILDURI BUILD_SOURCEVERSION SYSTEM_JOBID "
     "SYSTEM_PLANID SYSTEM_TIMELINEID"},
    {RULE_IGNORE_VARIABLE, "identifies a Bitbucket Pipelines job",
     "BITBUCKET_BUILD_NUMBER BITBUCKET_PIPELINE_UUID BITBUCKET_STEP_UUID BITBUCKET_COMMIT"},
    {RULE_IGNORE_VARIABLE, "identifies an AWS CodeBuild job",
     "CODEBUILD_BUILD_ID CODEBUILD_BUILD_ARN CODEBUILD_BUILD_NUMBER CODEBUILD_BUILD_URL "
     "CODEBUILD_START_TIME CODEBUILD_RESOLVED_SOURCE_VERSION"},

    {RULE_IGNORE_PROPERTY, "has the runner's random file names", "sun.java.command"},
    {RULE_IGNORE_PROPERTY, "the class path counts by its content",
     "java.class.path surefire.real.class.path surefire.test.class.path"},
    {RULE_IGNORE_PROPERTY, "names a Gradle worker",
     "org.gradle.test.worker org.gradle.internal.worker.tmpdir"},
    {RULE_IGNORE_PROPERTY, "names the file that winnow select wrote",
     "surefire.excludesFile failsafe.excludesFile"},
    {RULE_IGNORE_PROPERTY, "what git.properties has, which its Maven plugin also passes on",
     "git.branch git.build.* git.closest.tag.* git.commit.* git.dirty git.local.branch.* "
     "git.remote.origin.url git.tag git.tags git.total.commit.count"},
    {RULE_IGNORE_PROPERTY, "winnow's own", "winnow.*"},
};

void config_add_builtin_rules(Config *config, Arena *arena) {
  for (const Builtin *builtin = BUILTINS; builtin < BUILTINS + COUNT_OF(BUILTINS); builtin++) {
    char *rest = NULL;
    for (const char *pattern = strtok_r(text_copy(arena, builtin->patterns), " ", &rest); pattern;
         pattern = strtok_r(NULL, " ", &rest))
      LIST_PUSH(arena, &config->rules[builtin->kind],
                (Rule){.kind = builtin->kind, .pattern = pattern, .reason = builtin->reason});
  }
}
