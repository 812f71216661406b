package winnow.refactorer;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.eclipse.jdt.core.dom.ASTNode;
import org.eclipse.jdt.core.dom.BodyDeclaration;
import org.eclipse.jdt.core.dom.BreakStatement;
import org.eclipse.jdt.core.dom.CatchClause;
import org.eclipse.jdt.core.dom.ConstructorInvocation;
import org.eclipse.jdt.core.dom.ContinueStatement;
import org.eclipse.jdt.core.dom.Expression;
import org.eclipse.jdt.core.dom.IBinding;
import org.eclipse.jdt.core.dom.IMethodBinding;
import org.eclipse.jdt.core.dom.ITypeBinding;
import org.eclipse.jdt.core.dom.IVariableBinding;
import org.eclipse.jdt.core.dom.LambdaExpression;
import org.eclipse.jdt.core.dom.MethodDeclaration;
import org.eclipse.jdt.core.dom.Modifier;
import org.eclipse.jdt.core.dom.ReturnStatement;
import org.eclipse.jdt.core.dom.SimpleName;
import org.eclipse.jdt.core.dom.SimpleType;
import org.eclipse.jdt.core.dom.Statement;
import org.eclipse.jdt.core.dom.SuperConstructorInvocation;
import org.eclipse.jdt.core.dom.SwitchCase;
import org.eclipse.jdt.core.dom.ThrowStatement;
import org.eclipse.jdt.core.dom.TryStatement;
import org.eclipse.jdt.core.dom.TypeDeclaration;
import org.eclipse.jdt.core.dom.VariableDeclarationFragment;
import org.eclipse.jdt.core.dom.VariableDeclarationStatement;

/**
 * Makes a method of a run of statements or of an expression. Of the variables that the code sets
 * for later use only the first is handed back, and a return in its middle leaves only the new
 * method.
 */
final class ExtractMethod {
  private final Change change;
  private final List<? extends ASTNode> code;
  private final ASTNode first;
  private final ASTNode last;
  private final MethodDeclaration host;
  private final Names names;
  private final String name;

  private ExtractMethod(List<? extends ASTNode> code, Change change) {
    this.change = change;
    this.code = code;
    first = code.get(0);
    last = code.get(code.size() - 1);
    host = (MethodDeclaration) Nodes.above(first, BodyDeclaration.class);
    names = new Names(change, host);
    name = change.freshName("extracted", host.getRoot());
  }

  static Stream<Statement> starts(Project project) {
    return project
        .all(Statement.class)
        .filter(
            each ->
                inMethod(each)
                    && each.getLocationInParent().isChildListProperty()
                    && isMovable(each));
  }

  static Stream<Expression> values(Project project) {
    return project.all(Expression.class).filter(each -> inMethod(each) && Nodes.isNameless(each));
  }

  /** The run ends at any later statement of the block or case. */
  static String statements(Statement start, Change change) {
    List<Statement> all =
        Nodes.list(
            (List<?>) start.getParent().getStructuralProperty(start.getLocationInParent()),
            Statement.class);
    List<Statement> rest =
        all.stream().dropWhile(each -> each != start).takeWhile(ExtractMethod::isMovable).toList();
    List<Statement> run = rest.subList(0, rest.indexOf(change.choose(rest)) + 1);
    new ExtractMethod(run, change).extractStatements();
    return run.size() + " from " + Source.text(start);
  }

  static String expression(Expression value, Change change) {
    ExtractMethod method = new ExtractMethod(List.of(value), change);
    String type = method.names.type(value.resolveTypeBinding());
    change.replace(value, method.declare(type, "return " + Source.text(value) + ";"));
    return Source.text(value);
  }

  private static boolean inMethod(ASTNode node) {
    return Nodes.above(node, BodyDeclaration.class) instanceof MethodDeclaration;
  }

  private static boolean isMovable(Statement statement) {
    return !(statement instanceof SwitchCase
        || statement instanceof BreakStatement
        || statement instanceof ContinueStatement
        || statement instanceof ConstructorInvocation
        || statement instanceof SuperConstructorInvocation);
  }

  private void extractStatements() {
    String body = Source.of(first).text().substring(first.getStartPosition(), Nodes.end(last));
    boolean returnsValue =
        inCode(ReturnStatement.class)
            .anyMatch(
                each ->
                    each.getExpression() != null && Nodes.routine(each) == Nodes.routine(first));
    IVariableBinding result = locals().filter(this::isResult).findFirst().orElse(null);
    String call;
    if (returnsValue) {
      IMethodBinding routine =
          Nodes.routine(first) instanceof LambdaExpression lambda
              ? lambda.resolveMethodBinding()
              : host.resolveBinding();
      call = "return " + declare(names.type(routine.getReturnType()), body) + ";";
    } else if (result != null) {
      String type = names.type(result.getType());
      body += "\n" + Source.indent(first) + "return " + result.getName() + ";";
      call =
          (isDeclaredInCode(result) ? type + " " : "")
              + result.getName()
              + " = "
              + declare(type, body)
              + ";";
    } else {
      call =
          declare("void", body)
              + ";"
              + (last instanceof ReturnStatement ? "\n" + Source.indent(first) + "return;" : "");
    }
    change.at(first).replace(first.getStartPosition(), Nodes.end(last), call);
  }

  /** Adds the method after its host, and returns a call of it. */
  private String declare(String type, String body) {
    String indent = Source.indent(host) + Change.INDENT;
    List<IVariableBinding> outer = locals().filter(each -> !isDeclaredInCode(each)).toList();
    List<IVariableBinding> parameters = outer.stream().filter(each -> !isSetFirst(each)).toList();
    String own =
        outer.stream()
            .filter(this::isSetFirst)
            .map(each -> typed(each) + ";\n" + indent)
            .collect(Collectors.joining());
    String header =
        modifiers()
            + type
            + " "
            + name
            + joined(parameters.stream().map(this::typed), "(", ")")
            + throwsClause();
    String hostLine = "\n" + Source.indent(host);
    change
        .at(host)
        .insert(
            Nodes.end(host),
            "\n"
                + hostLine
                + header
                + " {\n"
                + indent
                + own
                + Source.reindent(body, first, indent)
                + hostLine
                + "}");
    return name + joined(parameters.stream().map(IVariableBinding::getName), "(", ")");
  }

  private String modifiers() {
    boolean beforeThis =
        Nodes.above(first, SuperConstructorInvocation.class) != null
            || Nodes.above(first, ConstructorInvocation.class) != null;
    boolean isStatic = beforeThis || Modifier.isStatic(host.getModifiers());
    List<ASTNode> variables = Nodes.list(host.typeParameters(), ASTNode.class);
    String generic =
        variables.isEmpty() ? "" : joined(variables.stream().map(Source::text), "<", "> ");
    if (host.getParent() instanceof TypeDeclaration type && type.isInterface()) {
      return (isStatic ? "static " : "default ") + generic; // Java 8 has no private ones there.
    }
    return (isStatic ? "private static " : "private ") + generic;
  }

  private String throwsClause() {
    List<String> types =
        inCode(ASTNode.class)
            .filter(node -> Nodes.routine(node) == Nodes.routine(first))
            .flatMap(
                node -> thrownBy(node).filter(type -> isChecked(type) && !isCaught(type, node)))
            .map(names::type)
            .distinct()
            .toList();
    return types.isEmpty() ? "" : " throws " + String.join(", ", types);
  }

  private static Stream<ITypeBinding> thrownBy(ASTNode node) {
    if (node instanceof ThrowStatement statement) {
      return Stream.ofNullable(statement.getExpression().resolveTypeBinding());
    }
    IBinding callee =
        node instanceof SimpleName name && !name.isDeclaration()
            ? name.resolveBinding()
            : Access.needed(node);
    return callee instanceof IMethodBinding method
        ? Arrays.stream(method.getExceptionTypes())
        : Stream.empty();
  }

  private static boolean isChecked(ITypeBinding type) {
    return Stream.iterate(type, Objects::nonNull, ITypeBinding::getSuperclass)
        .map(ITypeBinding::getQualifiedName)
        .noneMatch(Set.of("java.lang.RuntimeException", "java.lang.Error")::contains);
  }

  private boolean isCaught(ITypeBinding type, ASTNode thrower) {
    return inCode(TryStatement.class)
        .filter(each -> Nodes.within(thrower, each.getBody()))
        .flatMap(each -> Nodes.list(each.catchClauses(), CatchClause.class).stream())
        .flatMap(clause -> Nodes.below(clause.getException(), SimpleType.class).stream())
        .anyMatch(
            caught ->
                caught.resolveBinding() != null
                    && type.isSubTypeCompatible(caught.resolveBinding()));
  }

  private Stream<IVariableBinding> locals() {
    return inCode(SimpleName.class)
        .map(Project::meaning)
        .filter(Nodes::isLocal)
        .map(IVariableBinding.class::cast)
        .distinct();
  }

  private boolean isDeclaredInCode(IVariableBinding variable) {
    ASTNode declaration = change.project().declaration(variable);
    return declaration != null && isInCode(declaration);
  }

  /** Whether it is declared with no value, and the code starts by giving it one. */
  private boolean isSetFirst(IVariableBinding variable) {
    return change.project().declaration(variable) instanceof VariableDeclarationFragment fragment
        && fragment.getParent() instanceof VariableDeclarationStatement
        && fragment.getInitializer() == null
        && change.project().uses(variable).stream().findFirst().filter(this::isInCode).isPresent();
  }

  private boolean isResult(IVariableBinding variable) {
    List<SimpleName> uses = change.project().uses(variable);
    if (isDeclaredInCode(variable)) {
      return !uses.stream().allMatch(this::isInCode);
    }
    return uses.stream().anyMatch(use -> isInCode(use) && Nodes.isAssigned(use));
  }

  private boolean isInCode(ASTNode node) {
    return code.stream().anyMatch(each -> Nodes.within(node, each));
  }

  private <T> Stream<T> inCode(Class<T> type) {
    return code.stream().flatMap(each -> Nodes.below(each, type).stream());
  }

  private String typed(IVariableBinding variable) {
    return names.type(variable.getType()) + " " + variable.getName();
  }

  private static String joined(Stream<String> parts, String open, String close) {
    return parts.collect(Collectors.joining(", ", open, close));
  }
}
