package winnow.recorder.hook;

/** What a hook reports, with up to two values. {@link HookTable} says where. */
public enum Event {
  // Any test framework.
  FRAMEWORK_STARTS,
  DISCOVERY_BEGINS,
  VISIT_ENDS,

  // The JUnit Platform.
  TASK_BEGINS,
  TASK_ENDS,
  NODE_CHOSEN,
  STARTED,
  SKIPPED,
  FINISHED,
  PARAMETER_SET,
  LIFECYCLE_CHOSEN,
  SUITE_SETS_UP,
  GLUE_BEGINS,

  // JUnit 4.
  RUNNER_BUILT,
  FILTER_BEGINS,
  RUN_BEGINS,
  CHILD_BEGINS,
  RUN_ENDS,
  RUN_ANNOUNCED,
  RUN_CONCLUDED,
  TEST_STARTED,
  TEST_FINISHED,
  TEST_FAILED,
  TEST_ABORTED,
  TEST_IGNORED,

  // TestNG.
  LAUNCHER_MADE,
  LISTENER_ADDED,
  INSTANCE_BEGINS,
  SUITE_BEGINS,
  SUITE_ENDS,
  CONTEXT_BEGINS,
  CLASS_BEGINS,
  METHOD_BEGINS,
  DEPENDENCIES_CHECKED,
  CONFIGURES,
  RESULT_ADDED,
  STATUS_COMPUTED,

  // Methods that known-libraries.txt names. The second value is the name of their habit.
  LIBRARY_BEGINS,
  LIBRARY_ENDS,

  // Files, by a String, File or Path.
  FILE_CHECKED,
  FILE_MEASURED,
  CHECKED_FILES_MEASURED,
  FILE_READ,
  FILE_OPENED,
  STREAM_WRITES,
  RANDOM_ACCESS_OPENED,
  FILE_MADE_OR_DELETED,
  FILE_MOVED,
  TEMPORARY_FILE_MADE,

  // Jars, by a ZipFile and an entry or its name; and the URL that a CodeSource gives.
  ENTRY_SOUGHT,
  ENTRY_READ,
  ENTRIES_LISTED,
  LOCATION_GIVEN,

  // Settings.
  VARIABLE_READ,
  VARIABLES_WALKED,
  PROPERTY_READ,
  PROPERTY_WRITTEN,
  PROPERTIES_WALKED,
  PROPERTIES_REPLACED,

  // Looks, at the Class that is the first value; the second may be a member's name.
  NAME_SEEN,
  METHODS_SEEN,
  PUBLIC_METHODS_SEEN,
  FIELDS_SEEN,
  PUBLIC_FIELDS_SEEN,
  CONSTRUCTORS_SEEN,
  ANNOTATIONS_SEEN,
  STRUCTURE_SEEN,
  INSTANCE_HANDLED,

  // Other reflection.
  CLASS_REQUESTED,
  CLASS_LOAD_REQUESTED,
  CLASS_MISSED,
  RESOURCE_REQUESTED,
  FIELD_GOT,
  FIELD_SET,
  FRAMES_READ,
  FRAME_METHOD_READ,
  FRAME_READ_WHOLE,
  STACK_WALKED,

  // Maven's own JVM, with Surefire and Failsafe.
  GOALS_BEGIN,
  FORKING_BEGINS,
  FORKS_START,
  FORKING_ENDS,

  // Other processes.
  HOSTED_TESTS_END, // Those in a build tool's own JVM, which goes on with the build.
  PROCESS_STARTS,
  BOUND,
  CONNECTS,
  SOCKET_WRITES;

  public boolean isOfFramework() {
    return compareTo(LIBRARY_BEGINS) < 0;
  }

  boolean isLook() {
    return compareTo(NAME_SEEN) >= 0 && compareTo(INSTANCE_HANDLED) <= 0;
  }

  boolean isAboutProperties() {
    return compareTo(PROPERTY_READ) >= 0 && compareTo(PROPERTIES_WALKED) <= 0;
  }
}
