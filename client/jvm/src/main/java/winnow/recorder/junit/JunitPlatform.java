package winnow.recorder.junit;

import java.io.File;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import winnow.recorder.execution.Calls;
import winnow.recorder.execution.Execution;
import winnow.recorder.execution.Outcome;
import winnow.recorder.execution.TestNode;
import winnow.recorder.jvm.Memory;
import winnow.recorder.watch.FileWatch;

/**
 * Follows the JUnit Platform through one engine after another. The engines for JUnit 4 and TestNG
 * tell of set-up too late or not at all, so their tests are left to those frameworks' adapters.
 */
public final class JunitPlatform {
  private final Execution execution;
  private final Memory memory;
  private final Junit4 junit4;
  private final FileWatch files;
  private final Set<Class<?>> sharingInstance = ConcurrentHashMap.newKeySet();

  /** Those whose task is running, which begins before and ends after their events. */
  private final Set<TestNode> inTask = ConcurrentHashMap.newKeySet();

  /** The configuration parameters that were given to the launcher, and not as properties. */
  private final Map<String, String> parameters = new ConcurrentSkipListMap<>();

  /** Null between engines. */
  private volatile EngineTree current;

  public JunitPlatform(Execution execution, Memory memory, Junit4 junit4, FileWatch files) {
    this.execution = execution;
    this.memory = memory;
    this.junit4 = junit4;
    this.files = files;
  }

  /** The seed of the order of tests, and the places of reports, differ from run to run. */
  public void parameterSet(String key, String value) {
    boolean isPassing =
        "junit.jupiter.execution.order.random.seed".equals(key)
            || key.startsWith("junit.platform.reporting.");
    if (execution.isIdle() && !isPassing) {
      parameters.put(key, value.replace(new File("").getAbsolutePath() + "/", ""));
    }
  }

  public void lifecycleChosen(Object lifecycle, Class<?> testClass) {
    if ("PER_CLASS".equals(lifecycle.toString())) {
      sharingInstance.add(testClass);
    }
  }

  /** Returns the node that the engine is to use instead, or null. */
  public Object nodeChosen(Object node, Object descriptor) throws ReflectiveOperationException {
    planIfEngine(descriptor);
    EngineTree engine = current;
    TestNode known = find(descriptor);
    if (known == null || !known.isSkipped()) {
      return null;
    }
    return SkippingNode.inPlaceOf(node, skipReason(engine, known));
  }

  /** A task begins before its node is prepared, and so before the test's instance is made. */
  public void taskBegins(Object task) throws ReflectiveOperationException {
    EngineTree engine = current;
    TestNode node = find(memory.field(task, "testDescriptor"));
    if (node == null || node.parent == null || node.isSkipped()) {
      execution.enterAgain();
      return;
    }
    inTask.add(node);
    execution.enter(node);
    File feature = engine.features.fileOf(node);
    if (feature != null) {
      files.read(feature);
    }
  }

  public void taskEnds() {
    TestNode node = execution.leave();
    // The launcher may tell of an engine's end only after its task.
    if (node != null && !isEngine(node)) {
      inTask.remove(node);
      execution.completed(node);
    }
  }

  /** Returns true if a suite's methods for set-up or tear-down are not to run. */
  public Boolean suiteSetsUp(Object descriptor) {
    TestNode node = find(descriptor);
    return node != null && node.isSkipped() ? Boolean.TRUE : null;
  }

  /** Cucumber before version 7 looks for glue only in the first scenario of each thread. */
  public void glueBegins() {
    TestNode node = execution.current();
    execution.enterOnBehalfOf(node == null ? null : node.top());
  }

  /** Within a suite, each event comes twice. */
  public void started(Object descriptor) throws ReflectiveOperationException {
    planIfEngine(descriptor);
    TestNode node = find(descriptor);
    if (node != null && !node.isOpen() && !inTask.contains(node) && !isEngine(node)) {
      execution.started(node);
    }
  }

  /** Returns the reason that is to be reported instead, or null. */
  public String skipped(Object descriptor) throws ReflectiveOperationException {
    EngineTree engine = current;
    TestNode node = engine == null ? null : engine.nearest(descriptor);
    if (node == null) {
      return null;
    }
    boolean isItself = node.description == descriptor;
    if (!node.isSkipped()) {
      execution.report(node, isItself ? Annotations.whySkipped(node) : Outcome.ABORTED);
    }
    if (isItself) {
      ended(engine, node);
    }
    return isItself && node.isSkipped() ? skipReason(engine, node) : null;
  }

  public void finished(Object descriptor, Object result) throws ReflectiveOperationException {
    EngineTree engine = current;
    TestNode node = engine == null ? null : engine.nearest(descriptor);
    if (node == null) {
      return;
    }
    Outcome outcome = Outcome.of(Calls.get(result, "getStatus"));
    execution.report(node, outcome);
    if (engine.templates.contains(node) && node.description != descriptor) {
      reportToTests(node, outcome);
    }
    if (node.description == descriptor) {
      ended(engine, node);
    }
  }

  private void reportToTests(TestNode node, Outcome outcome) {
    for (TestNode child : node.children) {
      execution.report(child, outcome);
      reportToTests(child, outcome);
    }
  }

  private void ended(EngineTree engine, TestNode node) {
    if (node.description == engine.engine) {
      execution.completed(node);
      current = null;
      inTask.clear();
      junit4.release();
      execution.end(engine.tree, false);
    } else if (!inTask.contains(node)) {
      execution.completed(node);
    }
  }

  /** Null for a container that only passes on to its children. */
  private static String skipReason(EngineTree engine, TestNode node) {
    boolean standsForTests = engine.templates.contains(node);
    return (standsForTests ? node.methods().get(0).nodes.get(0) : node).skipReason();
  }

  private boolean isEngine(TestNode node) {
    EngineTree engine = current;
    return engine != null && node.description == engine.engine;
  }

  private TestNode find(Object descriptor) {
    EngineTree engine = current;
    return engine == null ? null : engine.tree.find(descriptor);
  }

  private void planIfEngine(Object descriptor) throws ReflectiveOperationException {
    if (execution.isIdle()
        && Calls.get(descriptor, "getParent") == null
        && !"testng".equals(EngineTree.engineId(descriptor))
        && execution.claim()) {
      EngineTree engine = new EngineTree(descriptor, sharingInstance, memory, junit4);
      if (!parameters.isEmpty()) {
        engine.tree.runUnder(parameters.toString());
      }
      execution.plan(engine.tree);
      current = engine;
    }
  }
}
