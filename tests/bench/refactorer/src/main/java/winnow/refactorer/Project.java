package winnow.refactorer;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.eclipse.jdt.core.JavaCore;
import org.eclipse.jdt.core.compiler.IProblem;
import org.eclipse.jdt.core.dom.AST;
import org.eclipse.jdt.core.dom.ASTNode;
import org.eclipse.jdt.core.dom.ASTParser;
import org.eclipse.jdt.core.dom.CompilationUnit;
import org.eclipse.jdt.core.dom.FileASTRequestor;
import org.eclipse.jdt.core.dom.IBinding;
import org.eclipse.jdt.core.dom.IMethodBinding;
import org.eclipse.jdt.core.dom.ITypeBinding;
import org.eclipse.jdt.core.dom.IVariableBinding;
import org.eclipse.jdt.core.dom.MethodDeclaration;
import org.eclipse.jdt.core.dom.Name;
import org.eclipse.jdt.core.dom.SimpleName;

/**
 * A project's sources with their names bound, and every mention of each thing that they declare.
 */
final class Project {
  private final Charset encoding;
  private final Map<Path, Source> sources = new TreeMap<>();
  private final Map<IBinding, List<SimpleName>> mentions = new IdentityHashMap<>();
  private final Map<IBinding, SimpleName> declarations = new IdentityHashMap<>();
  private final Map<String, List<IMethodBinding>> methodsByName = new HashMap<>();

  Project(Path root, Charset encoding, List<Path> targets, List<Path> users, List<Path> libraries)
      throws IOException {
    this.encoding = encoding;
    Map<String, CompilationUnit> units =
        parse(javaFiles(root, Stream.concat(targets.stream(), users.stream()).toList()), libraries);
    for (Map.Entry<String, CompilationUnit> entry : units.entrySet()) {
      Path path = Path.of(entry.getKey());
      boolean target = targets.stream().map(root::resolve).anyMatch(path::startsWith);
      Source source =
          new Source(
              root.relativize(path), Files.readString(path, encoding), entry.getValue(), target);
      source.attach();
      sources.put(source.file(), source);
      Nodes.below(source.unit(), SimpleName.class).forEach(this::index);
    }
  }

  /** What a name stands for, less type arguments. A constructor's name stands for its class. */
  static IBinding meaning(Name name) {
    IBinding binding = name.resolveBinding();
    if (binding instanceof IMethodBinding method) {
      return method.isConstructor()
          ? method.getDeclaringClass().getTypeDeclaration()
          : method.getMethodDeclaration();
    }
    if (binding instanceof IVariableBinding variable) {
      return variable.getVariableDeclaration();
    }
    return binding instanceof ITypeBinding type
        ? (type.isArray() ? type.getElementType() : type).getTypeDeclaration()
        : binding;
  }

  Charset encoding() {
    return encoding;
  }

  Stream<Source> sources() {
    return sources.values().stream();
  }

  /** The nodes of a type in the sources to refactor, always in the same order. */
  <T extends ASTNode> Stream<T> all(Class<T> type) {
    return sources()
        .filter(Source::target)
        .flatMap(each -> Nodes.below(each.unit(), type).stream());
  }

  /** The declaration is among them. */
  List<SimpleName> mentions(IBinding binding) {
    return mentions.getOrDefault(binding, List.of());
  }

  List<SimpleName> uses(IBinding binding) {
    return mentions(binding).stream().filter(name -> name != declarations.get(binding)).toList();
  }

  /** Null for what a library or the compiler declares. */
  ASTNode declaration(IBinding binding) {
    SimpleName name = declarations.get(binding);
    return name == null ? null : name.getParent();
  }

  /** Itself, and for a method all those of the project that overriding ties to it. */
  List<? extends IBinding> family(IBinding binding) {
    if (!(binding instanceof IMethodBinding method)) {
      return List.of(binding);
    }
    List<IMethodBinding> family = new ArrayList<>(List.of(method));
    for (int i = 0; i < family.size(); i++) {
      IMethodBinding member = family.get(i);
      for (IMethodBinding other : methodsByName.getOrDefault(method.getName(), List.of())) {
        if (!family.contains(other) && (other.overrides(member) || member.overrides(other))) {
          family.add(other);
        }
      }
    }
    return family;
  }

  private void index(SimpleName name) {
    IBinding binding = meaning(name);
    if (binding == null || name.isVar()) {
      return;
    }
    mentions.computeIfAbsent(binding, key -> new ArrayList<>()).add(name);
    if (name.getLocationInParent() == MethodDeclaration.NAME_PROPERTY) {
      IMethodBinding method = ((MethodDeclaration) name.getParent()).resolveBinding();
      if (method != null) {
        declarations.put(method, name);
        methodsByName.computeIfAbsent(method.getName(), key -> new ArrayList<>()).add(method);
      }
    } else if (name.isDeclaration()) {
      declarations.put(binding, name);
    }
  }

  private static String[] javaFiles(Path root, List<Path> folders) throws IOException {
    Set<String> files = new TreeSet<>();
    for (Path folder : folders) {
      try (Stream<Path> paths = Files.walk(root.resolve(folder))) {
        paths
            .filter(path -> !path.endsWith("module-info.java"))
            .map(Path::toString)
            .filter(path -> path.endsWith(".java"))
            .forEach(files::add);
      }
    }
    return files.toArray(String[]::new);
  }

  private Map<String, CompilationUnit> parse(String[] files, List<Path> libraries) {
    Map<String, String> options = new HashMap<>();
    JavaCore.setComplianceOptions(
        String.valueOf(Math.min(Runtime.version().feature(), AST.getJLSLatest())), options);
    ASTParser parser = ASTParser.newParser(AST.getJLSLatest());
    parser.setCompilerOptions(options);
    parser.setResolveBindings(true);
    parser.setEnvironment(
        libraries.stream().map(Path::toString).toArray(String[]::new), null, null, true);
    String[] encodings = new String[files.length];
    Arrays.fill(encodings, encoding.name());
    Map<String, CompilationUnit> units = new TreeMap<>();
    FileASTRequestor collector =
        new FileASTRequestor() {
          @Override
          public void acceptAST(String file, CompilationUnit unit) {
            units.put(file, unit);
            warnOfErrors(file, unit);
          }
        };
    parser.createASTs(files, encodings, new String[0], collector, null);
    return units;
  }

  private static void warnOfErrors(String file, CompilationUnit unit) {
    Arrays.stream(unit.getProblems())
        .filter(IProblem::isError)
        .findFirst()
        .ifPresent(
            problem ->
                System.err.printf(
                    "warning: %s:%d: %s; is a library or a source folder missing?%n",
                    file, problem.getSourceLineNumber(), problem.getMessage()));
  }
}
