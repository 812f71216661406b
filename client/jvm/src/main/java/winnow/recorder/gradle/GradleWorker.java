package winnow.recorder.gradle;

import java.lang.instrument.Instrumentation;
import winnow.recorder.link.RunFolder;

/** A JVM that Gradle started. Only the init script can vouch that its task will not be cached. */
public final class GradleWorker {
  /** What the init script puts before the run folder in the agent's argument. */
  private static final String VOUCHED = "gradle:";

  /** What follows that if the task deals TestNG's classes to several JVMs. */
  private static final String FORKS = "forks:";

  private static boolean tiesMayDiffer;

  private GradleWorker() {}

  /** Whether another agent's JVM may have other classes, and so see other ties between tests. */
  public static boolean tiesMayDiffer() {
    return tiesMayDiffer;
  }

  /** Returns the run folder in the agent's argument, or null if the recorder must keep out. */
  public static String admit(String argument, Instrumentation instrumentation) {
    if (argument.startsWith(VOUCHED)) {
      SkippedMethods.install(instrumentation);
      tiesMayDiffer = argument.startsWith(VOUCHED + FORKS);
      return argument.substring(VOUCHED.length() + (tiesMayDiffer ? FORKS.length() : 0));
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
