package winnow.refactorer;

import java.util.stream.Stream;
import org.eclipse.jdt.core.dom.BodyDeclaration;
import org.eclipse.jdt.core.dom.FieldDeclaration;
import org.eclipse.jdt.core.dom.ITypeBinding;
import org.eclipse.jdt.core.dom.MarkerAnnotation;
import org.eclipse.jdt.core.dom.MethodDeclaration;
import org.eclipse.jdt.core.dom.TypeDeclaration;

/** Moves a method or field to the superclass. A method takes the place of an abstract one there. */
final class PullUp {
  private PullUp() {}

  static Stream<BodyDeclaration> methods(Project project) {
    return members(project).filter(MethodDeclaration.class::isInstance);
  }

  static Stream<BodyDeclaration> fields(Project project) {
    return members(project).filter(FieldDeclaration.class::isInstance);
  }

  static String apply(BodyDeclaration member, Change change) {
    TypeDeclaration home = superclass(member, change.project());
    Patch copy = new Names(change, home).adopt(member);
    Access.Level level =
        Access.Level.between(member, home) == Access.Level.PUBLIC
            ? Access.Level.PROTECTED
            : Access.Level.PACKAGE;
    Access.set(copy, member, level);
    if (member instanceof MethodDeclaration method) {
      displaceAbstract(method, home, copy, change);
    }
    change.remove(member);
    change.addMember(home, member, copy.text(member));
    return ((TypeDeclaration) member.getParent()).getName()
        + "."
        + MoveMember.binding(member).getName()
        + " to "
        + home.getName();
  }

  private static Stream<BodyDeclaration> members(Project project) {
    return MoveMember.members(project).filter(member -> superclass(member, project) != null);
  }

  /** Null unless it is in the project. */
  private static TypeDeclaration superclass(BodyDeclaration member, Project project) {
    ITypeBinding parent =
        member.getParent() instanceof TypeDeclaration type
            ? type.resolveBinding().getSuperclass()
            : null;
    return parent != null
            && project.declaration(parent.getTypeDeclaration()) instanceof TypeDeclaration home
        ? home
        : null;
  }

  private static void displaceAbstract(
      MethodDeclaration method, TypeDeclaration home, Patch copy, Change change) {
    for (MethodDeclaration old : home.getMethods()) {
      if (old.getBody() == null && method.resolveBinding().overrides(old.resolveBinding())) {
        change.remove(old);
      }
    }
    for (Object modifier : method.modifiers()) {
      if (modifier instanceof MarkerAnnotation marker
          && marker.getTypeName().toString().equals("Override")) {
        copy.replace(marker.getStartPosition(), Nodes.end(marker) + 1, "");
      }
    }
  }
}
