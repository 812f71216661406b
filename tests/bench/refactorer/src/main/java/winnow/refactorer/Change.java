package winnow.refactorer;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.eclipse.jdt.core.dom.ASTNode;
import org.eclipse.jdt.core.dom.BodyDeclaration;
import org.eclipse.jdt.core.dom.CompilationUnit;
import org.eclipse.jdt.core.dom.FieldDeclaration;
import org.eclipse.jdt.core.dom.ImportDeclaration;
import org.eclipse.jdt.core.dom.MethodDeclaration;
import org.eclipse.jdt.core.dom.SimpleName;
import org.eclipse.jdt.core.dom.Statement;
import org.eclipse.jdt.core.dom.TypeDeclaration;

/** One refactoring in the making: its edits to each file, which leave all other text as it is. */
final class Change {
  static final String INDENT = "    ";

  private final Project project;
  private final Random chance;
  private final Map<Source, Patch> patches = new IdentityHashMap<>();
  private final Map<Source, Path> newPaths = new IdentityHashMap<>();
  private final Map<Source, Set<String>> newImports = new IdentityHashMap<>();
  private final Set<String> newNames = new HashSet<>();
  private final Access access = new Access(this);

  Change(Project project, Random chance) {
    this.project = project;
    this.chance = chance;
  }

  Project project() {
    return project;
  }

  Access access() {
    return access;
  }

  <T> T choose(List<T> choices) {
    if (choices.isEmpty()) {
      throw new Unwritable("there is nothing to choose from");
    }
    return choices.get(chance.nextInt(choices.size()));
  }

  /** The wish, or that with a number: a name that is not yet in use in the code around a place. */
  String freshName(String wish, ASTNode scope) {
    Set<String> taken = new HashSet<>(newNames);
    Nodes.below(scope, SimpleName.class).forEach(name -> taken.add(name.getIdentifier()));
    String name = wish;
    for (int number = 2; taken.contains(name); number++) {
      name = wish + number;
    }
    newNames.add(name);
    return name;
  }

  /** The edits of the file that has this node. */
  Patch at(ASTNode node) {
    return patches.computeIfAbsent(Source.of(node), Patch::new);
  }

  void replace(ASTNode node, String text) {
    at(node).replace(node, text);
  }

  void remove(ASTNode node) {
    at(node).remove(node);
  }

  /** Puts statements before another, with braces around all if that stands alone in a branch. */
  void precede(Statement statement, List<String> statements) {
    if (statements.isEmpty()) {
      return;
    }
    String newLine = "\n" + Source.indent(statement);
    boolean alone = !statement.getLocationInParent().isChildListProperty();
    at(statement)
        .insert(
            statement.getStartPosition(),
            (alone ? "{" + newLine : "") + String.join(newLine, statements) + newLine);
    if (alone) {
      at(statement).insert(Nodes.end(statement), newLine + "}");
    }
  }

  /** A field goes after the last field, or first; a method goes last. */
  void addMember(TypeDeclaration owner, BodyDeclaration original, String text) {
    String indent = Source.indent(owner) + INDENT;
    String member = "\n" + indent + Source.reindent(text, original, indent);
    FieldDeclaration[] fields = owner.getFields();
    if (original instanceof MethodDeclaration) {
      at(owner).insert(Nodes.end(owner) - 1, member + "\n" + Source.indent(owner));
    } else if (fields.length > 0) {
      CompilationUnit unit = Source.of(owner).unit();
      FieldDeclaration last = fields[fields.length - 1];
      at(owner).insert(unit.getExtendedStartPosition(last) + unit.getExtendedLength(last), member);
    } else {
      at(owner)
          .insert(Source.of(owner).text().indexOf('{', Nodes.end(owner.getName())) + 1, member);
    }
  }

  void addImport(ASTNode place, String name) {
    CompilationUnit unit = Source.of(place).unit();
    List<ImportDeclaration> imports = Nodes.list(unit.imports(), ImportDeclaration.class);
    boolean present =
        imports.stream()
            .anyMatch(
                each -> !each.isOnDemand() && each.getName().getFullyQualifiedName().equals(name));
    if (present
        || !newImports.computeIfAbsent(Source.of(place), key -> new HashSet<>()).add(name)) {
      return;
    }
    if (unit.getPackage() == null) {
      at(place).insert(0, "import " + name + ";\n");
    } else if (imports.isEmpty()) {
      at(place).insert(Nodes.end(unit.getPackage()), "\nimport " + name + ";");
    } else {
      at(place)
          .insert(
              Source.of(place).text().lastIndexOf('\n', imports.get(0).getStartPosition()) + 1,
              "import " + name + ";\n");
    }
  }

  void moveFile(ASTNode node, Path path) {
    at(node);
    newPaths.put(Source.of(node), path);
  }

  /** Writes nothing if the change is unwritable. */
  void write(Path folder) throws IOException {
    Map<Source, String> texts = new IdentityHashMap<>();
    patches.forEach((source, patch) -> texts.put(source, patch.text()));
    for (Map.Entry<Source, String> entry : texts.entrySet()) {
      Source source = entry.getKey();
      Files.delete(folder.resolve(source.file()));
      Files.writeString(
          folder.resolve(newPaths.getOrDefault(source, source.file())),
          entry.getValue(),
          project.encoding());
    }
  }
}
