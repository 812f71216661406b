package winnow.recorder.probe;

import winnow.recorder.jvm.DontInline;

/** What probed code calls, other than through its {@link Cursor}. */
public final class Probes {
  /** That of the thread which began the latest test, which is spared a ThreadLocal. */
  static Cursor owner = Cursor.ofThisThread();

  static ProbeLog log;

  private Probes() {}

  /** {@code self} is null if there is no receiver yet. */
  @DontInline
  public static Cursor enter(Object self, int entry) {
    Cursor cursor = cursor();
    int caller = cursor.entry;
    Edges.note(caller, entry, self);
    cursor.caller = caller;
    cursor.entry = entry;
    return cursor;
  }

  /** The entry of a method that calls no other, and so need not move the cursor. */
  public static void visit(Object self, int entry) {
    Edges.note(cursor().entry, entry, self);
  }

  public static Cursor enterInitialiser(String className, int entry) {
    Cursor cursor = cursor();
    int caller = cursor.entry;
    log.initialiserBegins(className, entry);
    cursor.caller = caller;
    cursor.entry = entry;
    return cursor;
  }

  public static void leaveInitialiser(Cursor cursor, int caller) {
    cursor.entry = caller;
    log.initialiserEnds();
  }

  /** The project method on whose behalf this thread runs, or 0. */
  public static int runningMethod() {
    return log.methodOf(orWaiting(cursor().entry));
  }

  /** What starts on another thread is taken as called by the method that waits for it. */
  static int orWaiting(int caller) {
    return caller == 0 ? owner.entry : caller;
  }

  private static Cursor cursor() {
    Cursor cursor = owner;
    return cursor.thread == Thread.currentThread() ? cursor : Cursor.ofThisThread();
  }
}
