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
  /** Makes random numbers of what it reads. */
  GATHERS_ENTROPY(false),
  /** Lists methods for its caller, and may hand out a list that it has kept. */
  PASSES_ON_METHODS(false),
  /** An exception to {@link #IGNORES_PLAIN_PRIVATE_METHODS}. */
  HEEDS_PRIVATE_METHODS(false),
  /** Reads again for each context or other cached thing that is made. */
  READS_ANEW(true),
  /** Its objects connect beans, and hold no value that a bean computed. */
  WIRES_BEANS(false),

  // The rest are habits of a method, whose calls are heard. LibraryWatch says what follows.

  /** Returns one object for all calls with an equal first argument. */
  CACHES(false),
  /** The same, where the object is a context of beans. */
  STARTS_CONTEXT(false),
  /** A registry of beans makes one, and keeps it. */
  ADDS_TO_CONTEXT(false),
  /** May be answered from the stores that are named while it runs. */
  ANSWERS_FROM_STORES(false),

  // Only the beginning of these is heard.

  /** Its first argument names a store that outlives tests and contexts. */
  NAMES_STORE(false),
  /** Its first argument but a name is a new bean, or what takes the place of one. */
  SHOWS_BEAN(false),
  /** Lists the methods of its first argument, perhaps from memory. */
  LISTS_METHODS(false),
  /** Asks a pointcut about the methods of a class. */
  MATCHES_METHODS(false),
  /** Collects a class's properties by the names of its methods. */
  COLLECTS_PROPERTIES(false);

  /** Whether it covers what other libraries do on its behalf, and not only what the JDK does. */
  final boolean reachesThroughLibraries;

  Habit(boolean reachesThroughLibraries) {
    this.reachesThroughLibraries = reachesThroughLibraries;
  }

  public boolean isHeard() {
    return compareTo(CACHES) >= 0;
  }

  public boolean isHeardToItsEnd() {
    return isHeard() && compareTo(ANSWERS_FROM_STORES) <= 0;
  }
}
