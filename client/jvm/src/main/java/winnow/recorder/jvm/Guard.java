package winnow.recorder.jvm;

/** Tells the recorder's own use of the JDK from that of the tests, so that hooks do not recurse. */
public final class Guard {
  private static final ThreadLocal<Guard> GUARDS = new ThreadLocal<>();

  private boolean held;

  private Guard() {}

  /** Returns null if this thread is in the recorder already. */
  public static Guard enter() {
    Guard guard = GUARDS.get();
    if (guard == null) {
      guard = new Guard();
      GUARDS.set(guard);
    }
    if (guard.held) {
      return null;
    }
    guard.held = true;
    return guard;
  }

  /** Takes what {@link #enter} returned. */
  public static void leave(Guard guard) {
    if (guard != null) {
      guard.held = false;
    }
  }
}
