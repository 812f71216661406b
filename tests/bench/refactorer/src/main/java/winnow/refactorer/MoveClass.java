package winnow.refactorer;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.eclipse.jdt.core.dom.ASTNode;
import org.eclipse.jdt.core.dom.AbstractTypeDeclaration;
import org.eclipse.jdt.core.dom.IBinding;
import org.eclipse.jdt.core.dom.ITypeBinding;
import org.eclipse.jdt.core.dom.SimpleName;

/** Moves a top-level class to another package of the project. */
final class MoveClass {
  private MoveClass() {}

  static Stream<AbstractTypeDeclaration> places(Project project) {
    return project
        .all(AbstractTypeDeclaration.class)
        .filter(type -> type.isPackageMemberTypeDeclaration() && type.resolveBinding() != null)
        .filter(
            type ->
                !Source.of(type).packageName().isEmpty()
                    && Source.of(type).file().endsWith(type.getName() + ".java"));
  }

  static String apply(AbstractTypeDeclaration type, Change change) {
    Source source = Source.of(type);
    Map<String, Path> folders = new TreeMap<>();
    places(change.project())
        .map(Source::of)
        .forEach(each -> folders.putIfAbsent(each.packageName(), each.file().getParent()));
    folders.remove(source.packageName());
    String home = change.choose(List.copyOf(folders.keySet()));
    change.moveFile(type, folders.get(home).resolve(source.file().getFileName()));
    change.replace(source.unit().getPackage().getName(), home);
    for (SimpleName use : change.project().uses(type.resolveBinding())) {
      if (Nodes.qualifier(use) != null) {
        change.replace(Nodes.qualifier(use), home);
      } else if (Source.of(use) != source
          && Source.of(use).packageName().equals(source.packageName())) {
        change.addImport(use, home + "." + type.getName());
      }
    }
    change
        .project()
        .sources()
        .filter(each -> each.packageName().equals(source.packageName()))
        .forEach(each -> bridge(each, source, change));
    return type.getName() + " to " + home;
  }

  /**
   * Keeps what a file of the old package uses or overrides across the new border within its reach.
   */
  private static void bridge(Source user, Source moved, Change change) {
    for (ASTNode node : Nodes.below(user.unit(), ASTNode.class)) {
      IBinding binding = Access.needed(node);
      if (binding == null
          || change.project().family(binding).stream()
              .map(change.project()::declaration)
              .filter(Objects::nonNull)
              .map(Source::of)
              .noneMatch(
                  owner ->
                      (owner == moved) != (user == moved)
                          && owner.packageName().equals(moved.packageName()))) {
        continue;
      }
      change.access().widen(binding, Access.Level.PUBLIC);
      if (user == moved && binding instanceof ITypeBinding type && type.isTopLevel()) {
        change.addImport(node, type.getQualifiedName());
      }
    }
  }
}
