package winnow.recorder.testng;

import java.lang.annotation.Annotation;
import java.util.Set;
import java.util.concurrent.ConcurrentSkipListSet;
import winnow.recorder.execution.Calls;
import winnow.recorder.execution.Execution;
import winnow.recorder.execution.Outcome;
import winnow.recorder.execution.TestNode;
import winnow.recorder.execution.TestTree;
import winnow.recorder.jvm.Jvm;

/**
 * Follows TestNG through one suite after another. A test is skipped as if something that it depends
 * on had failed, and configuration methods are not invoked where all tests are skipped.
 */
public final class TestNg {
  // The statuses of ITestResult.
  private static final int SUCCESS = 1;
  private static final int SKIP = 3;

  private static final int EXIT_BIT_FOR_SKIPS = 1;

  private final Execution execution;
  private final Jvm jvm;
  private final Set<String> listeners = new ConcurrentSkipListSet<>();

  /** Null between suites. */
  private volatile SuiteTree current;

  public TestNg(Execution execution, Jvm jvm) {
    this.execution = execution;
    this.jvm = jvm;
  }

  public void launcherMade() {
    if (execution.isIdle()) {
      listeners.clear();
    }
  }

  public void listenerAdded(Object listener) {
    // The names of proxies and lambdas, which build tools use, differ from run to run.
    if (listener != null && execution.isIdle()) {
      String name = listener.getClass().getName();
      listeners.add(name.contains("$Proxy") || listener.getClass().isSynthetic() ? "" : name);
    }
  }

  /** TestNG makes the instances of all classes before a suite starts. */
  public void instanceBegins(Object testClass) throws ReflectiveOperationException {
    Class<?> type = (Class<?>) Calls.get(testClass, "getRealClass");
    // Classes share injectors, so what Guice does for the first counts for every test.
    execution.enterDiscovery(usesGuice(type) ? null : type);
  }

  private static boolean usesGuice(Class<?> type) {
    if (type == null) {
      return false;
    }
    boolean uses = usesGuice(type.getSuperclass());
    for (Annotation annotation : type.getDeclaredAnnotations()) {
      uses |= "org.testng.annotations.Guice".equals(annotation.annotationType().getName());
    }
    for (Class<?> implemented : type.getInterfaces()) {
      uses |= usesGuice(implemented);
    }
    return uses;
  }

  public void suiteBegins(Object suite) throws ReflectiveOperationException {
    // In a dry run, as for the JUnit Platform's discovery, tests pass without running.
    if (Boolean.getBoolean("testng.mode.dryrun") || !execution.claim()) {
      execution.enter(null);
      return;
    }
    SuiteTree planned = new SuiteTree(suite, listeners, jvm);
    if (planned.hasJunitTests) {
      execution.note("JUnit tests that TestNG runs cannot be skipped, so they all run");
    }
    execution.plan(planned.tree);
    if (planned.node == null) {
      execution.end(planned.tree, false);
    } else {
      current = planned;
    }
    execution.enter(planned.node);
  }

  public void suiteEnds(Throwable thrown) throws ReflectiveOperationException {
    SuiteTree suite = current;
    TestNode closed = execution.leave();
    if (closed == null) {
      return;
    }
    current = null;
    // Only now have listeners had their say.
    for (Object context : suite.contexts) {
      readResults(suite, context);
    }
    if (thrown != null) {
      execution.report(closed, Outcome.FAILED);
    }
    for (TestNode disabled : suite.disabled) {
      execution.report(disabled, Outcome.DISABLED);
    }
    execution.completed(closed);
    execution.end(suite.tree, false);
  }

  /** Takes what runs one {@code <test>}. */
  public void contextBegins(Object context) {
    SuiteTree suite = current;
    execution.enter(suite == null ? null : suite.tree.find(context));
  }

  /** Around what runs before or after the methods of a class. */
  public void classBegins(Object worker, Object testClass) throws ReflectiveOperationException {
    SuiteTree suite = current;
    Object context = jvm.memory.field(worker, "m_testContext");
    execution.enter(suite == null ? null : suite.nodeOfClass(context, testClass));
  }

  /** Around all the invocations of a method on one instance, with its data provider. */
  public void methodBegins(Object method, Object context) throws ReflectiveOperationException {
    SuiteTree suite = current;
    execution.enter(suite == null ? null : suite.nodeOfMethod(context, method));
  }

  /** Returns why the running method is to be skipped, or null. */
  public String dependenciesChecked() {
    return isSkipping() ? execution.current().skipReason() : null;
  }

  /** Returns true if configuration methods are not to be invoked. */
  public Boolean configures() {
    return isSkipping() ? Boolean.TRUE : null;
  }

  /** Listeners may later take a failed attempt out of the results. */
  public void resultAdded(Object context, Object result) throws ReflectiveOperationException {
    SuiteTree suite = current;
    if (suite != null) {
      report(suite, context, result, Outcome.ABORTED);
    }
  }

  /**
   * Returns true if these results must not make TestNG's exit status say that tests were skipped.
   */
  public Boolean statusComputed(int bit, Object tests, Object configurations)
      throws ReflectiveOperationException {
    if (bit != EXIT_BIT_FOR_SKIPS || !Calls.all(configurations, "getAllResults").isEmpty()) {
      return null;
    }
    for (Object result : Calls.all(tests, "getAllResults")) {
      if (!isOwnSkip(result)) {
        return null;
      }
    }
    return Boolean.TRUE;
  }

  private boolean isSkipping() {
    TestNode node = current == null ? null : execution.current();
    return node != null && node.isSkipped();
  }

  private void readResults(SuiteTree suite, Object context) throws ReflectiveOperationException {
    readTests(suite, context, "getPassedTests", Outcome.PASSED);
    readTests(suite, context, "getSkippedTests", Outcome.ABORTED);
    readTests(suite, context, "getFailedTests", Outcome.FAILED);
    readTests(suite, context, "getFailedButWithinSuccessPercentageTests", Outcome.FAILED);
    readConfigurations(suite, context, "getSkippedConfigurations", Outcome.ABORTED);
    readConfigurations(suite, context, "getFailedConfigurations", Outcome.FAILED);
  }

  private void readTests(SuiteTree suite, Object context, String list, Outcome outcome)
      throws ReflectiveOperationException {
    for (Object result : Calls.all(Calls.get(context, list), "getAllResults")) {
      report(suite, context, result, outcome);
    }
  }

  /** Tear-down that fails leaves its tests passed, and yet fails the build. */
  private void readConfigurations(SuiteTree suite, Object context, String list, Outcome outcome)
      throws ReflectiveOperationException {
    for (Object result : Calls.all(Calls.get(context, list), "getAllResults")) {
      Object method = Calls.get(result, "getMethod");
      boolean isWide = false;
      for (String kind : SuiteTree.WIDE_CONFIGURATIONS) {
        isWide |= (Boolean) Calls.get(method, "is" + kind + "Configuration");
      }
      TestNode node = isWide ? null : suite.nodeOfClass(context, Calls.get(method, "getTestClass"));
      execution.report(node == null ? suite.node : node, outcome);
    }
  }

  private void report(SuiteTree suite, Object context, Object result, Outcome listed)
      throws ReflectiveOperationException {
    TestNode node = suite.nodeOfMethod(context, Calls.get(result, "getMethod"));
    int status = (Integer) Calls.get(result, "getStatus");
    Outcome own = status == SUCCESS ? listed : status == SKIP ? Outcome.ABORTED : Outcome.FAILED;
    if (node != null && !isOwnSkip(result)) {
      execution.report(node, listed);
      execution.report(node, own);
    }
  }

  private static boolean isOwnSkip(Object result) throws ReflectiveOperationException {
    Object cause = Calls.get(result, "getThrowable");
    return cause != null
        && cause.getClass() == Throwable.class
        && String.valueOf(((Throwable) cause).getMessage()).startsWith(TestTree.SIGNATURE);
  }
}
