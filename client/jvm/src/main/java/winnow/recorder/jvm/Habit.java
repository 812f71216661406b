package winnow.recorder.jvm;

/** What can be known of a library. known-libraries.txt says which has which, and why. */
public enum Habit {
  /** Searches the class path for tests. What it opens is no input. */
  SCANS_FOR_TESTS(true),
  /** Looks at test classes in the ways that the rule for test classes covers. */
  LOOKS_AT_TESTS(false),
  /** Serves the build. Its inputs, processes and connections are not the tests'. */
  SERVES_THE_BUILD(false),
  /** Starts a process that runs no project code. */
  STARTS_ITS_OWN_TOOL(false),
  /** Looks at a class only to load or link it. */
  LINKS(false),
  /** Looks at a class's name only to label messages; its objects hold no state of the project. */
  LOGS(false),
  /** Reads stack frames only for diagnostics. */
  DIAGNOSES(false),
  /** Reads class files for their declarations, and not their code. */
  READS_DECLARATIONS(true),
  /** Pays no heed to private methods without annotations. */
  IGNORES_PLAIN_PRIVATE_METHODS(false),
  /** Looks at a class's methods in order to intercept them. */
  INTERCEPTS(true),
  /** Keeps nothing that it read for one test for the next. */
  KEEPS_NO_INPUTS(false),
  /** Keeps what it reads for as long as the JVM lives. */
  KEEPS_INPUTS(false),
  /** Makes up a fresh name, so that no earlier file can be in the way. */
  NAMES_TEMPORARY_FILES(false),
  /** A method that returns one object for all calls with an equal first argument. */
  CACHES(false);

  /** Whether it covers what other libraries do on its behalf, and not only what the JDK does. */
  final boolean reachesThroughLibraries;

  Habit(boolean reachesThroughLibraries) {
    this.reachesThroughLibraries = reachesThroughLibraries;
  }
}
