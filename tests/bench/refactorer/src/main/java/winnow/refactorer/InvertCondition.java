package winnow.refactorer;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jdt.core.dom.ASTNode;
import org.eclipse.jdt.core.dom.Block;
import org.eclipse.jdt.core.dom.ConditionalExpression;
import org.eclipse.jdt.core.dom.Expression;
import org.eclipse.jdt.core.dom.IfStatement;
import org.eclipse.jdt.core.dom.InfixExpression;
import org.eclipse.jdt.core.dom.ParenthesizedExpression;
import org.eclipse.jdt.core.dom.PrefixExpression;
import org.eclipse.jdt.core.dom.Statement;

/** Negates the condition of an if or of a ?: and swaps the branches, with no thought of NaN. */
final class InvertCondition {
  private static final Map<String, String> OPPOSITES =
      Map.of(
          "==", "!=", "!=", "==", "<", ">=", ">=", "<", ">", "<=", "<=", ">", "&&", "||", "||",
          "&&");

  private InvertCondition() {}

  static Stream<ASTNode> places(Project project) {
    return project
        .all(ASTNode.class)
        .filter(each -> each instanceof IfStatement || each instanceof ConditionalExpression);
  }

  static String apply(ASTNode place, Change change) {
    Expression condition;
    if (place instanceof ConditionalExpression choice) {
      condition = choice.getExpression();
      change.replace(choice.getThenExpression(), Source.text(choice.getElseExpression()));
      change.replace(choice.getElseExpression(), Source.text(choice.getThenExpression()));
    } else {
      IfStatement statement = (IfStatement) place;
      condition = statement.getExpression();
      swap(statement.getThenStatement(), statement.getElseStatement(), change);
    }
    change.replace(condition, negation(condition));
    return Source.text(condition);
  }

  private static void swap(Statement then, Statement otherwise, Change change) {
    if (otherwise == null) {
      change.replace(then, "{\n" + Source.indent(then.getParent()) + "} else " + Source.text(then));
    } else {
      change.replace(
          then,
          otherwise instanceof Block
              ? Source.text(otherwise)
              : "{ " + Source.text(otherwise) + " }");
      change.replace(otherwise, Source.text(then));
    }
  }

  private static String negation(Expression condition) {
    if (condition instanceof PrefixExpression not
        && not.getOperator() == PrefixExpression.Operator.NOT) {
      return Source.text(not.getOperand());
    }
    if (condition instanceof ParenthesizedExpression group) {
      return "(" + negation(group.getExpression()) + ")";
    }
    if (condition instanceof InfixExpression infix
        && OPPOSITES.containsKey(infix.getOperator().toString())) {
      String opposite = OPPOSITES.get(infix.getOperator().toString());
      List<Expression> operands =
          new ArrayList<>(List.of(infix.getLeftOperand(), infix.getRightOperand()));
      operands.addAll(Nodes.list(infix.extendedOperands(), Expression.class));
      if (opposite.equals("&&") || opposite.equals("||")) {
        return operands.stream()
            .map(InvertCondition::negatedOperand)
            .collect(Collectors.joining(" " + opposite + " "));
      }
      if (operands.size() == 2) {
        return Source.text(operands.get(0)) + " " + opposite + " " + Source.text(operands.get(1));
      }
    }
    return "!" + Nodes.operand(Source.text(condition), condition);
  }

  /** An "and" turns into an "or", which binds less tightly. */
  private static String negatedOperand(Expression operand) {
    boolean isAnd =
        operand instanceof InfixExpression infix
            && infix.getOperator() == InfixExpression.Operator.CONDITIONAL_AND;
    return isAnd ? "(" + negation(operand) + ")" : negation(operand);
  }
}
