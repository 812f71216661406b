package winnow.refactorer;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.eclipse.jdt.core.dom.IBinding;
import org.eclipse.jdt.core.dom.IMethodBinding;
import org.eclipse.jdt.core.dom.ITypeBinding;
import org.eclipse.jdt.core.dom.IVariableBinding;
import org.eclipse.jdt.core.dom.SimpleName;

/** Gives a method with its overriders, a field, a class or a variable a new name. */
final class Rename {
  private Rename() {}

  /** One of each family. */
  static Stream<SimpleName> methods(Project project) {
    Set<IBinding> seen = new HashSet<>();
    return declared(
        project,
        binding -> binding instanceof IMethodBinding method && seen.addAll(project.family(method)));
  }

  /** Enum constants too. */
  static Stream<SimpleName> fields(Project project) {
    return declared(
        project, binding -> binding instanceof IVariableBinding field && field.isField());
  }

  static Stream<SimpleName> classes(Project project) {
    return declared(
        project, binding -> binding instanceof ITypeBinding type && !type.isTypeVariable());
  }

  /** Parameters too. */
  static Stream<SimpleName> locals(Project project) {
    return declared(project, Nodes::isLocal);
  }

  static String apply(SimpleName name, Change change) {
    for (IBinding binding : change.project().family(Project.meaning(name))) {
      change.project().mentions(binding).forEach(each -> change.replace(each, newName(name)));
    }
    return name + " to " + newName(name);
  }

  static String type(SimpleName name, Change change) {
    Path file = Source.of(name).file();
    if (file.endsWith(name + ".java")) {
      change.moveFile(name, file.resolveSibling(newName(name) + ".java"));
    }
    return apply(name, change);
  }

  private static Stream<SimpleName> declared(Project project, Predicate<IBinding> wanted) {
    return project
        .all(SimpleName.class)
        .filter(
            name ->
                project.declaration(Project.meaning(name)) == name.getParent()
                    && name.isDeclaration()
                    && wanted.test(Project.meaning(name)));
  }

  private static String newName(SimpleName name) {
    return name + (name.getIdentifier().matches("[A-Z_0-9]{2,}") ? "_RENAMED" : "Renamed");
  }
}
