package winnow.recorder.link;

/** The option that {@code winnow run} adds to JAVA_TOOL_OPTIONS. */
public final class AgentOption {
  public static final String VARIABLE = "JAVA_TOOL_OPTIONS";

  private static final String PREFIX = "-javaagent:";

  public final String jar;

  /** The variable's value without this option; perhaps empty. */
  public final String others;

  private AgentOption(String jar, String others) {
    this.jar = jar;
    this.others = others;
  }

  /** Returns null if {@code options}, which may be null, has no agent for that run folder. */
  public static AgentOption find(String options, String runFolder) {
    String suffix = "=" + runFolder;
    for (int start = 0; options != null && start < options.length(); ) {
      StringBuilder unquoted = new StringBuilder();
      int end = readOption(options, start, unquoted);
      String option = unquoted.toString();
      if (option.startsWith(PREFIX) && option.endsWith(suffix)) {
        return new AgentOption(
            option.substring(PREFIX.length(), option.length() - suffix.length()),
            (options.substring(0, Math.max(0, start - 1)) + options.substring(end)).trim());
      }
      start = end + 1;
    }
    return null;
  }

  /** Reads as the JVM does: either kind of quote, anywhere, and no escapes. Returns the end. */
  private static int readOption(String options, int start, StringBuilder unquoted) {
    char quote = 0;
    for (int i = start; i < options.length(); i++) {
      char next = options.charAt(i);
      if (quote == 0 && " \t\n\013\f\r".indexOf(next) >= 0) {
        return i;
      }
      if (next == quote) {
        quote = 0;
      } else if (quote == 0 && (next == '"' || next == '\'')) {
        quote = next;
      } else {
        unquoted.append(next);
      }
    }
    return options.length();
  }
}
