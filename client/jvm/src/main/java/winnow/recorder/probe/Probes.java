package winnow.recorder.probe;

/**
 * What instrumented code calls. Once a probe has fired it only reads, until the spans change. The
 * arrays are volatile so that a thread which outlives a test cannot keep a stale view of them.
 */
public final class Probes {
  static volatile boolean[] fired = new boolean[0];
  static volatile Edge[] edges = new Edge[1 << 10];

  /** That of the thread which began the latest test, which is spared a ThreadLocal. */
  static Cursor owner = Cursor.ofThisThread();

  static ProbeLog log;

  private Probes() {}

  /** Returns the caller, for {@link #leave}. {@code self} is null if there is no receiver yet. */
  public static int enter(Object self, int method, int entry) {
    Cursor cursor = cursor();
    int caller = cursor.method;
    // What starts on another thread is taken as called by the method that waits for it.
    int from = caller == 0 ? owner.method : caller;
    Class<?> receiver = self == null ? null : self.getClass();
    Edge edge = Edge.find(edges, from, entry, receiver);
    if (edge == null || !edge.noted) {
      log.called(from, entry, receiver);
    }
    cursor.method = method;
    return caller;
  }

  public static void leave(int caller) {
    cursor().method = caller;
  }

  public static void reach(int probe) {
    if (!fired[probe]) {
      log.reached(probe);
    }
  }

  public static int enterInitialiser(String className, int method, int entry) {
    Cursor cursor = cursor();
    int caller = cursor.method;
    log.initialiserBegins(className, entry);
    cursor.method = method;
    return caller;
  }

  public static void leaveInitialiser(int caller) {
    leave(caller);
    log.initialiserEnds();
  }

  /** The project method on whose behalf this thread runs, or 0. */
  public static int runningMethod() {
    int method = cursor().method;
    return method == 0 ? owner.method : method;
  }

  private static Cursor cursor() {
    Cursor cursor = owner;
    return cursor.thread == Thread.currentThread() ? cursor : Cursor.ofThisThread();
  }
}
