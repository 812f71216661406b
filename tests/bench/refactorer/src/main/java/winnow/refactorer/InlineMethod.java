package winnow.refactorer;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jdt.core.dom.Assignment;
import org.eclipse.jdt.core.dom.BodyDeclaration;
import org.eclipse.jdt.core.dom.Expression;
import org.eclipse.jdt.core.dom.ExpressionStatement;
import org.eclipse.jdt.core.dom.IBinding;
import org.eclipse.jdt.core.dom.ITypeBinding;
import org.eclipse.jdt.core.dom.IVariableBinding;
import org.eclipse.jdt.core.dom.ImportDeclaration;
import org.eclipse.jdt.core.dom.MethodDeclaration;
import org.eclipse.jdt.core.dom.MethodInvocation;
import org.eclipse.jdt.core.dom.Modifier;
import org.eclipse.jdt.core.dom.ReturnStatement;
import org.eclipse.jdt.core.dom.SimpleName;
import org.eclipse.jdt.core.dom.SingleVariableDeclaration;
import org.eclipse.jdt.core.dom.Statement;
import org.eclipse.jdt.core.dom.SuperMethodInvocation;
import org.eclipse.jdt.core.dom.ThisExpression;
import org.eclipse.jdt.core.dom.VariableDeclaration;
import org.eclipse.jdt.core.dom.VariableDeclarationFragment;

/**
 * Puts a method's body in the place of a call, whether or not the method is overridden. Its
 * statements go before the statement of the call, whatever that evaluates first.
 */
final class InlineMethod {
  private final Change change;
  private final MethodInvocation call;
  private final MethodDeclaration method;
  private final List<Statement> body;
  private final Statement anchor;
  private final Names names;
  private final Patch copy;
  private final List<String> prelude = new ArrayList<>();

  private InlineMethod(MethodInvocation call, Change change) {
    this.change = change;
    this.call = call;
    method = callee(call, change.project());
    body = Nodes.list(method.getBody().statements(), Statement.class);
    anchor = Nodes.statement(call);
    names = new Names(change, call);
    copy = names.adopt(method.getBody());
  }

  static Stream<MethodInvocation> calls(Project project) {
    return project.all(MethodInvocation.class).filter(call -> callee(call, project) != null);
  }

  static Stream<MethodDeclaration> methods(Project project) {
    return project
        .all(MethodDeclaration.class)
        .filter(method -> method.getBody() != null && !callsOf(method, project).isEmpty());
  }

  static String one(MethodInvocation call, Change change) {
    new InlineMethod(call, change).inline();
    return Source.text(call);
  }

  /** Deletes the method too. */
  static String all(MethodDeclaration method, Change change) {
    List<MethodInvocation> calls = callsOf(method, change.project());
    calls.forEach(call -> new InlineMethod(call, change).inline());
    change.project().uses(method.resolveBinding()).stream()
        .map(use -> Nodes.above(use, ImportDeclaration.class))
        .filter(Objects::nonNull)
        .forEach(change::remove);
    change.remove(method);
    return method.getName() + " at " + calls.size() + " calls";
  }

  private static MethodDeclaration callee(MethodInvocation call, Project project) {
    return project.declaration(Project.meaning(call.getName())) instanceof MethodDeclaration method
            && method.getBody() != null
        ? method
        : null;
  }

  private static List<MethodInvocation> callsOf(MethodDeclaration method, Project project) {
    return project.uses(method.resolveBinding()).stream()
        .filter(use -> use.getLocationInParent() == MethodInvocation.NAME_PROPERTY)
        .map(use -> (MethodInvocation) use.getParent())
        .toList();
  }

  private void inline() {
    bindReceiver();
    bindParameters();
    for (VariableDeclaration local : Nodes.below(method.getBody(), VariableDeclaration.class)) {
      if (Nodes.isLocal(local.resolveBinding())) {
        String name = fresh(local.getName().getIdentifier());
        change.project().mentions(local.resolveBinding()).forEach(each -> copy.replace(each, name));
      }
    }
    List<ReturnStatement> returns =
        Nodes.below(method, ReturnStatement.class).stream()
            .filter(each -> Nodes.routine(each) == method)
            .toList();
    if (call.getParent() instanceof ReturnStatement) {
      replaceStatement(copies(body));
    } else if (returns.isEmpty() || returns.equals(body.subList(body.size() - 1, body.size()))) {
      inlineStraight(returns.isEmpty() ? null : returns.get(0));
    } else {
      inlineWithJumps(returns);
    }
  }

  /** For a body that returns only at its end. */
  private void inlineStraight(ReturnStatement end) {
    List<String> statements = copies(end == null ? body : body.subList(0, body.size() - 1));
    Expression value = end == null ? null : end.getExpression();
    if (call.getParent() instanceof ExpressionStatement) {
      statements.add(discarded(value));
      replaceStatement(statements);
    } else if (value != null) {
      prelude.addAll(statements);
      replaceCall(Nodes.fit(copy.text(value), value, call));
    } else if (body.size() == 1 && body.get(0) instanceof ExpressionStatement only) {
      replaceCall(copy.text(only.getExpression()));
    } else {
      throw new Unwritable("statements cannot go into an expression");
    }
  }

  /** Each return becomes a break from a labelled block. */
  private void inlineWithJumps(List<ReturnStatement> returns) {
    String label = fresh("inlined");
    String result = fresh("result");
    for (ReturnStatement each : returns) {
      if (each.getExpression() == null) {
        copy.replace(each, "break " + label + ";");
      } else {
        copy.replace(
            each.getStartPosition(),
            each.getStartPosition() + "return".length(),
            "{ " + result + " =");
        copy.insert(Nodes.end(each), " break " + label + "; }");
      }
    }
    if (returns.get(0).getExpression() != null) {
      prelude.add(names.type(call.resolveTypeBinding()) + " " + result + ";");
    }
    prelude.add(label + ": " + copies(List.of(method.getBody())).get(0));
    if (call.getParent() instanceof ExpressionStatement) {
      replaceStatement(List.of());
    } else {
      replaceCall(result);
    }
  }

  private String discarded(Expression value) {
    if (value == null || isSimple(value)) {
      return "";
    }
    boolean isStatement =
        value instanceof MethodInvocation
            || value instanceof SuperMethodInvocation
            || value instanceof Assignment;
    return (isStatement
            ? ""
            : names.type(call.resolveTypeBinding()) + " " + fresh("unused") + " = ")
        + copy.text(value)
        + ";";
  }

  private void bindReceiver() {
    Expression receiver = call.getExpression();
    if (receiver == null
        || receiver instanceof ThisExpression
        || Modifier.isStatic(method.getModifiers())) {
      return;
    }
    String text =
        needsVariable(receiver)
            ? variable(receiver.resolveTypeBinding(), "receiver", Source.text(receiver))
            : Source.text(receiver);
    for (Expression node : Nodes.below(method.getBody(), Expression.class)) {
      if (Nodes.above(node, BodyDeclaration.class) != method) {
        continue;
      }
      if (node instanceof ThisExpression self && self.getQualifier() == null) {
        copy.replace(node, text);
      } else if (node instanceof SimpleName name
          && Nodes.isBare(name)
          && isInstanceMember(name.resolveBinding())) {
        copy.replace(node, text + "." + name);
      }
    }
  }

  private void bindParameters() {
    List<Expression> arguments = Nodes.list(call.arguments(), Expression.class);
    ITypeBinding[] types = call.resolveMethodBinding().getParameterTypes();
    for (int i = 0; i < types.length; i++) {
      IVariableBinding parameter =
          ((SingleVariableDeclaration) method.parameters().get(i)).resolveBinding();
      List<SimpleName> uses = change.project().uses(parameter);
      boolean spread =
          method.isVarargs()
              && i == types.length - 1
              && (arguments.size() != types.length
                  || !arguments.get(i).resolveTypeBinding().isAssignmentCompatible(types[i]));
      if (!spread
          && !needsVariable(arguments.get(i))
          && uses.stream().noneMatch(Nodes::isAssigned)) {
        Expression argument = arguments.get(i);
        uses.forEach(use -> copy.replace(use, Nodes.fit(Source.text(argument), argument, use)));
      } else {
        String value =
            spread
                ? arguments.stream()
                    .skip(i)
                    .map(Source::text)
                    .collect(Collectors.joining(", ", "{", "}"))
                : Source.text(arguments.get(i));
        String name = variable(types[i], parameter.getName(), value);
        uses.forEach(use -> copy.replace(use, name));
      }
    }
  }

  /**
   * In the middle of an expression, a body that is one expression takes its operands as they are.
   */
  private boolean needsVariable(Expression operand) {
    boolean outermost =
        anchor != null
            && (call.getParent() instanceof ExpressionStatement
                || call.getParent() instanceof ReturnStatement
                || call.getParent() instanceof VariableDeclarationFragment);
    return !isSimple(operand)
        && (outermost
            || body.size() != 1
            || !(body.get(0) instanceof ReturnStatement
                || body.get(0) instanceof ExpressionStatement));
  }

  private static boolean isSimple(Expression value) {
    return value instanceof ThisExpression
        || value.resolveConstantExpressionValue() != null
        || value instanceof SimpleName name && Nodes.isLocal(name.resolveBinding());
  }

  private static boolean isInstanceMember(IBinding binding) {
    return !(binding instanceof ITypeBinding)
        && Names.owner(binding) != null
        && !Modifier.isStatic(binding.getModifiers());
  }

  private String variable(ITypeBinding type, String wish, String value) {
    String name = fresh(wish);
    prelude.add(names.type(type) + " " + name + " = " + value + ";");
    return name;
  }

  private String fresh(String wish) {
    return change.freshName(wish, Nodes.above(call, BodyDeclaration.class));
  }

  private List<String> copies(List<? extends Statement> statements) {
    return statements.stream()
        .map(each -> Source.reindent(copy.text(each), each, Source.indent(call)))
        .collect(Collectors.toCollection(ArrayList::new));
  }

  private void replaceStatement(List<String> statements) {
    prelude.addAll(statements);
    prelude.removeIf(String::isEmpty);
    String text = String.join("\n" + Source.indent(anchor), prelude);
    change.replace(
        anchor, anchor.getLocationInParent().isChildListProperty() ? text : "{ " + text + " }");
  }

  private void replaceCall(String text) {
    if (anchor == null && !prelude.isEmpty()) {
      throw new Unwritable("there is no room for statements");
    }
    change.precede(anchor, prelude);
    change.replace(call, text);
  }
}
