package winnow.refactorer;

import java.util.List;
import java.util.stream.Stream;
import org.eclipse.jdt.core.dom.ArrayInitializer;
import org.eclipse.jdt.core.dom.Expression;
import org.eclipse.jdt.core.dom.SimpleName;
import org.eclipse.jdt.core.dom.VariableDeclarationFragment;
import org.eclipse.jdt.core.dom.VariableDeclarationStatement;

/** Puts a local variable's first value in the place of each use, whatever happens in between. */
final class InlineVariable {
  private InlineVariable() {}

  static Stream<VariableDeclarationFragment> places(Project project) {
    return project
        .all(VariableDeclarationFragment.class)
        .filter(
            each ->
                each.getParent() instanceof VariableDeclarationStatement statement
                    && statement.fragments().size() == 1)
        .filter(
            each ->
                each.getInitializer() != null && !project.uses(each.resolveBinding()).isEmpty());
  }

  static String apply(VariableDeclarationFragment variable, Change change) {
    Expression value = variable.getInitializer();
    String creation =
        value instanceof ArrayInitializer
            ? "new " + new Names(change, value).type(variable.resolveBinding().getType())
            : "";
    List<SimpleName> uses = change.project().uses(variable.resolveBinding());
    uses.forEach(use -> change.replace(use, Nodes.fit(creation + Source.text(value), value, use)));
    change.remove(variable.getParent());
    return Source.text(variable) + " at " + uses.size() + " uses";
  }
}
