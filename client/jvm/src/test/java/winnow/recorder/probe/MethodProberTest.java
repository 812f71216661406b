package winnow.recorder.probe;

import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.tree.MethodNode;

class MethodProberTest {
  /** ASM is built for Java 5, and so has no frames; JUnit has them, and lambdas. */
  @ParameterizedTest
  @ValueSource(classes = {ClassReader.class, ParameterizedTest.class})
  void aWholeLibraryWithProbesPassesTheVerifier(Class<?> member) throws Exception {
    Path jar = Paths.get(member.getProtectionDomain().getCodeSource().getLocation().toURI());
    ProbingLoader loader = new ProbingLoader(jar);
    assertTrue(loader.classes.size() > 30);
    for (String name : loader.classes.keySet()) {
      Class<?> type = loader.loadClass(name);
      type.getDeclaredConstructors(); // Links, and so verifies, but runs no initialiser.
      assertSame(loader, type.getClassLoader());
    }
  }

  private static final class ProbingLoader extends ClassLoader {
    final Map<String, byte[]> classes = new HashMap<>();

    /** Just below the places where probes take another form. */
    private final int[] firstProbes = {Short.MAX_VALUE - 2, Flags.PAGE_SIZE - 2};

    ProbingLoader(Path jar) throws IOException {
      super(MethodProberTest.class.getClassLoader());
      try (FileSystem content = FileSystems.newFileSystem(jar, (ClassLoader) null);
          Stream<Path> files = Files.walk(content.getPath("/org"))) {
        for (Path file : (Iterable<Path>) files::iterator) {
          // Classes that Kotlin compiled need its library, which is optional.
          if (file.toString().endsWith(".class") && !file.toString().contains("Kt")) {
            add(new ParsedClass(Files.readAllBytes(file)));
          }
        }
      }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
      byte[] bytes = classes.get(name);
      if (bytes == null) {
        return super.loadClass(name, resolve);
      }
      Class<?> loaded = findLoadedClass(name);
      return loaded == null ? defineClass(name, bytes, 0, bytes.length) : loaded;
    }

    private void add(ParsedClass parsed) {
      for (MethodNode method : parsed.methods) {
        if (method.instructions.size() > 0) {
          ProbePlan plan = ProbePlan.byBlock(new Blocks(method));
          new MethodProber(parsed, method).insert(plan, firstProbes[classes.size() % 2]);
        }
      }
      ClassWriter writer = new ClassWriter(parsed.reader, 0);
      parsed.accept(writer);
      classes.put(parsed.name.replace('/', '.'), writer.toByteArray());
    }
  }
}
