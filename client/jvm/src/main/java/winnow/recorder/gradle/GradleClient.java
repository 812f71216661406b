package winnow.recorder.gradle;

import java.io.File;
import java.io.IOException;
import java.lang.instrument.Instrumentation;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import winnow.recorder.jvm.Memory;
import winnow.recorder.jvm.Platform;
import winnow.recorder.link.AgentOption;
import winnow.recorder.link.RunFolder;

/**
 * The JVM of {@code gradle} or {@code gradlew}. Gradle's daemon and configuration cache keep the
 * environment beyond the run, so the agent leaves it here, and an init script takes its place.
 */
public final class GradleClient {
  private static final String SCRIPT = "winnow.init.gradle";

  /** Older scripts name the main class, and newer ones the jar. */
  private static final String[] STARTS = {
    "org.gradle.launcher.GradleMain",
    "org.gradle.wrapper.GradleWrapperMain",
    "gradle-gradle-cli-main-",
    "gradle-wrapper.jar"
  };

  private static volatile GradleClient installed;

  private final String runFolder;
  private final Instrumentation instrumentation;

  private GradleClient(String runFolder, Instrumentation instrumentation) {
    this.runFolder = runFolder;
    this.instrumentation = instrumentation;
  }

  public static boolean isThisJvm() {
    String command = System.getProperty("sun.java.command", "");
    String classPath = System.getProperty("java.class.path", "");
    String jar = command.startsWith(classPath) ? new File(classPath).getName() : "";
    for (String start : STARTS) {
      if (command.startsWith(start) || jar.startsWith(start)) {
        return true;
      }
    }
    return false;
  }

  public static void install(String runFolder, Instrumentation instrumentation) {
    installed = new GradleClient(runFolder, instrumentation);
    instrumentation.addTransformer(
        new ArgumentWeaver(
            instrumentation,
            "org/gradle/launcher/GradleMain",
            "main([Ljava/lang/String;)V",
            GradleClient.class));
  }

  /** Takes and returns Gradle's command line. */
  public static Object replace(Object arguments) {
    List<String> all = new ArrayList<>(installed.handOver());
    all.addAll(Arrays.asList((String[]) arguments));
    return all.toArray(new String[0]);
  }

  /** Returns the arguments that bring in the init script, or none if that cannot be done. */
  private List<String> handOver() {
    AgentOption agent = AgentOption.find(System.getenv(AgentOption.VARIABLE), runFolder);
    if (agent == null) {
      return new ArrayList<>();
    }
    try {
      setOptions(agent.others);
      File script = new File(new File(agent.jar).getParentFile(), SCRIPT);
      if (!script.canRead()) {
        throw new IOException("cannot read '" + script + "'");
      }
      // Only tasks read these properties, so the configuration cache does not turn on them.
      return Arrays.asList(
          "--init-script",
          script.getPath(),
          "-Dwinnow.gradle.agent=" + agent.jar,
          "-Dwinnow.gradle.run=" + runFolder);
    } catch (IOException | ReflectiveOperationException | RuntimeException | LinkageError e) {
      String cause = e instanceof IOException ? e.getMessage() : e.toString();
      RunFolder.warn(runFolder, "winnow's init script did not get into Gradle: " + cause);
      return new ArrayList<>();
    }
  }

  /** Gradle gives its daemon, and each process that it starts, what System.getenv() holds. */
  @SuppressWarnings("unchecked")
  private void setOptions(String options) throws ReflectiveOperationException {
    Memory memory = new Memory(Platform.current(), instrumentation);
    Map<String, String> variables = (Map<String, String>) memory.field(System.getenv(), "m");
    if (options.isEmpty()) {
      variables.remove(AgentOption.VARIABLE);
    } else {
      variables.put(AgentOption.VARIABLE, options);
    }
  }
}
