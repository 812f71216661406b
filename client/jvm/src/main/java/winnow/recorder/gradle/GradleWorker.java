package winnow.recorder.gradle;

import java.lang.instrument.Instrumentation;
import winnow.recorder.link.RunFolder;

/** A JVM that Gradle started. Only the init script can vouch that its task will not be cached. */
public final class GradleWorker {
  /** What the init script puts before the run folder in the agent's argument. */
  private static final String VOUCHED = "gradle:";

  private GradleWorker() {}

  /** Returns the run folder in the agent's argument, or null if the recorder must keep out. */
  public static String admit(String argument, Instrumentation instrumentation) {
    if (argument.startsWith(VOUCHED)) {
      SkippedMethods.install(instrumentation);
      return argument.substring(VOUCHED.length());
    }
    String command = System.getProperty("sun.java.command", "");
    if (!command.startsWith("worker.org.gradle.") && !command.startsWith("org.gradle.launcher.")) {
      return argument;
    }
    if (command.contains("Gradle Test Executor")) {
      RunFolder.note(
          argument,
          "Gradle was not started by 'gradle' or 'gradlew' and could cache a partial run, so all "
              + "its tests run");
    }
    return null;
  }
}
