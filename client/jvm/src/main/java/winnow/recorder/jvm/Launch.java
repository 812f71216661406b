package winnow.recorder.jvm;

import java.io.File;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TimeZone;
import winnow.recorder.link.ProtoWriter;

/** How this JVM was started, and its settings when the test framework started. */
public final class Launch {
  /** The system property by which Maven's JVM hands a fork its token. No test sees it. */
  public static final String FORK_TOKEN = "winnow.forkToken";

  private static final String PATCH = "--patch-module=";
  private static final String SUREFIRE_PLUGIN = "org.apache.maven.plugin.surefire.";
  private static final String[] SETTINGS_FILES = {
    "java.security.properties", "java.util.logging.config.file"
  };

  /** The class path, with the module path and patches. */
  public final List<String> path = new ArrayList<>();

  private final String forkToken = System.clearProperty(FORK_TOKEN);
  private final List<String> flags = new ArrayList<>();
  private final Map<String, String> properties = new HashMap<>();

  /** Takes java.class.path as it was at first; Surefire rewrites it. */
  public Launch(String classPath, String runFolder) throws IOException, URISyntaxException {
    checkFolder();
    for (String key : System.getProperties().stringPropertyNames()) {
      properties.put(key, System.getProperty(key));
    }
    for (String flag : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
      if (flag.startsWith(PATCH)) {
        path.addAll(split(flag.substring(flag.indexOf('=', PATCH.length()) + 1)));
      }
      if (!flag.endsWith(runFolder)) {
        flags.add(flag);
      }
    }
    if (isCalledBy(SUREFIRE_PLUGIN)) {
      // The JDK may have read any of them for Maven, as it does those of flags before any test.
      for (Map.Entry<String, String> property : properties.entrySet()) {
        flags.add("-D" + property.getKey() + "=" + property.getValue());
      }
    }
    path.addAll(modules(split(property("jdk.module.path"))));
    path.addAll(split(classPath));
    addUrls(Thread.currentThread().getContextClassLoader());
  }

  /** Whether Maven's own JVM starts the framework only to share test classes among its forks. */
  public static boolean isOnlyScanning() {
    return isCalledBy(SUREFIRE_PLUGIN + "booterclient.ForkStarter");
  }

  public String property(String key) {
    return properties.get(key);
  }

  public boolean assertsByName() {
    for (String flag : flags) {
      if (flag.matches("-(ea|da|enableassertions|disableassertions):.*")) {
        return true;
      }
    }
    return false;
  }

  /** The files that the JDK reads once, before the recorder listens or on the recorder's behalf. */
  public List<String> settingsFiles() {
    List<String> files = new ArrayList<>();
    for (String key : SETTINGS_FILES) {
      if (property(key) != null) {
        files.add(property(key).replaceFirst("^=?(file:)?", ""));
      }
    }
    return files;
  }

  /** The Jvm message of proto/protocol.proto. */
  public ProtoWriter describe() {
    ProtoWriter jvm =
        new ProtoWriter()
            .text(1, new File("").getAbsolutePath())
            .text(2, property("java.home"))
            .texts(3, path)
            .texts(4, flags)
            .text(8, forkToken);
    jvm.settings(5, System.getenv()).settings(6, properties);
    for (Circumstance each : Circumstance.values()) {
      jvm.settings(6, Collections.singletonMap(each.key, each.value(path)));
    }
    return jvm.settings(7, platform());
  }

  /** Java 8 goes by user.dir when it names a file, but not when it opens one. */
  private static void checkFolder() throws IOException {
    File real = new File("/proc/self/cwd");
    File named = new File("").getAbsoluteFile();
    if (real.exists() && !real.getCanonicalFile().equals(named.getCanonicalFile())) {
      throw new IOException(
          "user.dir is not the JVM's working folder, so the files that tests read cannot be told");
    }
  }

  private static boolean isCalledBy(String classPrefix) {
    for (StackTraceElement frame : new Throwable().getStackTrace()) {
      if (frame.getClassName().startsWith(classPrefix)) {
        return true;
      }
    }
    return false;
  }

  /** An entry of the module path is a module, or a folder of them. */
  private static List<String> modules(List<String> modulePath) {
    List<String> modules = new ArrayList<>();
    for (String entry : modulePath) {
      String[] names = new File(entry).list();
      if (names == null || Arrays.asList(names).contains("module-info.class")) {
        modules.add(entry);
        continue;
      }
      Arrays.sort(names);
      for (String name : names) {
        if (name.endsWith(".jar") || new File(entry, name + "/module-info.class").isFile()) {
          modules.add(new File(entry, name).getPath());
        }
      }
    }
    return modules;
  }

  private void addUrls(ClassLoader loader) throws URISyntaxException {
    if (loader == null || loader == ClassLoader.getSystemClassLoader()) {
      return;
    }
    addUrls(loader.getParent());
    if (loader instanceof URLClassLoader) {
      for (URL url : ((URLClassLoader) loader).getURLs()) {
        if ("file".equals(url.getProtocol())) {
          path.add(url.toURI().getSchemeSpecificPart());
        }
      }
    }
  }

  private static List<String> split(String path) {
    if (path == null || path.isEmpty()) {
      return Collections.emptyList();
    }
    List<String> entries = Arrays.asList(path.split(File.pathSeparator, -1));
    Collections.replaceAll(entries, "", ".");
    return entries;
  }

  private Map<String, String> platform() {
    Map<String, String> platform = new LinkedHashMap<>();
    platform.put("the JDK", join("java.vendor", "java.vm.name", "java.runtime.version"));
    platform.put("the operating system", join("os.name", "os.arch"));
    platform.put(
        "the locale", Locale.getDefault() + " " + Locale.getDefault(Locale.Category.FORMAT));
    platform.put("the time zone", timeZone());
    platform.put("the charset", Charset.defaultCharset() + " " + join("sun.jnu.encoding"));
    return platform;
  }

  /** Leaves the JDK undecided if it was, since a test may yet set user.timezone. */
  private String timeZone() {
    String before = property("user.timezone");
    String zone = TimeZone.getDefault().getID();
    if (before == null || before.isEmpty()) {
      boolean wasUndecided = !System.getProperty("user.timezone", "").isEmpty();
      if (wasUndecided) {
        TimeZone.setDefault(null);
        restoreProperty("user.timezone", before);
      }
    }
    return zone;
  }

  private static void restoreProperty(String key, String value) {
    if (value == null) {
      System.clearProperty(key);
    } else {
      System.setProperty(key, value);
    }
  }

  private String join(String... keys) {
    StringBuilder joined = new StringBuilder();
    for (String key : keys) {
      joined.append(property(key)).append(' ');
    }
    return joined.toString();
  }
}
