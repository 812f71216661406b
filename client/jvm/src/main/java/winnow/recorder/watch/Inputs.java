package winnow.recorder.watch;

import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import winnow.recorder.jvm.Caller;
import winnow.recorder.jvm.Habit;
import winnow.recorder.jvm.Jvm;
import winnow.recorder.probe.Probes;
import winnow.recorder.trace.Fact;
import winnow.recorder.trace.Span;
import winnow.recorder.trace.Timeline;

/** Decides which tests an input belongs to, and tells inputs from what this JVM wrote itself. */
public final class Inputs {
  private static final int WRITES_REMEMBERED = 4096;

  private final Jvm jvm;
  private final Timeline timeline;
  private final Span library;

  /** The threads that are making something for a known cache. */
  final Set<Thread> makers = ConcurrentHashMap.newKeySet();

  private final Map<String, Write> writes =
      new LinkedHashMap<String, Write>(16, 0.75f, true) {
        private static final long serialVersionUID = 1;

        @Override
        protected boolean removeEldestEntry(Map.Entry<String, Write> eldest) {
          return size() > WRITES_REMEMBERED;
        }
      };

  private static final class Write {
    final int method;
    final Span[] spans;

    Write(int method, Span... spans) {
      this.method = method;
      this.spans = spans;
    }
  }

  public Inputs(Jvm jvm, Timeline timeline) {
    this.jvm = jvm;
    this.timeline = timeline;
    library = timeline.trace.newSpan(Span.Kind.LIBRARY, null);
  }

  static boolean isTheBuilds(Caller caller) {
    return caller.has(Habit.SERVES_THE_BUILD)
        || caller.has(Habit.SCANS_FOR_TESTS)
        || caller.has(Habit.GATHERS_ENTROPY);
  }

  /** Whoever may keep the input passes it on to later tests. */
  void add(Fact fact, Caller caller) {
    timeline.add(fact);
    if (caller.isJdkInitialising() || caller.has(Habit.KEEPS_INPUTS)) {
      timeline.trace.add(timeline.jvm, timeline.trace.fact(fact));
    } else if (caller.isLibrary() && mayKeep(caller)) {
      timeline.trace.add(library, timeline.trace.fact(fact));
    }
  }

  private boolean mayKeep(Caller library) {
    return !library.has(Habit.KEEPS_NO_INPUTS)
        && !(library.has(Habit.READS_ANEW) && makers.contains(Thread.currentThread()));
  }

  /** For this test, and every later one that calls a library. */
  void addForLibraries(Fact fact) {
    timeline.add(fact);
    timeline.trace.add(library, timeline.trace.fact(fact));
  }

  void written(String key) {
    Write write = new Write(Probes.runningMethod(), timeline.targets());
    synchronized (writes) {
      writes.put(key, write);
    }
  }

  /** What one test wrote and another reads is shared state, like a static field. */
  void readOwn(String key) {
    Write write;
    synchronized (writes) {
      write = writes.get(key);
    }
    if (write == null || write.method == 0 || Arrays.equals(write.spans, timeline.targets())) {
      return;
    }
    Fact read = new Fact(Fact.Kind.STATE_READ, Probes.runningMethod()).member(key);
    // Surefire reads every property for its report of each test class.
    if (!timeline.isNoted(read) && isTheBuilds(jvm.nearestCaller())) {
      return;
    }
    int fill = timeline.trace.fact(new Fact(Fact.Kind.FILL, write.method).member(key));
    for (Span span : write.spans) {
      timeline.trace.add(span, fill);
    }
    timeline.add(read);
  }
}
