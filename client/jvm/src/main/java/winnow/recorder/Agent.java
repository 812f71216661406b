package winnow.recorder;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.List;
import java.util.Map;
import winnow.recorder.gradle.GradleClient;
import winnow.recorder.gradle.GradleWorker;
import winnow.recorder.hook.Event;
import winnow.recorder.hook.Hooks;
import winnow.recorder.jvm.Children;
import winnow.recorder.jvm.Launch;
import winnow.recorder.jvm.Project;
import winnow.recorder.link.RunFolder;
import winnow.recorder.surefire.CoverageGate;
import winnow.recorder.surefire.Forks;

/** The entry point. Every JVM of a build gets it, so it records nothing until tests start. */
public final class Agent implements Hooks.Listener {
  /** A build may pass its JVM flags on, so that a JVM is given the agent twice. */
  private static boolean isInstalled;

  private final String runFolder;
  private final Instrumentation instrumentation;
  private final Transformer transformer;
  private final String classPath = System.getProperty("java.class.path");
  private RunFolder run;
  private volatile boolean started;
  private ClassLoader testLoader;

  private Agent(String runFolder, Instrumentation instrumentation) {
    this.runFolder = runFolder;
    this.instrumentation = instrumentation;
    transformer = new Transformer(instrumentation);
  }

  public static void premain(String argument, Instrumentation instrumentation) {
    if (isInstalled) {
      return;
    }
    if (GradleClient.isThisJvm()) {
      GradleClient.install(argument, instrumentation);
      return;
    }
    String runFolder = GradleWorker.admit(argument, instrumentation);
    if (runFolder != null) {
      install(runFolder, instrumentation);
    }
  }

  private static void install(String runFolder, Instrumentation instrumentation) {
    isInstalled = true;
    Agent agent = new Agent(runFolder, instrumentation);
    Hooks.listen(agent);
    // Retransform-capable, so that it runs after agents such as JaCoCo and leaves their view alone.
    instrumentation.addTransformer(agent.transformer, true);
  }

  @Override
  @SuppressWarnings("unchecked")
  public Object hear(Event event, Object first, Object second) throws Exception {
    if (event == Event.FRAMEWORK_STARTS) {
      start();
    } else if (event == Event.HOSTED_TESTS_END) {
      awaitNextModule();
    } else if (event == Event.PROCESS_STARTS) {
      return processStarts((String[]) first, (Map<String, String>) second);
    } else if (event == Event.GOALS_BEGIN) {
      CoverageGate.watch(runFolder, first, (List<?>) second);
    } else if (event == Event.FORKING_BEGINS) {
      return Forks.begin(runFolder, (Object[]) first);
    } else if (event == Event.FORKS_START) {
      return Forks.resultInstead(first);
    } else if (event == Event.FORKING_ENDS) {
      return Forks.end(second, first);
    }
    return null;
  }

  /** Any other child of a build tool may be a JVM for tests, and keeps the recorder. */
  private Map<String, String> processStarts(String[] command, Map<String, String> environment) {
    return started || Children.isJdkTool(command)
        ? Children.withoutRecorder(command, environment, runFolder)
        : null;
  }

  @Override
  public void fail(Throwable cause) {
    if (run != null) {
      run.warn(cause instanceof IOException ? cause.getMessage() : Recorder.describe(cause));
    }
  }

  private synchronized void start() throws Exception {
    if (!started && !Launch.isOnlyScanning()) {
      started = true;
      testLoader = Thread.currentThread().getContextClassLoader();
      // This fails, quietly, in a JVM that has outlived its run.
      run = new RunFolder(runFolder);
      new Recorder(run, classPath, instrumentation, transformer).start();
    }
  }

  private synchronized void awaitNextModule() {
    if (started) {
      Project.retire(testLoader);
      testLoader = null;
      started = false;
    }
  }
}
