package winnow.recorder.trace;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Knows which spans are open, and so whose a fact is, on whichever thread it happens.
 *
 * <p>Facts go to the open tests, and to the open containers that have no open child. Interludes are
 * what runs once for many tests, such as a class initialiser. While there are any they take the
 * facts instead, and the spans that they interrupt include them.
 */
public final class Timeline {
  public final Trace trace = new Trace();
  public final Span jvm = trace.newSpan(Span.Kind.JVM, null);

  private final List<Stay> nodes = new ArrayList<>();
  private final List<Stay> interludes = new ArrayList<>();
  private final Set<String> noted = new HashSet<>();
  private final Runnable rearm;
  private Span[] targets = {jvm};

  /** One opening of a span. */
  public static final class Stay {
    private final Span span;
    private final Stay parent;
    private final Thread thread = Thread.currentThread();
    private final Set<SharedState> inReach = new HashSet<>();
    private int openChildren;

    private Stay(Span span, Stay parent) {
      this.span = span;
      this.parent = parent;
    }
  }

  /** {@code rearm} is run, under the lock, whenever facts start to go elsewhere. */
  public Timeline(Runnable rearm) {
    this.rearm = rearm;
  }

  public void add(int fact) {
    synchronized (trace) {
      for (Span span : targets) {
        trace.add(span, fact);
      }
    }
  }

  public void add(Fact fact) {
    synchronized (trace) {
      add(trace.fact(fact));
      noted.add(fact.key());
    }
  }

  /** Whether the fact was added or marked since facts last started to go elsewhere. */
  public boolean isNoted(Fact fact) {
    synchronized (trace) {
      return noted.contains(fact.key());
    }
  }

  public void markNoted(Fact fact) {
    synchronized (trace) {
      noted.add(fact.key());
    }
  }

  public void touch(SharedState state) {
    synchronized (trace) {
      for (Span span : targets) {
        if (!span.touched.containsKey(state)) {
          span.touched.put(state, state.version());
        }
      }
      for (Stay node : nodes) {
        if (node.openChildren == 0 && state.staysInReach()) {
          node.inReach.add(state);
        }
      }
    }
  }

  /** The spans that take facts now. The array is not changed later. */
  public Span[] targets() {
    synchronized (trace) {
      return targets;
    }
  }

  public boolean isOutsideTests() {
    synchronized (trace) {
      return nodes.isEmpty();
    }
  }

  /** Opens a test or container. {@code parent} is null for an outermost one. */
  public Stay open(Span span, Stay parent) {
    checkState(parent == null ? jvm : parent.span);
    synchronized (trace) {
      Stay stay = new Stay(span, parent);
      nodes.add(stay);
      if (parent != null) {
        parent.openChildren++;
        stay.inReach.addAll(parent.inReach);
      }
      for (SharedState state : stay.inReach) {
        span.touched.putIfAbsent(state, state.version());
      }
      for (Stay interlude : interludes) {
        trace.include(span, interlude.span);
      }
      retarget();
      return stay;
    }
  }

  public void close(Stay stay) {
    checkState(stay.span);
    synchronized (trace) {
      nodes.remove(stay);
      if (stay.parent != null) {
        stay.parent.openChildren--;
      }
      retarget();
    }
  }

  /** Lets {@code span} include the other tests that are running, for an engine that tells late. */
  public void includeOverlapping(Span span) {
    synchronized (trace) {
      for (Span leaf : leaves()) {
        trace.include(span, leaf);
      }
    }
  }

  /** Unless it is {@code included}, only those who know the span depend on it. */
  public void beginInterlude(Span span, boolean included) {
    synchronized (trace) {
      for (Stay interlude : interludes) {
        trace.include(interlude.span, span);
      }
      if (included && innermostInterlude() == null) {
        for (Span leaf : leaves()) {
          trace.include(leaf, span);
        }
      }
      interludes.add(new Stay(span, null));
      retarget();
    }
  }

  /** Ends this thread's innermost interlude. */
  public void endInterlude() {
    Stay stay;
    synchronized (trace) {
      stay = innermostInterlude();
    }
    if (stay == null) {
      return;
    }
    try {
      checkState(stay.span);
    } finally {
      synchronized (trace) {
        interludes.remove(stay);
        retarget();
      }
    }
  }

  private Stay innermostInterlude() {
    for (int i = interludes.size() - 1; i >= 0; i--) {
      if (interludes.get(i).thread == Thread.currentThread()) {
        return interludes.get(i);
      }
    }
    return null;
  }

  private void checkState(Span span) {
    Map<SharedState, Integer> touched;
    synchronized (trace) {
      touched = span.touched;
      if (touched.isEmpty()) {
        return;
      }
      span.touched = new IdentityHashMap<>(2);
    }
    for (Map.Entry<SharedState, Integer> state : touched.entrySet()) {
      Fact fill = state.getKey().check(state.getValue());
      if (fill != null) {
        trace.add(span, trace.fact(fill));
      }
    }
  }

  private List<Span> leaves() {
    List<Span> leaves = new ArrayList<>();
    for (Stay node : nodes) {
      if (node.openChildren == 0) {
        leaves.add(node.span);
      }
    }
    if (leaves.isEmpty()) {
      leaves.add(jvm);
    }
    return leaves;
  }

  private void retarget() {
    List<Span> spans = new ArrayList<>();
    for (Stay interlude : interludes) {
      spans.add(interlude.span);
    }
    targets = (spans.isEmpty() ? leaves() : spans).toArray(new Span[0]);
    noted.clear();
    rearm.run();
  }
}
