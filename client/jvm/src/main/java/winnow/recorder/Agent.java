package winnow.recorder;

import java.io.IOException;
import java.lang.instrument.Instrumentation;
import winnow.recorder.gradle.GradleClient;
import winnow.recorder.gradle.GradleWorker;
import winnow.recorder.hook.Event;
import winnow.recorder.hook.Hooks;
import winnow.recorder.link.RunFolder;

/** The entry point. Every JVM of a build gets it, so it does nothing until JUnit starts. */
public final class Agent implements Hooks.Listener {
  /** A build may pass its JVM flags on, so that a JVM is given the agent twice. */
  private static boolean isInstalled;

  private final String runFolder;
  private final Instrumentation instrumentation;
  private final Transformer transformer;
  private final String classPath = System.getProperty("java.class.path");
  private RunFolder run;
  private boolean started;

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
  public Object hear(Event event, Object first, Object second) throws Exception {
    if (event == Event.FRAMEWORK_STARTS) {
      start();
    }
    return null;
  }

  @Override
  public void fail(Throwable cause) {
    if (run != null) {
      run.warn(cause instanceof IOException ? cause.getMessage() : Recorder.describe(cause));
    }
  }

  private synchronized void start() throws Exception {
    if (!started) {
      started = true;
      // This fails, quietly, in a JVM that has outlived its run.
      run = new RunFolder(runFolder);
      new Recorder(run, classPath, instrumentation, transformer).start();
    }
  }
}
