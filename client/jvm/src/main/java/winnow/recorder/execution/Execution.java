package winnow.recorder.execution;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import winnow.recorder.gradle.GradleWorker;
import winnow.recorder.jvm.Jvm;
import winnow.recorder.jvm.Project;
import winnow.recorder.link.ProtoWriter;
import winnow.recorder.probe.ProbeLog;
import winnow.recorder.trace.Span;
import winnow.recorder.trace.Timeline;
import winnow.recorder.trace.Upload;
import winnow.recorder.watch.ReflectionWatch;

/**
 * What all frameworks have in common: it plans one {@link TestTree} after another, opens and closes
 * spans and hands in results. Tests that start while others run, as when a test starts a framework
 * of its own, are part of those, and are neither skipped nor recorded.
 */
public final class Execution {
  private final Jvm jvm;
  private final ProbeLog probes;
  private final Timeline timeline;
  private final ReflectionWatch reflection;
  private final Upload upload;
  private final Map<String, Span> discoveries = new ConcurrentHashMap<>();
  private final ThreadLocal<Deque<Visit>> visits = new ThreadLocal<>();
  private final Set<String> notes = new HashSet<>();

  /** The tree that is being run, and each method that runs tests which are in none. */
  private final AtomicInteger activities = new AtomicInteger();

  /** Whether there was a plan since the daemon last stored all that it has. */
  private boolean isUnfinished;

  private boolean isSpoilt;

  /** A stay of one thread in a method of the framework, or the time between two events. */
  static final class Visit {
    /** Null if it is in no tree. */
    final TestNode node;

    final long beganNanos = System.nanoTime();

    /** Null unless it opened the node's span. */
    Timeline.Stay stay;

    boolean isInterlude;
    boolean isActivity;

    Visit(TestNode node) {
      this.node = node;
    }
  }

  public Execution(Jvm jvm, ProbeLog probes, ReflectionWatch reflection, Upload upload) {
    this.jvm = jvm;
    this.probes = probes;
    this.reflection = reflection;
    this.upload = upload;
    timeline = probes.timeline;
  }

  public void frameworkStarts() {
    if (!timeline.isOutsideTests()) {
      jvm.setTestsDriveFramework(true);
    }
  }

  public boolean isIdle() {
    return activities.get() == 0;
  }

  /** Whether the tests that are about to start are outermost. If so, {@link #end} must follow. */
  public boolean claim() {
    return activities.compareAndSet(0, 1);
  }

  /** Asks which tests are to be skipped. */
  public void plan(TestTree tree) {
    for (Class<?> testClass : tree.classes) {
      reflection.addTestClass(testClass);
    }
    if (tree.isEmpty()) {
      return;
    }
    isUnfinished = true;
    try {
      tree.apply(upload.plan(tree.toRequest().flag(3, GradleWorker.tiesMayDiffer())));
    } catch (IOException e) {
      upload.abandon(e.getMessage());
    }
  }

  /** Unless {@code moreFollow}, this waits until the results are stored. */
  public void end(TestTree tree, boolean moreFollow) {
    if (tree.root.outcome != null && tree.root.outcome != Outcome.PASSED) {
      spoil();
    }
    if (!moreFollow) {
      finish();
    }
    activities.decrementAndGet();
  }

  /** For a failure outside all tests, which skipping them would hide. */
  public synchronized void spoil() {
    isSpoilt = true;
  }

  public synchronized void finish() {
    if (isUnfinished) {
      upload.send(Collections.emptyList());
      upload.finish(isSpoilt);
    }
    isUnfinished = isSpoilt = false;
  }

  /** Tells the user, once, why tests run that need not. */
  public synchronized void note(String text) {
    if (notes.add(text)) {
      upload.note(text);
    }
  }

  /** Until {@link #leave}, this thread runs a node; or, given null, tests that are in no tree. */
  public void enter(TestNode node) {
    Visit visit = new Visit(node);
    visitsOfThread().push(visit);
    if (node == null) {
      visit.isActivity = true;
      activities.incrementAndGet();
    } else {
      open(visit);
    }
  }

  /** Balances a {@link #leave}, for a method that changes nothing about whose the facts are. */
  public void enterAgain() {
    if (current() == null) {
      enter(null);
    } else {
      visitsOfThread().push(new Visit(current()));
    }
  }

  /** Until {@link #leave}, a class's own code runs for its tests to be found or made. */
  public void enterDiscovery(Class<?> testClass) {
    Span span = null;
    if (isIdle() && testClass != null) {
      String name = Project.internalName(testClass.getName());
      if (!discoveries.containsKey(name)) {
        discoveries.putIfAbsent(name, timeline.trace.newSpan(Span.Kind.SET_UP, name));
      }
      span = discoveries.get(name);
    }
    enterInterlude(span, false);
  }

  /** Until {@link #leave}, what a test runs is for all of a container. That may be null. */
  public void enterOnBehalfOf(TestNode container) {
    enterInterlude(container == null ? null : container.span, true);
  }

  /** Returns the node that was closed, or null. */
  public TestNode leave() {
    Visit visit = visitsOfThread().poll();
    if (visit == null) {
      return null;
    }
    if (visit.isInterlude) {
      timeline.endInterlude();
    }
    if (visit.isActivity) {
      activities.decrementAndGet();
    }
    return close(visit) ? visit.node : null;
  }

  /** The node that this thread runs, or null. */
  public TestNode current() {
    Visit visit = visitsOfThread().peek();
    return visit == null ? null : visit.node;
  }

  /** For a framework that only tells of a start, perhaps late, and of an end. */
  public void started(TestNode node) {
    if (node.method != null) {
      timeline.includeOverlapping(spanOf(node));
    }
    open(new Visit(node));
  }

  public void finished(TestNode node) {
    Visit visit = node.visit;
    if (visit != null) {
      close(visit);
    }
  }

  public synchronized void report(TestNode node, Outcome outcome) {
    node.outcome = outcome.and(node.outcome);
    if (outcome == Outcome.PASSED && node.method != null && node.skipped) {
      note("some tests have a runner or engine that cannot skip them, so they run");
    }
  }

  /** To be called when a node has ended or was skipped. Results go out with an outermost one. */
  public void completed(TestNode node) {
    closeAll(node);
    if (node != node.top() || node.parent == null) {
      return;
    }
    synchronized (this) {
      node.done = true;
      if (timeline.isOutsideTests()) {
        jvm.setTestsDriveFramework(false);
      }
      List<ProtoWriter> results = Results.of(node, discoveries, timeline.jvm);
      if (!results.isEmpty()) {
        upload.send(results);
      }
    }
  }

  /** A test that was started and never finished must not take the facts of its container. */
  private void closeAll(TestNode node) {
    for (TestNode child : node.children) {
      closeAll(child);
    }
    finished(node);
  }

  private void enterInterlude(Span span, boolean included) {
    Visit visit = new Visit(current());
    visitsOfThread().push(visit);
    if (span != null) {
      visit.isInterlude = true;
      timeline.beginInterlude(span, included);
    }
  }

  private Deque<Visit> visitsOfThread() {
    if (visits.get() == null) {
      visits.set(new ArrayDeque<>());
    }
    return visits.get();
  }

  private void open(Visit visit) {
    TestNode node = visit.node;
    if (node.parent != null) {
      visit.stay = timeline.open(spanOf(node), stayAround(node));
      node.visit = visit;
      probes.testBegan();
    }
  }

  private static Timeline.Stay stayAround(TestNode node) {
    for (TestNode above = node.parent; above != null; above = above.parent) {
      Visit visit = above.visit;
      if (visit != null && !above.standsAside) {
        return visit.stay;
      }
    }
    return null;
  }

  private synchronized Span spanOf(TestNode node) {
    if (node.method != null && node.method.span == null) {
      node.method.span = timeline.trace.newSpan(Span.Kind.TEST, node.method.name);
    } else if (node.method == null && node.span == null) {
      Class<?> type = node.nearestType();
      String name = type == null ? null : Project.internalName(type.getName());
      node.span = timeline.trace.newSpan(Span.Kind.SET_UP, name);
    }
    return node.method == null ? node.span : node.method.span;
  }

  private boolean close(Visit visit) {
    Timeline.Stay stay;
    synchronized (this) {
      stay = visit.stay;
      if (stay == null) {
        return false;
      }
      visit.stay = null;
      if (visit.node.visit == visit) {
        visit.node.visit = null;
      }
      if (visit.node.method != null) {
        visit.node.method.nanos += System.nanoTime() - visit.beganNanos;
      }
    }
    timeline.close(stay);
    return true;
  }
}
