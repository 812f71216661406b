package winnow.recorder.hook;

import static winnow.recorder.hook.Hook.ARGUMENTS;
import static winnow.recorder.hook.Hook.NOTHING;
import static winnow.recorder.hook.Hook.RESULT;
import static winnow.recorder.hook.Hook.THIS;

import winnow.recorder.hook.Hook.Moment;

/** The part of the {@link HookTable} that is about test frameworks. */
final class FrameworkSites {
  /** What the descriptor of each hook for any class ends with. */
  static final String[] MARKS = {"/RunNotifier;)V", "junit/framework/TestResult;)V"};

  private static final String NOTIFIER = "Lorg/junit/runner/notification/RunNotifier;)V";

  private final HookTable table;

  private FrameworkSites(HookTable table) {
    this.table = table;
  }

  static void addTo(HookTable table) {
    FrameworkSites sites = new FrameworkSites(table);
    sites.addPlatform();
    sites.addJunit4();
    sites.addTestNg();
    sites.addTestNgInvokers();
  }

  private void addPlatform() {
    starts("org/junit/platform/launcher/core/LauncherFactory", "create openSession");
    starts("org/junit/platform/launcher/core/LauncherDiscoveryRequestBuilder", "request");
    table.at("configurationParameter", Event.PARAMETER_SET, 0, 1);
    starts("org/junit/platform/launcher/core/DefaultLauncher", "discover execute");
    table.in("org/junit/platform/launcher/core/ExecutionListenerAdapter");
    table.at("executionStarted", Event.STARTED, 0, NOTHING);
    table.add("executionSkipped", Moment.ENTRY_REPLACING, Event.SKIPPED, 0, 1);
    table.at("executionFinished", Event.FINISHED, 0, 1);
    table.in("org/junit/platform/engine/support/hierarchical/NodeTestTask");
    table.around("execute()", Event.TASK_BEGINS, Event.TASK_ENDS, THIS, NOTHING);
    table.in("org/junit/platform/engine/support/hierarchical/NodeUtils");
    table.add("asNode", Moment.RETURN, Event.NODE_CHOSEN, RESULT, 0);
    table.in("org/junit/jupiter/engine/descriptor/TestInstanceLifecycleUtils");
    table.add("getTestInstanceLifecycle", Moment.RETURN, Event.LIFECYCLE_CHOSEN, RESULT, 0);
    table.inSomeVersionsOf("org/junit/platform/suite/engine/SuiteTestDescriptor");
    String lifecycle = "executeBeforeSuiteMethods executeAfterSuiteMethods";
    table.add(lifecycle, Moment.INSTEAD, Event.SUITE_SETS_UP, THIS, NOTHING);
    table.in("io/cucumber/java/JavaBackend");
    table.around("loadGlue", Event.GLUE_BEGINS, Event.VISIT_ENDS, NOTHING, NOTHING);
  }

  /**
   * A runner or a JUnit 3 test can be of any class, so their methods are hooked wherever they are.
   */
  private void addJunit4() {
    starts("org/junit/runner/JUnitCore", "main");
    prepares("org/junit/runner/JUnitCore");
    starts("org/junit/runner/Request", "aClass classes");
    starts("org/junit/runners/model/TestClass", "<init>");
    starts("junit/framework/TestSuite", "<init>");
    prepares("junit/framework/TestResult");
    starts("org/junit/runners/model/RunnerBuilder", "safeRunnerForClass");
    table.add("safeRunnerForClass", Moment.RETURN, Event.RUNNER_BUILT, RESULT, 0);
    table.around("safeRunnerForClass", Event.DISCOVERY_BEGINS, Event.VISIT_ENDS, 0, NOTHING);
    table.in("org/junit/runners/ParentRunner");
    table.at("filter", Event.FILTER_BEGINS, THIS, NOTHING);
    prepares("org/junit/runner/notification/RunNotifier");
    table.at("fireTestStarted", Event.TEST_STARTED, THIS, 0);
    table.at("fireTestFinished", Event.TEST_FINISHED, THIS, 0);
    table.at("fireTestFailure", Event.TEST_FAILED, THIS, 0);
    table.at("fireTestFailures", Event.TEST_FAILED, THIS, 1); // Those of listeners too.
    table.at("fireTestIgnored", Event.TEST_IGNORED, THIS, 0);
    table.at("fireTestRunStarted", Event.RUN_ANNOUNCED, THIS, NOTHING);
    table.add("fireTestRunFinished", Moment.RETURN, Event.RUN_CONCLUDED, THIS, NOTHING);
    table.inSomeVersionsOf("org/junit/runner/notification/RunNotifier");
    table.at("fireTestAssumptionFailed", Event.TEST_ABORTED, THIS, 0);
    table.inSomeVersionsOf(HookTable.ANY_CLASS);
    skippable("run(" + NOTIFIER + " run(Ljunit/framework/TestResult;)V", Event.RUN_BEGINS);
    skippable("runChild(Ljava/lang/Object;" + NOTIFIER, Event.CHILD_BEGINS);
  }

  private void addTestNg() {
    starts("org/testng/TestNG", "<init> main");
    table.at("<init>", Event.LAUNCHER_MADE, NOTHING, NOTHING);
    table.at("addListener", Event.LISTENER_ADDED, 0, NOTHING);
    table.in("org/testng/internal/ClassImpl");
    table.around("getDefaultInstance", Event.INSTANCE_BEGINS, Event.VISIT_ENDS, THIS, NOTHING);
    table.in("org/testng/SuiteRunner");
    table.around("run()", Event.SUITE_BEGINS, Event.SUITE_ENDS, THIS, NOTHING);
    table.in("org/testng/TestRunner");
    table.around("run()", Event.CONTEXT_BEGINS, Event.VISIT_ENDS, THIS, NOTHING);
    table.at("addListener", Event.LISTENER_ADDED, 0, NOTHING);
    table.at("addFailedTest addSkippedTest", Event.RESULT_ADDED, THIS, 1);
    table.inSomeVersionsOf("org/testng/internal/ExitCode");
    table.add("computeAndUpdate(I", Moment.INSTEAD, Event.STATUS_COMPUTED, ARGUMENTS, NOTHING);
  }

  /** Version 7 split the invoker in two, and 7.5 moved these classes. */
  private void addTestNgInvokers() {
    for (String place : new String[] {"org/testng/internal/", "org/testng/internal/invokers/"}) {
      table.in(place + "TestMethodWorker");
      String ofClass = "invokeBeforeClassMethods invokeAfterClassMethods";
      table.around(ofClass, Event.CLASS_BEGINS, Event.VISIT_ENDS, THIS, 0);
      table.in(place + "TestInvoker");
      invokesTests();
      table.in(place + "ConfigInvoker");
      invokesConfigurations();
    }
    table.inSomeVersionsOf("org/testng/internal/Invoker");
    invokesTests();
    invokesConfigurations();
  }

  private void invokesTests() {
    table.around("invokeTestMethods", Event.METHOD_BEGINS, Event.VISIT_ENDS, ARGUMENTS, NOTHING);
    table.add("checkDependencies", Moment.RETURN, Event.DEPENDENCIES_CHECKED, RESULT, NOTHING);
  }

  private void invokesConfigurations() {
    table.add("invokeConfigurations", Moment.INSTEAD, Event.CONFIGURES, NOTHING, NOTHING);
  }

  private void starts(String className, String methods) {
    table.in(className);
    table.at(methods, Event.FRAMEWORK_STARTS, NOTHING, NOTHING);
  }

  /** A start that passes its object is no sign that a test has the framework look for tests. */
  private void prepares(String className) {
    table.in(className);
    table.add("<init>", Moment.RETURN, Event.FRAMEWORK_STARTS, THIS, NOTHING);
  }

  private void skippable(String methods, Event begins) {
    table.add(methods, Moment.INSTEAD, begins, THIS, 0);
    table.add(methods, Moment.EXIT, Event.RUN_ENDS, Hook.THROWN, NOTHING);
  }
}
