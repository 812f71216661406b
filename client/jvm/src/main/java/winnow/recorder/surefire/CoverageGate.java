package winnow.recorder.surefire;

import java.io.IOException;
import java.util.List;
import java.util.Properties;
import winnow.recorder.link.RunFolder;

/** Finds a Maven build that fails if coverage is low, as it would be with tests skipped. */
public final class CoverageGate {
  private static final String REASON = "the goal jacoco:check checks coverage, so all tests run";

  private CoverageGate() {}

  /** Takes the MavenSession, and the MojoExecutions with which a module is about to be built. */
  public static void watch(String runFolder, Object session, List<?> goals) {
    try {
      for (Object goal : goals) {
        if (isGate(session, goal)) {
          new RunFolder(runFolder).demandAll(REASON);
        }
      }
    } catch (IOException | ReflectiveOperationException expected) {
      // No failing test is hidden by this: at worst the check fails, and names its rule.
    }
  }

  private static boolean isGate(Object session, Object goal) throws ReflectiveOperationException {
    return "jacoco-maven-plugin".equals(Internals.call(goal, "getArtifactId"))
        && "check".equals(Internals.call(goal, "getGoal"))
        && !"true".equalsIgnoreCase(parameter(session, goal, "skip"))
        && !"false".equalsIgnoreCase(parameter(session, goal, "haltOnFailure"));
  }

  /** Null if it has its default. One that the pom does not set is still {@code ${jacoco.skip}}. */
  private static String parameter(Object session, Object goal, String name)
      throws ReflectiveOperationException {
    Object configuration = Internals.call(goal, "getConfiguration");
    Object element =
        configuration.getClass().getMethod("getChild", String.class).invoke(configuration, name);
    String value = element == null ? null : (String) Internals.call(element, "getValue");
    return value != null && value.startsWith("${") && value.endsWith("}")
        ? property(session, value.substring(2, value.length() - 1))
        : value;
  }

  private static String property(Object session, String key) throws ReflectiveOperationException {
    Object[] sources = {
      Internals.call(session, "getUserProperties"),
      Internals.call(session, "getSystemProperties"),
      Internals.call(Internals.call(session, "getCurrentProject"), "getProperties")
    };
    for (Object source : sources) {
      String value = ((Properties) source).getProperty(key);
      if (value != null) {
        return value;
      }
    }
    return null;
  }
}
