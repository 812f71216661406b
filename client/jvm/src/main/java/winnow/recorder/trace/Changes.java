package winnow.recorder.trace;

import java.util.concurrent.atomic.AtomicInteger;

/** A clock that ticks whenever a check of shared state begins, or finds a change. */
public final class Changes {
  private static final AtomicInteger COUNT = new AtomicInteger();
  private static final AtomicInteger LATEST_CHECK = new AtomicInteger();

  private Changes() {}

  /** What was compared before now must be compared again. */
  static synchronized void checkBegins() {
    LATEST_CHECK.set(tick());
  }

  /** Whether a comparison that began at that time will do for every check so far. */
  public static boolean isFresh(int time) {
    return time >= LATEST_CHECK.get();
  }

  public static int now() {
    return COUNT.get();
  }

  /** Returns the time of a change that has just been found. */
  public static int tick() {
    return COUNT.incrementAndGet();
  }
}
