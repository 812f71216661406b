import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.tools.JavaCompiler;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Compiles each SOURCES/SCENARIO/STEP into CLASSES/SCENARIO/STEP, all in one JVM. */
final class CompileSteps {
  private static final JavaCompiler JAVAC = ToolProvider.getSystemJavaCompiler();
  private static final StandardJavaFileManager FILES =
      JAVAC.getStandardFileManager(null, null, StandardCharsets.UTF_8);

  private CompileSteps() {}

  public static void main(String[] arguments) throws IOException {
    Path sources = Path.of(arguments[0]);
    try (Stream<Path> paths = Files.walk(sources, 2)) {
      for (Path step : paths.map(sources::relativize).filter(p -> p.getNameCount() == 2).toList()) {
        compile(sources.resolve(step), Path.of(arguments[1]).resolve(step));
      }
    }
  }

  /** A step that needs a library does not compile, and so has no classes. */
  private static void compile(Path sources, Path classes) throws IOException {
    Files.createDirectories(classes);
    List<String> options = List.of("-g", "-parameters", "-proc:none", "-d", classes.toString());
    try (Stream<Path> paths = Files.walk(sources)) {
      var units = FILES.getJavaFileObjectsFromPaths(paths.filter(Files::isRegularFile).toList());
      JAVAC.getTask(null, FILES, diagnostic -> {}, options, null, units).call();
    }
  }
}
