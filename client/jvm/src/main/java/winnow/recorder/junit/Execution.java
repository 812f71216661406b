package winnow.recorder.junit;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import winnow.recorder.jvm.Jvm;
import winnow.recorder.jvm.Project;
import winnow.recorder.link.ProtoWriter;
import winnow.recorder.probe.ProbeLog;
import winnow.recorder.trace.Span;
import winnow.recorder.trace.Timeline;
import winnow.recorder.trace.Upload;
import winnow.recorder.watch.ReflectionWatch;

/**
 * Follows the JUnit Platform through one engine after another: plans, skips, opens and closes spans
 * and hands in results. A launcher that a test starts is part of that test, and is left alone.
 */
public final class Execution {
  private final Jvm jvm;
  private final ProbeLog probes;
  private final Timeline timeline;
  private final ReflectionWatch reflection;
  private final Upload upload;
  private final Set<Class<?>> sharingInstance = ConcurrentHashMap.newKeySet();
  private final Map<String, Span> discoveries = new ConcurrentHashMap<>();
  private final ThreadLocal<Deque<Object>> tasks = new ThreadLocal<>();
  private final AtomicInteger openTests = new AtomicInteger();

  /** Null between engines. */
  private volatile TestTree tree;

  public Execution(Jvm jvm, ProbeLog probes, ReflectionWatch reflection, Upload upload) {
    this.jvm = jvm;
    this.probes = probes;
    this.reflection = reflection;
    this.upload = upload;
    timeline = probes.timeline;
  }

  public void frameworkStarts() {
    if (tree != null) {
      jvm.setTestsDriveFramework(true);
    }
  }

  public void lifecycleChosen(Object lifecycle, Class<?> testClass) {
    if ("PER_CLASS".equals(lifecycle.toString())) {
      sharingInstance.add(testClass);
    }
  }

  /** JUnit 4 runs a class's own code, such as its parameter method, to discover its tests. */
  public void discoveryBegins(Class<?> testClass) {
    frameworkStarts();
    if (tree == null) {
      String name = Project.internalName(testClass.getName());
      if (!discoveries.containsKey(name)) {
        discoveries.put(name, timeline.trace.newSpan(Span.Kind.SET_UP, name));
      }
      timeline.beginInterlude(discoveries.get(name), false);
    }
  }

  public void discoveryEnds() {
    if (tree == null) {
      timeline.endInterlude();
    }
  }

  /** Returns the node that the engine is to use instead, or null. */
  public Object nodeChosen(Object node, Object descriptor) throws ClassNotFoundException {
    TestNode known = find(descriptor);
    return known != null && known.skipped ? SkippingNode.inPlaceOf(node, known.skipReason()) : null;
  }

  /** Returns true if JUnit 4's runner is to ignore the method, and else null. */
  public Boolean isIgnored(Object runner, Object method) throws ReflectiveOperationException {
    TestTree current = tree;
    if (current == null || openTests.get() > 0) {
      return null;
    }
    Object className = Calls.get(Calls.get(runner, "getTestClass"), "getName");
    TestMethod test = current.methods.get(className + "#" + Calls.get(method, "getName"));
    return test != null && test.skipReason != null ? Boolean.TRUE : null;
  }

  /** A task begins before its node is prepared, and so before the test's instance is made. */
  public void taskBegins(Object task) throws ReflectiveOperationException {
    Object descriptor = jvm.memory.field(task, "testDescriptor");
    if (tasks.get() == null) {
      tasks.set(new ArrayDeque<>());
    }
    tasks.get().push(descriptor);
    TestNode node = find(descriptor);
    if (node != null && node.parent != null && !node.skipped) {
      node.inTask = true;
      open(node);
    }
  }

  public void taskEnds() {
    Deque<Object> running = tasks.get();
    TestNode node = running == null ? null : find(running.poll());
    if (node != null && node.inTask) {
      close(node);
    }
  }

  public void started(Object descriptor) throws ReflectiveOperationException {
    if (tree == null && Calls.get(descriptor, "getParent") == null) {
      plan(descriptor);
    }
    TestNode node = find(descriptor);
    if (node != null && node.parent != null && !node.inTask) {
      open(node);
    }
  }

  /** Returns the reason that is to be reported instead, or null. */
  public String skipped(Object descriptor) throws ReflectiveOperationException {
    TestNode node = tree == null ? null : tree.nearest(descriptor);
    if (node == null) {
      return null;
    }
    if (!node.skipped) {
      report(node, node.descriptor == descriptor ? skipOutcome(node) : Outcome.ABORTED);
    }
    if (node.descriptor == descriptor && !node.inTask) {
      close(node);
    }
    return node.descriptor == descriptor && node.skipped ? node.skipReason() : null;
  }

  public void finished(Object descriptor, Object result) throws ReflectiveOperationException {
    TestNode node = tree == null ? null : tree.nearest(descriptor);
    if (node == null) {
      return;
    }
    report(node, Outcome.of(Calls.get(result, "getStatus")));
    if (node.descriptor == descriptor && node.parent == null) {
      finishEngine(node);
    } else if (node.descriptor == descriptor && !node.inTask) {
      close(node);
    }
  }

  private TestNode find(Object descriptor) {
    TestTree current = tree;
    return current == null ? null : current.node(descriptor);
  }

  private void plan(Object engine) throws ReflectiveOperationException {
    TestTree planned = new TestTree(engine, sharingInstance, jvm.memory);
    for (Class<?> testClass : planned.classes) {
      reflection.addTestClass(testClass);
    }
    if (!planned.isEmpty()) {
      try {
        planned.apply(upload.plan(planned.toRequest()));
      } catch (IOException e) {
        upload.abandon(e.getMessage());
      }
    }
    tree = planned;
  }

  private void finishEngine(TestNode engine) {
    if (!tree.isEmpty()) {
      upload.send(Collections.emptyList());
      // Skipping the tests of an engine that failed would hide the failure.
      upload.finish(engine.outcome != Outcome.PASSED);
    }
    tree = null;
  }

  private static Outcome skipOutcome(TestNode node) {
    TestNode container = node;
    while (container != null && container.type == null) {
      container = container.parent;
    }
    String method = node.method == null ? null : node.method.methodName();
    boolean disabled = container != null && Annotations.disables(container.type, method);
    return disabled ? Outcome.DISABLED : Outcome.LEFT_OUT;
  }

  private synchronized void report(TestNode node, Outcome outcome) {
    node.outcome = outcome.and(node.outcome);
  }

  private void open(TestNode node) {
    Span span = spanOf(node);
    if (!node.inTask && node.method != null) {
      timeline.includeOverlapping(span);
    }
    node.stay = timeline.open(span, node.parent.stay);
    node.beganNanos = System.nanoTime();
    openTests.addAndGet(node.method == null ? 0 : 1);
    probes.testBegan();
  }

  private synchronized Span spanOf(TestNode node) {
    if (node.method == null) {
      String name = node.type == null ? null : Project.internalName(node.type.getName());
      node.span = timeline.trace.newSpan(Span.Kind.SET_UP, name);
      return node.span;
    }
    if (node.method.span == null) {
      node.method.span = timeline.trace.newSpan(Span.Kind.TEST, node.method.name);
    }
    return node.method.span;
  }

  private void close(TestNode node) {
    long nanos = System.nanoTime() - node.beganNanos;
    boolean wasOpen = node.stay != null;
    if (wasOpen) {
      timeline.close(node.stay);
      node.stay = null;
    }
    synchronized (this) {
      if (wasOpen && node.method != null) {
        node.method.nanos += nanos;
        openTests.decrementAndGet();
      }
      if (node == node.top() && node.parent != null) {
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
  }
}
