package winnow.recorder.trace;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import winnow.recorder.jvm.DontInline;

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
  private final Source source;
  private Span[] targets = {jvm};

  /** The time, in changes of shared state, when the source was last collected. */
  private int collectedAt;

  /** Has facts that it does not add as they happen. Both methods are called under the lock. */
  public interface Source {
    /** Adds them. Facts may be about to go elsewhere, or state to be checked. */
    void collect();

    /** Facts have started to go elsewhere. */
    void rearm();
  }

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

  public Timeline(Source source) {
    this.source = source;
  }

  /** Brings the spans up to date. */
  @DontInline
  public void collect() {
    synchronized (trace) {
      int now = Changes.now();
      source.collect();
      collectedAt = now;
    }
  }

  /** For the source, which holds the lock. */
  public void addCollected(int fact) {
    for (Span span : targets) {
      trace.addHeld(span, fact);
    }
  }

  /** For the source: the state was touched at some time since the last collection. */
  public void touchCollected(SharedState state) {
    touch(state, collectedAt);
  }

  public void add(Fact fact) {
    synchronized (trace) {
      addCollected(trace.fact(fact));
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
    touch(state, Changes.now());
  }

  @DontInline
  private void touch(SharedState state, int time) {
    synchronized (trace) {
      for (Span span : targets) {
        Integer earlier = span.touched.get(state);
        if (earlier == null || earlier > time) {
          span.touched.put(state, time);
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
      collect();
      Stay stay = new Stay(span, parent);
      nodes.add(stay);
      if (parent != null) {
        parent.openChildren++;
        stay.inReach.addAll(parent.inReach);
      }
      for (SharedState state : stay.inReach) {
        span.touched.putIfAbsent(state, Changes.now());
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
      collect();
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
      collect();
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
        try {
          collect();
        } finally {
          interludes.remove(stay);
          retarget();
        }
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

  @DontInline
  private void checkState(Span span) {
    Map<SharedState, Integer> touched;
    synchronized (trace) {
      collect();
      touched = span.touched;
      if (touched.isEmpty()) {
        return;
      }
      span.touched = new IdentityHashMap<>(2);
    }
    Changes.checkBegins();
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
    source.rearm();
  }
}
