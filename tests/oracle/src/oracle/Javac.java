package oracle;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;
import oracle.generate.Pair;

/** Compiles batches of pairs in memory. */
final class Javac {
  private static final List<String> OPTIONS = List.of("-proc:none", "-nowarn", "-Xlint:none");

  private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
  private final StandardJavaFileManager files = compiler.getStandardFileManager(null, null, null);

  Javac(Path classPath) throws IOException {
    files.setLocationFromPaths(StandardLocation.CLASS_PATH, List.of(classPath));
  }

  List<Compiled> compile(List<Pair> pairs) throws IOException {
    Map<String, Map<String, byte[]>> before = compile(pairs, Pair::before);
    Map<String, Map<String, byte[]>> after = compile(pairs, Pair::after);
    return pairs.stream()
        .map(pair -> new Compiled(pair, before.get(pair.className()), after.get(pair.className())))
        .toList();
  }

  private Map<String, Map<String, byte[]>> compile(List<Pair> pairs, Function<Pair, String> version)
      throws IOException {
    List<Source> sources =
        pairs.stream().map(pair -> new Source(pair.className(), version.apply(pair))).toList();
    DiagnosticCollector<JavaFileObject> problems = new DiagnosticCollector<>();
    Output output = new Output(files);
    if (!compiler.getTask(null, output, problems, OPTIONS, null, sources).call()) {
      Diagnostic<? extends JavaFileObject> first = problems.getDiagnostics().get(0);
      CharSequence source = first.getSource().getCharContent(true);
      throw new IOException("a generated program does not compile: " + first + "\n" + source);
    }
    return output.classes;
  }

  private static final class Source extends SimpleJavaFileObject {
    private final String text;

    Source(String name, String text) {
      super(URI.create("memory:/" + name + ".java"), Kind.SOURCE);
      this.text = text;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreErrors) {
      return text;
    }
  }

  private static final class Output extends ForwardingJavaFileManager<JavaFileManager> {
    private final Map<String, Map<String, byte[]>> classes = new HashMap<>();

    Output(JavaFileManager files) {
      super(files);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(
        Location location, String name, JavaFileObject.Kind kind, FileObject sibling) {
      Map<String, byte[]> family =
          classes.computeIfAbsent(Compiled.outermost(name), key -> new HashMap<>());
      return new SimpleJavaFileObject(URI.create("memory:/" + name + ".class"), kind) {
        @Override
        public OutputStream openOutputStream() {
          return new ByteArrayOutputStream() {
            @Override
            public void close() {
              family.put(name, toByteArray());
            }
          };
        }
      };
    }
  }
}
