package winnow.recorder.probe;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import winnow.recorder.jvm.Circumstance;
import winnow.recorder.jvm.DontInline;
import winnow.recorder.jvm.Guard;
import winnow.recorder.jvm.Jvm;
import winnow.recorder.jvm.Project;
import winnow.recorder.state.StaticReference;
import winnow.recorder.trace.Fact;
import winnow.recorder.trace.Span;
import winnow.recorder.trace.Timeline;
import winnow.recorder.trace.Trace;

/**
 * Turns the probes that have fired into facts. A flag is cleared and an edge marked last, so that a
 * stack overflow loses nothing. State is guarded by the lock of the trace.
 */
public final class ProbeLog implements Timeline.Source {
  public final Timeline timeline = new Timeline(this);

  final Edges edges = new Edges();
  volatile boolean hasMetLeftovers;

  private final Trace trace = timeline.trace;
  private final Jvm jvm;
  private final Map<String, Span> initialisers = new HashMap<>();

  /** By probe. Probe 0 stands for no method. */
  private volatile Place[] places = new Place[1 << 10];

  private int probeCount;

  /** Probes below this are those of earlier recordings in this JVM. */
  private final int firstProbe;

  /** The probes of all methods with one name, by {@code shop/Cart.add}. */
  private final Map<String, List<int[]>> probesByName = new HashMap<>();

  public ProbeLog(Jvm jvm) {
    this.jvm = jvm;
    ProbeLog earlier = Probes.log;
    probeCount = firstProbe = earlier == null ? 1 : earlier.probeCount;
    Probes.log = this;
    if (earlier != null) {
      for (boolean[] page : Flags.pages) {
        Arrays.fill(page, false);
      }
      hasMetLeftovers = !Cursor.busyElsewhere().isEmpty();
    }
  }

  @Override
  public void collect() {
    boolean[][] pages = Flags.pages;
    for (int base = 0; base < probeCount; base += Flags.PAGE_SIZE) {
      boolean[] flags = pages[base / Flags.PAGE_SIZE];
      int end = Math.min(Flags.PAGE_SIZE, probeCount - base);
      for (int i = jvm.platform.nextSet(flags, 0, end); i < end; ) {
        reached(base + i);
        flags[i] = false;
        i = jvm.platform.nextSet(flags, i + 1, end);
      }
    }
  }

  @Override
  public void rearm() {
    edges.forgetNoted();
  }

  /**
   * To be called when this thread has begun a test or container. A method that another thread is in
   * may go on without passing a probe, so all of it counts as reached.
   */
  public void testBegan() {
    Probes.owner = Cursor.ofThisThread();
    Probes.owner.entry = 0;
    for (Cursor cursor : Cursor.busyElsewhere()) {
      for (StackTraceElement frame : cursor.thread.getStackTrace()) {
        reachAll(Project.internalName(frame.getClassName()), frame.getMethodName());
      }
    }
  }

  /** Gives the places of one method consecutive probes, and returns the first. */
  int register(String owner, String methodName, List<Place> added) {
    synchronized (trace) {
      int first = probeCount;
      int end = first + added.size();
      Place[] all = end > places.length ? Arrays.copyOf(places, 2 * end) : places;
      for (int probe = first; probe < end; probe++) {
        all[probe] = added.get(probe - first);
      }
      places = all;
      Flags.reserve(end);
      probeCount = end;
      String key = owner + '.' + methodName;
      probesByName.putIfAbsent(key, new ArrayList<>(1));
      probesByName.get(key).add(new int[] {first, end});
      return first;
    }
  }

  /** The number of the method that has a probe, or 0. */
  int methodOf(int probe) {
    return probe < firstProbe ? 0 : places[probe].method;
  }

  @DontInline
  private void reached(int probe) {
    if (isLeftOver(probe)) {
      return;
    }
    Place place = places[probe];
    if (place.fact < 0) {
      if (place.callsLibrary) {
        place.libraryCall = trace.fact(new Fact(Fact.Kind.LIBRARY_CALL, place.method));
      }
      place.fact = trace.newFact(new Fact(Fact.Kind.BLOCK, place.method).ranges(place.ranges));
    }
    timeline.addCollected(place.fact);
    for (StaticReference field : place.statics) {
      if (!field.isSettled()) {
        timeline.touchCollected(field);
      }
    }
    if (place.callsLibrary) {
      timeline.addCollected(place.libraryCall);
    }
    if (place.countsProcessors) {
      timeline.add(new Fact(Fact.Kind.PROPERTY, place.method).name(Circumstance.PROCESSORS.key));
    }
  }

  /** Takes the probes at the entries of the two methods. */
  @DontInline
  void called(int caller, int entry, Class<?> receiver) {
    if (isLeftOver(entry) || caller != 0 && isLeftOver(caller)) {
      return;
    }
    boolean isNew = edges.find(caller, entry, receiver) == null;
    String receiverName = isNew && receiver != null ? projectName(receiver) : null;
    synchronized (trace) {
      Edge edge = edges.find(caller, entry, receiver);
      if (edge == null) {
        Fact fact = new Fact(Fact.Kind.CALL, methodOf(caller)).callee(methodOf(entry));
        fact = receiver != null && receiverName == null ? fact.foreign() : fact.name(receiverName);
        boolean lasts = receiver == null || jvm.isLasting(receiver);
        edge = new Edge(caller, entry, receiver, lasts, trace.newFact(fact));
        edges.add(edge);
      }
      timeline.addCollected(edge.fact);
      Flags.set(entry);
      edges.markNoted(edge);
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
      return jvm.project.has(type) ? Project.internalName(type.getName()) : null;
    } finally {
      Guard.leave(guard);
    }
  }

  private void reachAll(String className, String methodName) {
    synchronized (trace) {
      String key = className + '.' + methodName;
      for (int[] range : probesByName.getOrDefault(key, Collections.emptyList())) {
        for (int probe = range[0]; probe < range[1]; probe++) {
          Flags.set(probe);
        }
      }
    }
  }
}
