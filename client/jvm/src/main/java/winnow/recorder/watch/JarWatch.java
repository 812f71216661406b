package winnow.recorder.watch;

import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLDecoder;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.jar.JarFile;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import winnow.recorder.hook.Event;
import winnow.recorder.jvm.Circumstance;
import winnow.recorder.jvm.DontInline;
import winnow.recorder.jvm.Jvm;
import winnow.recorder.jvm.KnownLibraries;
import winnow.recorder.jvm.Platform;
import winnow.recorder.probe.Probes;
import winnow.recorder.trace.Fact;
import winnow.recorder.trace.Timeline;

/**
 * Treats a project's jar as a folder, so that its entries are inputs like files, and notes when a
 * test could tell the one from the other. The daemon gives these facts their values.
 */
public final class JarWatch {
  /** Named like entries: where a folder or jar is, all its names, and all its content. */
  private static final String PLACE = "/<place>";

  private static final String NAMES = "/<names>";
  private static final String CONTENT = "/<content>";
  private static final String NONE = "";
  private static final List<String> TOP = Arrays.asList("", ".", "/", "./");

  private final Jvm jvm;
  private final Timeline timeline;
  private final FileWatch files;
  private final Set<String> roots = new HashSet<>();
  private final Set<String> jars = new HashSet<>();
  private final Set<String> jarNames = new HashSet<>();

  /** From a path to the root that it leads to, or to NONE. */
  private final Map<String, String> resolved = new ConcurrentHashMap<>();

  /** The JDK's frames between a hook and the code that it works for. */
  private static final class Way implements Platform.FrameVisitor {
    boolean isLoaders;
    boolean isByEntry;
    boolean isFileSystem;

    /** Whether the JDK opens a resource itself, and keeps the URL. */
    boolean isOpening;

    @Override
    public boolean visit(String className, String methodName, boolean isNative) {
      if (className.startsWith("winnow.recorder.")) {
        return true;
      }
      if (!KnownLibraries.isJdk(className)) {
        return false;
      }
      isLoaders |=
          className.contains(".URLClassPath")
              || className.contains("ClassLoader")
              || className.startsWith("jdk.internal.module.")
              || className.startsWith("sun.net.www.protocol.jar.");
      isByEntry |= className.startsWith("java.util.zip.ZipFile");
      isOpening |= methodName.endsWith("AsStream") || className.startsWith("java.util.");
      isFileSystem |= className.contains(".nio.zipfs.");
      return true;
    }
  }

  public JarWatch(Jvm jvm, Timeline timeline, FileWatch files) {
    this.jvm = jvm;
    this.timeline = timeline;
    this.files = files;
    for (File root : jvm.project.roots()) {
      roots.add(root.getPath());
      if (root.isFile()) {
        jars.add(root.getPath());
        jarNames.add(root.getName());
      }
    }
  }

  @DontInline
  public void hear(Event event, Object first, Object second) throws IOException {
    switch (event) {
      case ENTRY_SOUGHT:
      case ENTRY_READ:
      case ENTRIES_LISTED:
        zipUsed(event, (ZipFile) first, second);
        break;
      case LOCATION_GIVEN:
        locationGiven((URL) first);
        break;
      case RESOURCE_REQUESTED:
        resourceRequested(String.valueOf(first));
        break;
      case FILE_CHECKED:
        fileUsed(first, false);
        break;
      case FILE_MEASURED:
      case FILE_READ:
      case FILE_OPENED:
      case RANDOM_ACCESS_OPENED:
        fileUsed(first, true);
        break;
      default:
        break;
    }
  }

  private void zipUsed(Event event, ZipFile zip, Object entry) throws IOException {
    String jar = jars.isEmpty() ? NONE : rootAt(zip.getName());
    if (jar.isEmpty()) {
      return;
    }
    String name = entry instanceof ZipEntry ? ((ZipEntry) entry).getName() : (String) entry;
    if (event == Event.ENTRIES_LISTED) {
      files.read(jar + NAMES);
    } else if (name == null || JarFile.MANIFEST_NAME.equalsIgnoreCase(name)) {
      return; // Loaders read the manifest, which is in the snapshot.
    } else if (TOP.contains(name)) {
      files.read(jar + PLACE); // A folder would have been found.
    } else if (event == Event.ENTRY_SOUGHT && name.endsWith(".class")) {
      files.checked(jar + "/" + name);
    } else {
      files.read(jar + "/" + name);
    }
  }

  private void locationGiven(URL location) throws IOException {
    if (location == null || !"file".equals(location.getProtocol())) {
      return;
    }
    String root = resolved.get(location.getPath());
    if (root == null) {
      root = rootAt(decoded(location.getPath()));
      resolved.put(location.getPath(), root);
    }
    // The JDK asks too, whenever it defines a class.
    if (!root.isEmpty() && !way().isLoaders) {
      files.read(root + PLACE);
      urlGiven();
    }
  }

  private void urlGiven() {
    if (!Inputs.isTheBuilds(jvm.nearestCaller())) {
      Fact fact = new Fact(Fact.Kind.PROPERTY, Probes.runningMethod());
      timeline.add(fact.name(Circumstance.ESCAPED_CHARACTERS.key));
    }
  }

  private static String decoded(String path) throws IOException {
    try {
      return URLDecoder.decode(path.replace("+", "%2B"), "UTF-8");
    } catch (IllegalArgumentException notEncoded) {
      return path;
    }
  }

  private void resourceRequested(String name) {
    if ((TOP.contains(name) || jvm.project.hasEntry(name)) && !way().isOpening) {
      urlGiven();
    }
    // Neither of these lookups is recorded entry by entry, yet the URL shows the form.
    if (JarFile.MANIFEST_NAME.equalsIgnoreCase(name)) {
      for (String jar : jars) {
        files.read(jar + PLACE);
      }
    } else if (name.endsWith(".class") && jvm.project.rootOf(name) != null) {
      files.read(jvm.project.rootOf(name) + PLACE);
    }
  }

  private void fileUsed(Object file, boolean isRead) throws IOException {
    if (jars.isEmpty()) {
      return;
    }
    String path = file instanceof File ? ((File) file).getPath() : String.valueOf(file);
    String jar = jarNames.contains(path.substring(path.lastIndexOf('/') + 1)) ? rootAt(path) : NONE;
    Way way = jar.isEmpty() ? null : way();
    if (way == null || way.isLoaders) {
      return;
    }
    files.read(jar + (isRead && !way.isByEntry ? CONTENT : PLACE));
    // The JDK hands a file system that is open to any later test, which reads it unseen.
    if (way.isFileSystem && !Inputs.isTheBuilds(jvm.caller())) {
      Fact content = new Fact(Fact.Kind.FILE_CONTENT, 0).name(jar + CONTENT);
      timeline.trace.add(timeline.jvm, timeline.trace.fact(content));
    }
  }

  private Way way() {
    Way way = new Way();
    jvm.platform.walkStack(way);
    return way;
  }

  private String rootAt(String path) throws IOException {
    String root = resolved.get(path);
    if (root == null) {
      String real = path.indexOf('\0') < 0 ? new File(path).getCanonicalPath() : NONE;
      root = roots.contains(real) ? real : NONE;
      resolved.put(path, root);
    }
    return root;
  }
}
