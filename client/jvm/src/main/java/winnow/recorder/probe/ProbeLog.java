package winnow.recorder.probe;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import winnow.recorder.jvm.Circumstance;
import winnow.recorder.jvm.Guard;
import winnow.recorder.jvm.Project;
import winnow.recorder.state.StaticReference;
import winnow.recorder.trace.Fact;
import winnow.recorder.trace.Span;
import winnow.recorder.trace.Timeline;
import winnow.recorder.trace.Trace;

/**
 * Turns the first firing of each probe into facts. A probe is marked last, so that one cut short by
 * a stack overflow fires again. State is guarded by the lock of the trace.
 */
public final class ProbeLog implements Runnable {
  public final Timeline timeline = new Timeline(this);

  private final Trace trace = timeline.trace;
  private final Project project;
  private final List<Place> places = new ArrayList<>();
  private final BitSet fired = new BitSet();
  private final List<Edge> notedEdges = new ArrayList<>();
  private final Map<String, Span> initialisers = new HashMap<>();
  private int edgeCount;

  /** Probes below this are those of earlier recordings in this JVM. */
  private final int firstProbe;

  volatile boolean hasMetLeftovers;

  /** The probes of all methods with one name, by {@code shop/Cart.add}. */
  private final Map<String, List<int[]>> probesByName = new HashMap<>();

  public ProbeLog(Project project) {
    this.project = project;
    ProbeLog earlier = Probes.log;
    firstProbe = earlier == null ? 0 : earlier.places.size();
    places.addAll(Collections.nCopies(firstProbe, null));
    Probes.log = this;
    if (earlier != null) {
      Probes.fired = new boolean[Probes.fired.length];
      Probes.edges = new Edge[Probes.edges.length];
      hasMetLeftovers = !Cursor.busyElsewhere().isEmpty();
    }
  }

  /** Arms the probes that have fired. */
  @Override
  public void run() {
    boolean[] flags = Probes.fired;
    for (int probe = fired.nextSetBit(0); probe >= 0; probe = fired.nextSetBit(probe + 1)) {
      flags[probe] = false;
    }
    fired.clear();
    for (Edge edge : notedEdges) {
      edge.noted = false;
    }
    notedEdges.clear();
    Probes.fired = flags;
  }

  /**
   * To be called when this thread has begun a test or container. A method that another thread is in
   * may go on without passing a probe, so all of it counts as reached.
   */
  public void testBegan() {
    Probes.owner = Cursor.ofThisThread();
    Probes.owner.method = 0;
    for (Cursor cursor : Cursor.busyElsewhere()) {
      for (StackTraceElement frame : cursor.thread.getStackTrace()) {
        reachAll(Project.internalName(frame.getClassName()), frame.getMethodName());
      }
    }
  }

  /** Gives the places of one method consecutive probes, and returns the first. */
  int register(String owner, String methodName, List<Place> added) {
    synchronized (trace) {
      int first = places.size();
      places.addAll(added);
      if (places.size() > Probes.fired.length) {
        Probes.fired = Arrays.copyOf(Probes.fired, 2 * places.size());
      }
      String key = owner + '.' + methodName;
      probesByName.putIfAbsent(key, new ArrayList<>(1));
      probesByName.get(key).add(new int[] {first, places.size()});
      return first;
    }
  }

  void reached(int probe) {
    if (isLeftOver(probe)) {
      return;
    }
    synchronized (trace) {
      Place place = places.get(probe);
      if (place.fact < 0) {
        place.fact = trace.newFact(new Fact(Fact.Kind.BLOCK, place.method).ranges(place.ranges));
      }
      timeline.add(place.fact);
      for (StaticReference field : place.statics) {
        if (!field.isSettled()) {
          timeline.touch(field);
        }
      }
      if (place.callsLibrary) {
        timeline.add(new Fact(Fact.Kind.LIBRARY_CALL, place.method));
      }
      if (place.countsProcessors) {
        timeline.add(new Fact(Fact.Kind.PROPERTY, place.method).name(Circumstance.PROCESSORS.key));
      }
      fired.set(probe);
      Probes.fired[probe] = true;
    }
  }

  void called(int caller, int entry, Class<?> receiver) {
    if (isLeftOver(entry) || hasMetLeftovers) {
      return; // The caller may have a number of the earlier recording.
    }
    boolean isNew = Edge.find(Probes.edges, caller, entry, receiver) == null;
    String receiverName = isNew && receiver != null ? projectName(receiver) : null;
    synchronized (trace) {
      Edge edge = Edge.find(Probes.edges, caller, entry, receiver);
      if (edge == null) {
        Fact fact = new Fact(Fact.Kind.CALL, caller).callee(places.get(entry).method);
        fact = receiver != null && receiverName == null ? fact.foreign() : fact.name(receiverName);
        edge = addEdge(caller, entry, receiver, trace.newFact(fact));
      }
      timeline.add(edge.fact);
      if (!Probes.fired[entry]) {
        reached(entry);
      }
      notedEdges.add(edge);
      edge.noted = true;
    }
  }

  void initialiserBegins(String className, int entry) {
    synchronized (trace) {
      // The same class in another loader shares the span.
      if (!initialisers.containsKey(className)) {
        initialisers.put(className, trace.newSpan(Span.Kind.INITIALISER, className));
      }
      timeline.beginInterlude(initialisers.get(className), true);
      called(0, entry, null);
    }
  }

  void initialiserEnds() {
    Guard guard = Guard.enter();
    try {
      timeline.endInterlude();
    } finally {
      Guard.leave(guard);
    }
  }

  private boolean isLeftOver(int probe) {
    if (probe < firstProbe) {
      hasMetLeftovers = true;
    }
    return probe < firstProbe;
  }

  private String projectName(Class<?> type) {
    Guard guard = Guard.enter();
    try {
      return project.has(type) ? Project.internalName(type.getName()) : null;
    } finally {
      Guard.leave(guard);
    }
  }

  private void reachAll(String className, String methodName) {
    synchronized (trace) {
      String key = className + '.' + methodName;
      for (int[] range : probesByName.getOrDefault(key, Collections.emptyList())) {
        for (int probe = range[0]; probe < range[1]; probe++) {
          reached(probe);
        }
      }
    }
  }

  private Edge addEdge(int caller, int entry, Class<?> receiver, int fact) {
    Edge[] table = ++edgeCount > Probes.edges.length / 2 ? largerTable() : Probes.edges;
    int slot = Edge.slot(table, caller, entry);
    table[slot] = new Edge(caller, entry, receiver, fact, table[slot]);
    Probes.edges = table;
    return table[slot];
  }

  private static Edge[] largerTable() {
    Edge[] larger = new Edge[Probes.edges.length * 4];
    for (Edge chain : Probes.edges) {
      for (Edge edge = chain; edge != null; edge = edge.next) {
        int slot = Edge.slot(larger, edge.caller, edge.entry);
        larger[slot] = new Edge(edge, larger[slot]);
      }
    }
    return larger;
  }
}
