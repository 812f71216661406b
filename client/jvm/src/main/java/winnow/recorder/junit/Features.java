package winnow.recorder.junit;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URISyntaxException;
import java.net.URL;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import winnow.recorder.execution.Calls;
import winnow.recorder.execution.TestNode;
import winnow.recorder.execution.TestTree;
import winnow.recorder.jvm.Digests;

/**
 * Cucumber's scenarios, as {@code shop/cart.feature#Small orders}; an outline is one test. Each
 * depends on its own feature file, though all files were read together before any test began.
 */
final class Features {
  private final Map<TestNode, File> files = new HashMap<>();
  private final Map<File, String> digests = new HashMap<>();

  /** A scenario whose feature is in no plain file is not recorded, and always runs. */
  TestNode add(TestTree tree, TestNode parent, Object descriptor, String id)
      throws ReflectiveOperationException {
    Object source = Calls.get(descriptor, "getSource");
    try {
      File file = fileOf(source, descriptor.getClass().getClassLoader());
      if (file == null) {
        return tree.addContainer(parent, null);
      }
      String place = id.replaceFirst("\\[feature:file[^\\]]*\\]", "");
      TestNode node =
          tree.addScenario(parent, nameOf(source, file), label(descriptor), place + digest(file));
      files.put(node, file);
      return node;
    } catch (IOException | URISyntaxException e) {
      return tree.addContainer(parent, null);
    }
  }

  /** Null unless the node is a scenario. */
  File fileOf(TestNode node) {
    return files.get(node);
  }

  private static File fileOf(Object source, ClassLoader loader)
      throws ReflectiveOperationException, URISyntaxException {
    if (isOfKind(source, "FileSource")) {
      return (File) Calls.get(source, "getFile");
    }
    if (!isOfKind(source, "ClasspathResourceSource")) {
      return null;
    }
    ClassLoader context = Thread.currentThread().getContextClassLoader();
    URL url = (context == null ? loader : context).getResource(nameOf(source, null));
    return url != null && "file".equals(url.getProtocol()) ? new File(url.toURI()) : null;
  }

  private static String nameOf(Object source, File file) throws ReflectiveOperationException {
    return file == null || !isOfKind(source, "FileSource")
        ? (String) Calls.get(source, "getClasspathResourceName")
        : new File("").getAbsoluteFile().toURI().relativize(file.toURI()).getPath();
  }

  /** The name of the scenario, or of the outline that an example is in. */
  private static String label(Object descriptor) throws ReflectiveOperationException {
    Object named = descriptor;
    while (Calls.get(named, "getUniqueId").toString().contains("]/[examples:")) {
      named = Calls.get(named, "getParent");
    }
    return (String) Calls.get(named, "getDisplayName");
  }

  private String digest(File file) throws IOException {
    if (!digests.containsKey(file)) {
      try (InputStream in = new FileInputStream(file)) {
        digests.put(file, Base64.getEncoder().encodeToString(Digests.of(in)));
      }
    }
    return digests.get(file);
  }

  private static boolean isOfKind(Object source, String kind) {
    return source.getClass().getSimpleName().equals(kind);
  }
}
