package winnow.recorder.jvm;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** The project's class files on disk. Names may have dots or slashes. */
public final class Project {
  private static final String SUFFIX = ".class";

  /** One that the build wrote ahead of time counts as one made at run time, as in the daemon. */
  private static final String SPRING_PROXY = "$$SpringCGLIB$$";

  /** The loaders of modules whose tests have ended in this JVM. */
  private static final Set<ClassLoader> RETIRED =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private final List<File> roots = new ArrayList<>();
  private final Map<File, ZipFile> jars = new ConcurrentHashMap<>();
  private final Map<String, Boolean> known = new ConcurrentHashMap<>();
  private final Map<String, Boolean> packages = new ConcurrentHashMap<>();

  public Project(List<String> rootPaths) throws IOException {
    for (String path : rootPaths) {
      File root = new File(path);
      roots.add(root);
      if (root.isFile()) {
        jars.put(root, new ZipFile(root));
      }
    }
  }

  /** From now on, no class of that loader is any project's. */
  public static void retire(ClassLoader loader) {
    RETIRED.add(loader);
  }

  public List<File> roots() {
    return roots;
  }

  public static String internalName(String name) {
    return name.replace('.', '/');
  }

  @DontInline
  public boolean has(String name) {
    Boolean found = known.get(name);
    if (found == null) {
      String entry = internalName(name) + SUFFIX;
      found = !name.contains(SPRING_PROXY) && mayHavePackageOf(entry) && rootOf(entry) != null;
      known.put(name, found);
    }
    return found;
  }

  /** Spares most classes of libraries a look at the disk. */
  private boolean mayHavePackageOf(String entry) {
    String name = entry.substring(0, entry.lastIndexOf('/') + 1);
    Boolean found = packages.get(name);
    if (found == null) {
      found = !jars.isEmpty() || hasEntry(name);
      packages.put(name, found);
    }
    return found;
  }

  public boolean has(Class<?> type) {
    ClassLoader loader = type.getClassLoader();
    return loader != null
        && has(type.getName())
        && (RETIRED.isEmpty() || !RETIRED.contains(loader));
  }

  public byte[] read(String name) throws IOException {
    String entry = internalName(name) + SUFFIX;
    File root = rootOf(entry);
    if (root == null) {
      throw new IOException(entry + " is gone");
    }
    ZipFile jar = jars.get(root);
    return Digests.readAll(
        jar == null
            ? new FileInputStream(new File(root, entry))
            : jar.getInputStream(new ZipEntry(entry)));
  }

  /** The class that a path in a project folder would hold, whether it exists or not; or null. */
  public String classAt(String path) {
    if (!path.endsWith(SUFFIX) || path.contains(SPRING_PROXY)) {
      return null;
    }
    String name = null;
    for (File root : roots) {
      String prefix = root.getPath() + "/";
      if (path.startsWith(prefix)) {
        String inRoot = path.substring(prefix.length(), path.length() - SUFFIX.length());
        name = name == null || inRoot.length() < name.length() ? inRoot : name;
      }
    }
    return name;
  }

  /** Whether some folder or jar has a file or folder of that name. */
  public boolean hasEntry(String entry) {
    for (File root : roots) {
      ZipFile jar = jars.get(root);
      if (jar == null ? new File(root, entry).exists() : jar.getEntry(entry) != null) {
        return true;
      }
    }
    return false;
  }

  /** The folder or jar that has the entry, or null. */
  public File rootOf(String entry) {
    for (File root : roots) {
      ZipFile jar = jars.get(root);
      if (jar == null ? new File(root, entry).isFile() : jar.getEntry(entry) != null) {
        return root;
      }
    }
    return null;
  }
}
