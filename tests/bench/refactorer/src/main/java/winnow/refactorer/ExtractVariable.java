package winnow.refactorer;

import java.util.List;
import java.util.stream.Stream;
import org.eclipse.jdt.core.dom.Expression;

/** Computes an expression before its statement, even out of a loop's condition or a short cut. */
final class ExtractVariable {
  private ExtractVariable() {}

  static Stream<Expression> places(Project project) {
    return project
        .all(Expression.class)
        .filter(each -> Nodes.isNameless(each) && Nodes.statement(each) != null);
  }

  static String apply(Expression value, Change change) {
    String name = change.freshName("extracted", value.getRoot());
    String type = new Names(change, value).type(value.resolveTypeBinding());
    change.precede(
        Nodes.statement(value), List.of(type + " " + name + " = " + Source.text(value) + ";"));
    change.replace(value, name);
    return Source.text(value);
  }
}
