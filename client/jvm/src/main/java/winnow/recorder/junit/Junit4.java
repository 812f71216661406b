package winnow.recorder.junit;

import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import winnow.recorder.execution.Calls;
import winnow.recorder.execution.Execution;
import winnow.recorder.execution.Outcome;
import winnow.recorder.execution.TestNode;
import winnow.recorder.execution.TestTree;
import winnow.recorder.jvm.Jvm;

/**
 * Follows JUnit 4, and JUnit 3 tests within it, whoever starts them. Spans follow the methods that
 * run a runner, a child or a test, since events come too late for that. Outcomes are what the
 * outermost notifier is told, which is what the build hears.
 */
public final class Junit4 {
  public static final String RUNNER = "org.junit.runner.Runner";
  public static final String JUNIT3_TEST = "junit.framework.Test";

  private final Execution execution;
  private final Jvm jvm;
  private final BuiltRunners built = new BuiltRunners();

  /** Null while no runner is followed. */
  private volatile Run run;

  /** A notifier that was told of a run's start and not yet of its end, or null. */
  private volatile Object announcer;

  /** The runners of one tree. */
  private static final class Run {
    final RunnerTree runners;
    final Set<Object> outermost = identitySet();
    final Set<Object> notifiers = identitySet();
    final Map<TestNode, Object> notifierOf = new ConcurrentHashMap<>();

    /** The thread whose outermost runner is the whole tree, or null under the Platform. */
    Thread owner;

    int depthOfOwner;

    Run(RunnerTree runners) {
      this.runners = runners;
    }

    private static Set<Object> identitySet() {
      return Collections.synchronizedSet(Collections.newSetFromMap(new IdentityHashMap<>()));
    }
  }

  public Junit4(Execution execution, Jvm jvm) {
    this.execution = execution;
    this.jvm = jvm;
  }

  public void runnerBuilt(Object runner, Class<?> testClass) {
    if (runner != null && execution.isIdle()) {
      built.built(runner, testClass);
    }
  }

  public void filterBegins(Object runner) throws ReflectiveOperationException {
    if (execution.isIdle()) {
      built.filterBegins(runner);
    }
  }

  public void runAnnounced(Object notifier) {
    if (execution.isIdle()) {
      announcer = notifier;
    }
  }

  public void runConcluded(Object notifier) {
    if (notifier == announcer) {
      announcer = null;
      execution.finish();
    }
  }

  /** Takes a Runner and its notifier, or a JUnit 3 test. Returns true if it is not to run. */
  public Boolean runBegins(Object runner, Object notifier) throws ReflectiveOperationException {
    boolean isRunner = Calls.isInstance(runner, RUNNER);
    if (isRunner && execution.claim()) {
      plan(runner);
    } else if (execution.isIdle() && Calls.isInstance(runner, JUNIT3_TEST)) {
      execution.note("JUnit 3's own runner cannot skip a test, so all run; that of JUnit 4 can");
    }
    Run current = run;
    TestNode node = current == null ? null : current.runners.tree.find(runner);
    if (current != null && current.outermost.contains(runner)) {
      current.notifiers.add(notifier);
    }
    if (node != null && isRunner) {
      current.notifierOf.put(node, notifier);
    }
    return begin(current, node);
  }

  /** Returns true if a ParentRunner is not to run this child. */
  public Boolean childBegins(Object runner, Object child) throws ReflectiveOperationException {
    Run current = run;
    return begin(current, current == null ? null : current.runners.methodOf(runner, child));
  }

  /** {@code thrown} is null if the runner or child returned. */
  public void runEnds(Throwable thrown) {
    Run current = run;
    TestNode closed = execution.leave();
    if (closed != null && thrown != null) {
      boolean stopped = thrown.getClass().getName().endsWith(".StoppedByUserException");
      execution.report(closed, stopped ? Outcome.ABORTED : Outcome.FAILED);
    }
    if (closed != null) {
      execution.completed(closed);
    }
    if (current != null && current.owner == Thread.currentThread()) {
      current.depthOfOwner--;
      endIfOutermost(current);
    }
  }

  public void started(Object notifier, Object description) throws ReflectiveOperationException {
    for (TestNode node : meant(notifier, description)) {
      if (node.method != null && !node.isOpen()) {
        // What ran before the event belongs to a container, which only a group makes certain.
        if (!node.method.isInGroup()) {
          execution.report(node, Outcome.ABORTED);
        }
        execution.started(node);
      }
    }
  }

  public void finished(Object notifier, Object description) throws ReflectiveOperationException {
    for (TestNode node : meant(notifier, description)) {
      if (node.method != null && node.isOpen()) {
        execution.report(node, Outcome.PASSED);
        if (node != execution.current()) {
          execution.finished(node);
        }
      }
    }
  }

  /** Takes a Failure, or a list of them. */
  public void failed(Object notifier, Object failure, Outcome outcome)
      throws ReflectiveOperationException {
    if (failure instanceof Collection) {
      for (Object each : (Collection<?>) failure) {
        failed(notifier, each, outcome);
      }
    } else if (notifier == announcer && execution.isIdle()) {
      execution.spoil();
    } else if (isFollowed(notifier)) {
      List<TestNode> nodes = meant(notifier, Calls.get(failure, "getDescription"));
      for (TestNode node : nodes.isEmpty() ? around(run) : nodes) {
        execution.report(node, outcome);
      }
    }
  }

  public void ignored(Object notifier, Object description) throws ReflectiveOperationException {
    List<TestNode> nodes = meant(notifier, description);
    for (TestNode node : nodes) {
      if (!node.isSkipped()) {
        execution.report(node, Annotations.whySkipped(node));
      }
    }
    if (nodes.isEmpty() && isFollowed(notifier) && execution.current() != null) {
      execution.report(execution.current(), Outcome.ABORTED);
    }
  }

  /** Makes a runner part of a tree that is about to be planned. */
  void adopt(TestTree tree, TestNode parent, Object runner) throws ReflectiveOperationException {
    if (run == null || run.runners.tree != tree) {
      run = new Run(new RunnerTree(tree, jvm, built));
    }
    run.outermost.add(runner);
    run.runners.add(parent, runner);
  }

  /** To be called when that tree has been run. */
  void release() {
    run = null;
  }

  private void plan(Object runner) throws ReflectiveOperationException {
    TestTree tree = new TestTree();
    adopt(tree, tree.root, runner);
    run.owner = Thread.currentThread();
    execution.plan(tree);
  }

  private Boolean begin(Run current, TestNode node) throws ReflectiveOperationException {
    boolean isOwner = current != null && current.owner == Thread.currentThread();
    if (node == null || node == execution.current()) {
      execution.enterAgain();
    } else if (node.isSkipped()) {
      reportSkipped(node, notifierFor(current, node));
      execution.completed(node);
      if (isOwner) {
        endIfOutermost(current);
      }
      return Boolean.TRUE;
    } else {
      execution.enter(node);
    }
    if (isOwner) {
      current.depthOfOwner++;
    }
    return null;
  }

  private void endIfOutermost(Run current) {
    if (current.depthOfOwner == 0) {
      release();
      execution.end(current.runners.tree, announcer != null);
    }
  }

  private static Object notifierFor(Run current, TestNode node) {
    Object notifier = current.notifierOf.get(node);
    return notifier == null ? notifierFor(current, node.parent) : notifier;
  }

  private static void reportSkipped(TestNode node, Object notifier)
      throws ReflectiveOperationException {
    Object description = node.description;
    if (description != null && Descriptions.isIgnored(description)) {
      Calls.observed(notifier, "fireTestIgnored", description);
    } else if (description != null && node.method != null) {
      Object reasoned = Descriptions.withReason(description, node.skipReason());
      Calls.observed(notifier, "fireTestIgnored", reasoned);
    } else {
      for (TestNode child : node.children) {
        reportSkipped(child, notifier);
      }
    }
  }

  private boolean isFollowed(Object notifier) {
    Run current = run;
    return current != null && current.notifiers.contains(notifier);
  }

  /** The nodes that an event may be about; names need not be unique. */
  private List<TestNode> meant(Object notifier, Object description)
      throws ReflectiveOperationException {
    Run current = run;
    if (current == null || !current.notifiers.contains(notifier)) {
      return Collections.emptyList();
    }
    TestNode running = execution.current();
    if (running != null && running.method != null) {
      return Collections.singletonList(running);
    }
    List<TestNode> nodes = new ArrayList<>();
    for (TestNode node : current.runners.named(Descriptions.name(description))) {
      if (running == null ? node.top().isOpen() : node.isWithin(running)) {
        nodes.add(node);
      }
    }
    return nodes;
  }

  /** Who takes the blame for a failure that names no test. */
  private List<TestNode> around(Run current) {
    TestNode running = execution.current();
    return Collections.singletonList(running == null ? current.runners.tree.root : running);
  }
}
