package winnow.recorder.surefire;

import java.io.File;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import winnow.recorder.link.AgentOption;
import winnow.recorder.link.ProtoWriter;

/**
 * All that decides how a ForkStarter's JVMs start and what they look for. Every field of its
 * configuration counts unless it is listed here, so that a later version's new settings do too.
 */
final class ForkSettings {
  private static final String SUREFIRE = "org.apache.maven.";
  private static final int DEEPEST = 12;

  /** Maven's own workings, the order of classes, and the properties that argLine may name. */
  private static final List<String> PASSED_OVER =
      Arrays.asList(
          "log",
          "originalSystemOut",
          "pluginPidJob",
          "mainCliOptions",
          "runOrderParameters",
          "modelProperties");

  /** They count even where the configuration ignores them, since the JVM itself reads them. */
  private static final Pattern READ_BY_JVM =
      Pattern.compile("JDK_JAVA_OPTIONS|_JAVA_OPTIONS|TZ|LANG|LC_.*|LD_.*");

  /** Flags whose effect may differ though their text does not: files, commands and paths. */
  private static final Pattern INDIRECT =
      Pattern.compile(
          "(^|[\\s'\"])(@(?!\\{)|-(p|cp|classpath)\\b|--\\S*(module-path|class-path|patch-module))"
              + "|-XX:(Flags|VMOptionsFile)=|\\$\\(|`");

  private ForkSettings() {}

  /** A ForkRequest with no run, version or classes; or null if the JVMs cannot be foreseen. */
  static ProtoWriter describe(Object starter, Properties properties, String runFolder)
      throws IOException, ReflectiveOperationException {
    Object forking = Internals.field(starter, "forkConfiguration");
    Map<String, String> variables = new TreeMap<>(System.getenv());
    AgentOption agent = AgentOption.find(variables.get(AgentOption.VARIABLE), runFolder);
    if (agent == null || Internals.field(forking, "debugLine") != null) {
      return null;
    }
    String flags = flags(forking) + ' ' + agent.others + ' ' + readByJvm(variables);
    String given = readByJvm((Map<?, ?>) Internals.field(forking, "environmentVariables"));
    Object startup = Internals.field(starter, "startupConfiguration");
    List<String> classPath = classPath(forking, Internals.field(startup, "classpathConfiguration"));
    if (INDIRECT.matcher(flags + ' ' + given).find() || classPath == null) {
      return null;
    }
    List<Object> settings =
        Arrays.asList(
            forking,
            startup,
            Internals.field(starter, "providerConfiguration"),
            flags,
            ((File) Internals.field(forking, "workingDirectory")).getCanonicalFile(),
            machine());
    String java = Internals.field(forking, "pluginPlatform.jdk.jvmExecutable").toString();
    return new ProtoWriter()
        .text(3, spell(settings, 0))
        .settings(4, variables)
        .settings(5, sorted(properties))
        .text(6, new File(java).getCanonicalPath())
        .texts(8, classPath);
  }

  /** With the module path. Null if the JVM would expand an entry, or resolve it by its folder. */
  private static List<String> classPath(Object forking, Object paths)
      throws ReflectiveOperationException {
    Map<String, Object> fields = Internals.fields(paths);
    Object modular = fields.get("modularClasspath");
    List<Object> parts =
        Arrays.asList(
            Internals.field(forking, "booterClasspath"),
            modular == null ? Collections.emptyList() : Internals.field(modular, "modulePath"),
            fields.get("testClasspathUrls"),
            fields.get("surefireClasspathUrls"));
    List<String> entries = new ArrayList<>();
    for (Object part : parts) {
      for (Object entry : (Iterable<?>) part) {
        if (!entry.toString().startsWith("/") || entry.toString().endsWith("*")) {
          return null;
        }
        entries.add(entry.toString());
      }
    }
    return entries;
  }

  private static String flags(Object forking) throws ReflectiveOperationException {
    String flags = String.valueOf(Internals.field(forking, "argLine"));
    Properties model = (Properties) Internals.field(forking, "modelProperties");
    for (Map.Entry<String, String> property : sorted(model).entrySet()) {
      flags = flags.replace("@{" + property.getKey() + "}", property.getValue());
    }
    return flags;
  }

  private static String readByJvm(Map<?, ?> variables) {
    StringBuilder text = new StringBuilder();
    for (Map.Entry<?, ?> variable : variables.entrySet()) {
      if (READ_BY_JVM.matcher(variable.getKey().toString()).matches()) {
        text.append(variable.getKey()).append("= ").append(variable.getValue()).append(' ');
      }
    }
    return text.toString();
  }

  /** What a JVM learns from the system. */
  private static List<Object> machine() throws IOException {
    List<Object> facts = new ArrayList<>();
    for (String key :
        "os.name os.arch os.version user.name user.home sun.jnu.encoding".split(" ")) {
      facts.add(System.getProperty(key));
    }
    for (String path : new String[] {"/etc/localtime", "/etc/timezone"}) {
      facts.add(new File(path).getCanonicalPath() + ' ' + new File(path).lastModified());
    }
    facts.add(Locale.getDefault() + " " + Charset.defaultCharset());
    facts.add(Runtime.getRuntime().availableProcessors());
    return facts;
  }

  private static Map<String, String> sorted(Properties properties) {
    Map<String, String> sorted = new TreeMap<>();
    for (Map.Entry<Object, Object> property : properties.entrySet()) {
      sorted.put(property.getKey().toString(), property.getValue().toString());
    }
    return sorted;
  }

  /** Equal only for equal values. Throws for a type whose state it cannot be sure to see. */
  private static String spell(Object value, int depth) throws IllegalAccessException {
    if (value == null) {
      return "null";
    } else if (isPlain(value)) {
      return value.toString().length() + ":" + value;
    } else if (depth > DEEPEST) {
      throw new IllegalArgumentException("the settings refer to themselves");
    } else if (value instanceof Object[]) {
      return spell(Arrays.asList((Object[]) value), depth);
    } else if (value instanceof Map) {
      return spell(((Map<?, ?>) value).entrySet(), depth);
    } else if (value instanceof Map.Entry) {
      Map.Entry<?, ?> entry = (Map.Entry<?, ?>) value;
      return spell(entry.getKey(), depth) + '=' + spell(entry.getValue(), depth);
    } else if (value instanceof Collection) {
      return spellAll((Collection<?>) value, depth);
    } else if (!value.getClass().getName().startsWith(SUREFIRE)) {
      throw new IllegalArgumentException("unknown setting: " + value.getClass().getName());
    }
    Map<String, Object> fields = Internals.fields(value);
    fields.keySet().removeAll(PASSED_OVER);
    return value.getClass().getName() + spell(fields, depth);
  }

  private static boolean isPlain(Object value) {
    return value instanceof String
        || value instanceof Number
        || value instanceof Boolean
        || value instanceof Enum
        || value instanceof File;
  }

  private static String spellAll(Collection<?> values, int depth) throws IllegalAccessException {
    List<String> spelt = new ArrayList<>();
    for (Object value : values) {
      spelt.add(spell(value, depth + 1));
    }
    if (values instanceof Set) {
      Collections.sort(spelt);
    }
    return spelt.toString();
  }
}
