package winnow.refactorer;

import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.eclipse.jdt.core.dom.ASTNode;
import org.eclipse.jdt.core.dom.BodyDeclaration;
import org.eclipse.jdt.core.dom.FieldDeclaration;
import org.eclipse.jdt.core.dom.IBinding;
import org.eclipse.jdt.core.dom.ImportDeclaration;
import org.eclipse.jdt.core.dom.MethodDeclaration;
import org.eclipse.jdt.core.dom.Modifier;
import org.eclipse.jdt.core.dom.SimpleName;
import org.eclipse.jdt.core.dom.TypeDeclaration;
import org.eclipse.jdt.core.dom.VariableDeclarationFragment;

/** Moves a static method or field to a top-level class that uses it or is in its package. */
final class MoveMember {
  private MoveMember() {}

  static Stream<BodyDeclaration> methods(Project project) {
    return members(project).filter(each -> each instanceof MethodDeclaration && isStatic(each));
  }

  static Stream<BodyDeclaration> fields(Project project) {
    return members(project).filter(each -> each instanceof FieldDeclaration && isStatic(each));
  }

  /** Methods, and fields that have a declaration to themselves. */
  static Stream<BodyDeclaration> members(Project project) {
    return project.all(BodyDeclaration.class).filter(each -> binding(each) != null);
  }

  static IBinding binding(BodyDeclaration member) {
    if (member instanceof FieldDeclaration field && field.fragments().size() == 1) {
      return ((VariableDeclarationFragment) field.fragments().get(0)).resolveBinding();
    }
    return member instanceof MethodDeclaration method && !method.isConstructor()
        ? method.resolveBinding()
        : null;
  }

  static List<SimpleName> usesOutside(BodyDeclaration member, Project project) {
    return project.uses(binding(member)).stream()
        .filter(use -> !Nodes.within(use, member))
        .toList();
  }

  static String apply(BodyDeclaration member, Change change) {
    List<SimpleName> uses = usesOutside(member, change.project());
    TypeDeclaration home = change.choose(homes(member, uses, change.project()));
    Patch copy = new Names(change, home).adopt(member);
    Access.Level level = Access.Level.PRIVATE;
    for (SimpleName use : uses) {
      redirect(use, home, change);
      level = Collections.max(List.of(level, Access.Level.between(use, home)));
    }
    Access.set(copy, member, level);
    change.remove(member);
    change.addMember(home, member, copy.text(member));
    return binding(member).getName() + " to " + home.getName();
  }

  private static boolean isStatic(BodyDeclaration member) {
    return Modifier.isStatic(member.getModifiers());
  }

  private static List<TypeDeclaration> homes(
      BodyDeclaration member, List<SimpleName> uses, Project project) {
    String packageName = Source.of(member).packageName();
    return project
        .all(TypeDeclaration.class)
        .filter(
            type ->
                type.isPackageMemberTypeDeclaration()
                    && !type.isInterface()
                    && type != member.getParent())
        .filter(
            type ->
                Source.of(type).packageName().equals(packageName)
                    || uses.stream().anyMatch(use -> Nodes.within(use, type)))
        .toList();
  }

  private static void redirect(SimpleName use, TypeDeclaration home, Change change) {
    ImportDeclaration staticImport = Nodes.above(use, ImportDeclaration.class);
    ASTNode qualifier = Nodes.qualifier(use);
    if (staticImport != null) {
      change.remove(staticImport);
    } else if (qualifier != null) {
      change.replace(qualifier, new Names(change, use).className(home.resolveBinding()));
    } else if (!Nodes.within(use, home)) {
      change.replace(use, new Names(change, use).className(home.resolveBinding()) + "." + use);
    }
  }
}
