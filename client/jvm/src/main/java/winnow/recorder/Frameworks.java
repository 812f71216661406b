package winnow.recorder;

import winnow.recorder.execution.Execution;
import winnow.recorder.execution.Outcome;
import winnow.recorder.hook.Event;
import winnow.recorder.junit.Junit4;
import winnow.recorder.junit.JunitPlatform;
import winnow.recorder.jvm.DontInline;
import winnow.recorder.jvm.Jvm;
import winnow.recorder.testng.TestNg;
import winnow.recorder.watch.FileWatch;

/** Hands each event of a test framework to its adapter, and returns that one's answer. */
final class Frameworks {
  private final Execution execution;
  private final Junit4 junit4;
  private final JunitPlatform platform;
  private final TestNg testNg;

  Frameworks(Execution execution, Jvm jvm, FileWatch files) {
    this.execution = execution;
    junit4 = new Junit4(execution, jvm);
    platform = new JunitPlatform(execution, jvm.memory, junit4, files);
    testNg = new TestNg(execution, jvm);
  }

  @DontInline
  Object hear(Event event, Object first, Object second) throws ReflectiveOperationException {
    switch (event) {
      case FRAMEWORK_STARTS:
        if (first == null) {
          execution.frameworkStarts();
        }
        return null;
      case DISCOVERY_BEGINS:
        execution.enterDiscovery((Class<?>) first);
        return null;
      case VISIT_ENDS:
        execution.leave();
        return null;
      case NODE_CHOSEN:
        return platform.nodeChosen(first, second);
      case SKIPPED:
        return platform.skipped(first);
      case SUITE_SETS_UP:
        return platform.suiteSetsUp(first);
      case RUN_BEGINS:
        return junit4.runBegins(first, second);
      case CHILD_BEGINS:
        return junit4.childBegins(first, second);
      case DEPENDENCIES_CHECKED:
        return testNg.dependenciesChecked();
      case CONFIGURES:
        return testNg.configures();
      case STATUS_COMPUTED:
        Object[] arguments = (Object[]) first;
        return testNg.statusComputed((Integer) arguments[0], arguments[1], arguments[2]);
      default:
        hearOfPlatform(event, first, second);
        hearOfJunit4(event, first, second);
        hearOfTestNg(event, first, second);
        return null;
    }
  }

  private void hearOfPlatform(Event event, Object first, Object second)
      throws ReflectiveOperationException {
    switch (event) {
      case TASK_BEGINS:
        platform.taskBegins(first);
        break;
      case TASK_ENDS:
        platform.taskEnds();
        break;
      case STARTED:
        platform.started(first);
        break;
      case FINISHED:
        platform.finished(first, second);
        break;
      case PARAMETER_SET:
        platform.parameterSet(String.valueOf(first), String.valueOf(second));
        break;
      case LIFECYCLE_CHOSEN:
        platform.lifecycleChosen(first, (Class<?>) second);
        break;
      case GLUE_BEGINS:
        platform.glueBegins();
        break;
      default:
        break;
    }
  }

  private void hearOfJunit4(Event event, Object first, Object second)
      throws ReflectiveOperationException {
    switch (event) {
      case RUNNER_BUILT:
        junit4.runnerBuilt(first, (Class<?>) second);
        break;
      case FILTER_BEGINS:
        junit4.filterBegins(first);
        break;
      case RUN_ENDS:
        junit4.runEnds((Throwable) first);
        break;
      case RUN_ANNOUNCED:
        junit4.runAnnounced(first);
        break;
      case RUN_CONCLUDED:
        junit4.runConcluded(first);
        break;
      case TEST_STARTED:
        junit4.started(first, second);
        break;
      case TEST_FINISHED:
        junit4.finished(first, second);
        break;
      case TEST_FAILED:
        junit4.failed(first, second, Outcome.FAILED);
        break;
      case TEST_ABORTED:
        junit4.failed(first, second, Outcome.ABORTED);
        break;
      case TEST_IGNORED:
        junit4.ignored(first, second);
        break;
      default:
        break;
    }
  }

  private void hearOfTestNg(Event event, Object first, Object second)
      throws ReflectiveOperationException {
    switch (event) {
      case LAUNCHER_MADE:
        testNg.launcherMade();
        break;
      case LISTENER_ADDED:
        testNg.listenerAdded(first);
        break;
      case INSTANCE_BEGINS:
        testNg.instanceBegins(first);
        break;
      case SUITE_BEGINS:
        testNg.suiteBegins(first);
        break;
      case SUITE_ENDS:
        testNg.suiteEnds((Throwable) first);
        break;
      case CONTEXT_BEGINS:
        testNg.contextBegins(first);
        break;
      case CLASS_BEGINS:
        testNg.classBegins(first, second);
        break;
      case METHOD_BEGINS:
        Object[] arguments = (Object[]) first;
        testNg.methodBegins(arguments[0], arguments[arguments.length - 1]);
        break;
      case RESULT_ADDED:
        testNg.resultAdded(first, second);
        break;
      default:
        break;
    }
  }
}
