package winnow.recorder.watch;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import winnow.recorder.jvm.Caller;
import winnow.recorder.jvm.Habit;
import winnow.recorder.trace.Fact;
import winnow.recorder.trace.Timeline;

/** Inputs that the JDK reads once. Where Maven's JVM runs the tests, they outlast a module. */
public final class KeptByJdk {
  private static final Map<String, Fact> INPUTS = new ConcurrentHashMap<>();

  private KeptByJdk() {}

  /** {@code value} is null if the daemon adds it. */
  static void note(Caller caller, Fact.Kind kind, String name, byte[] value) {
    if (caller.isJdkInitialising() || caller.has(Habit.KEEPS_INPUTS)) {
      Fact fact = new Fact(kind, 0).name(name);
      INPUTS.putIfAbsent(kind + " " + name, value == null ? fact : fact.value(value));
    }
  }

  /** Makes every test of a new recording depend on those of the earlier ones. */
  public static void passOn(Timeline timeline) {
    for (Fact fact : INPUTS.values()) {
      timeline.trace.add(timeline.jvm, timeline.trace.fact(fact));
    }
  }
}
