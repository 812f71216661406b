package winnow.recorder.trace;

/** Something that outlives a test, and whose changes are found by comparison. */
public interface SharedState {
  /** Whether all under a container that touched it can reach it too, with no touch of their own. */
  default boolean staysInReach() {
    return false;
  }

  /**
   * Compares the state with what it was, and returns a FILL fact if a change has been found after
   * the time {@code seen} of {@link Changes}, or else null. It may load classes, so no lock is
   * held.
   */
  Fact check(int seen);
}
