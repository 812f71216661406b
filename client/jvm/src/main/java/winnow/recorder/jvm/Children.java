package winnow.recorder.jvm;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import winnow.recorder.link.AgentOption;

/**
 * Keeps the recorder out of processes that run none of the build's tests. A JVM that picks it up
 * says so on standard error, which its parent may take for a fault.
 */
public final class Children {
  private static final String TOOL =
      "(javac|javadoc|javap|jar|jarsigner|jdeprscan|jdeps|jlink|jmod|jpackage|keytool)";

  /** Maven starts a tool through a shell, which may change the folder first. */
  private static final Pattern IN_SHELL =
      Pattern.compile(
          "(cd [^&;|]+ && )?(([^\\s'\"]*/)?"
              + TOOL
              + "|['\"]([^'\"]*/)?"
              + TOOL
              + "['\"])( [^&;|]*)?");

  private Children() {}

  public static boolean isJdkTool(String[] command) {
    if (command.length == 3 && command[0].endsWith("sh") && "-c".equals(command[1])) {
      return IN_SHELL.matcher(command[2]).matches();
    }
    return command[0].substring(command[0].lastIndexOf('/') + 1).matches(TOOL);
  }

  /**
   * Takes the recorder out of {@code command}, to which a test may have copied its JVM's flags.
   * Returns the environment without it, or null if that does not have it; null stands for this
   * JVM's own.
   */
  public static Map<String, String> withoutRecorder(
      String[] command, Map<String, String> environment, String runFolder) {
    for (int i = 1; i < command.length; i++) {
      if (command[i].startsWith("-javaagent:") && command[i].endsWith(runFolder)) {
        command[i] = "-Dwinnow.child";
      }
    }
    Map<String, String> given = environment == null ? System.getenv() : environment;
    AgentOption option = AgentOption.find(given.get(AgentOption.VARIABLE), runFolder);
    if (option == null) {
      return null;
    }
    // The JDK takes only a map of its own making.
    Map<String, String> cleaned = new ProcessBuilder().environment();
    if (environment != null) {
      cleaned.keySet().retainAll(environment.keySet());
      cleaned.putAll(new HashMap<>(environment));
    }
    if (option.others.isEmpty()) {
      cleaned.remove(AgentOption.VARIABLE);
    } else {
      cleaned.put(AgentOption.VARIABLE, option.others);
    }
    return cleaned;
  }
}
