package winnow.recorder.hook;

/** What a hook reports, with up to two values. {@link HookTable} says where. */
public enum Event {
  // The test framework.
  FRAMEWORK_STARTS,
  TASK_BEGINS,
  TASK_ENDS,
  NODE_CHOSEN,
  STARTED,
  SKIPPED,
  FINISHED,
  LIFECYCLE_CHOSEN,
  IS_IGNORED,
  DISCOVERY_BEGINS,
  DISCOVERY_ENDS,

  // Caches of known libraries.
  CACHE_BEGINS,
  CACHE_ENDS,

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

  // Other processes.
  PROCESS_STARTS,
  BOUND,
  CONNECTS,
  SOCKET_WRITES;

  boolean isLook() {
    return compareTo(NAME_SEEN) >= 0 && compareTo(INSTANCE_HANDLED) <= 0;
  }

  boolean isAboutProperties() {
    return compareTo(PROPERTY_READ) >= 0 && compareTo(PROPERTIES_WALKED) <= 0;
  }
}
