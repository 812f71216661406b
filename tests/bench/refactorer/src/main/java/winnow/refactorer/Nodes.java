package winnow.refactorer;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.eclipse.jdt.core.dom.ASTNode;
import org.eclipse.jdt.core.dom.ASTVisitor;
import org.eclipse.jdt.core.dom.AbstractTypeDeclaration;
import org.eclipse.jdt.core.dom.Annotation;
import org.eclipse.jdt.core.dom.AnonymousClassDeclaration;
import org.eclipse.jdt.core.dom.ArrayCreation;
import org.eclipse.jdt.core.dom.ArrayInitializer;
import org.eclipse.jdt.core.dom.Assignment;
import org.eclipse.jdt.core.dom.BodyDeclaration;
import org.eclipse.jdt.core.dom.CastExpression;
import org.eclipse.jdt.core.dom.ConditionalExpression;
import org.eclipse.jdt.core.dom.Expression;
import org.eclipse.jdt.core.dom.ExpressionMethodReference;
import org.eclipse.jdt.core.dom.ExpressionStatement;
import org.eclipse.jdt.core.dom.FieldAccess;
import org.eclipse.jdt.core.dom.ForStatement;
import org.eclipse.jdt.core.dom.IBinding;
import org.eclipse.jdt.core.dom.ITypeBinding;
import org.eclipse.jdt.core.dom.IVariableBinding;
import org.eclipse.jdt.core.dom.InfixExpression;
import org.eclipse.jdt.core.dom.InstanceofExpression;
import org.eclipse.jdt.core.dom.LambdaExpression;
import org.eclipse.jdt.core.dom.MemberValuePair;
import org.eclipse.jdt.core.dom.MethodDeclaration;
import org.eclipse.jdt.core.dom.MethodInvocation;
import org.eclipse.jdt.core.dom.Name;
import org.eclipse.jdt.core.dom.NameQualifiedType;
import org.eclipse.jdt.core.dom.ParenthesizedExpression;
import org.eclipse.jdt.core.dom.Pattern;
import org.eclipse.jdt.core.dom.PatternInstanceofExpression;
import org.eclipse.jdt.core.dom.PostfixExpression;
import org.eclipse.jdt.core.dom.PrefixExpression;
import org.eclipse.jdt.core.dom.QualifiedName;
import org.eclipse.jdt.core.dom.QualifiedType;
import org.eclipse.jdt.core.dom.SimpleName;
import org.eclipse.jdt.core.dom.Statement;
import org.eclipse.jdt.core.dom.StructuralPropertyDescriptor;
import org.eclipse.jdt.core.dom.SuperFieldAccess;
import org.eclipse.jdt.core.dom.SuperMethodInvocation;
import org.eclipse.jdt.core.dom.SuperMethodReference;
import org.eclipse.jdt.core.dom.SwitchCase;
import org.eclipse.jdt.core.dom.SwitchExpression;
import org.eclipse.jdt.core.dom.ThisExpression;
import org.eclipse.jdt.core.dom.TypeMethodReference;
import org.eclipse.jdt.core.dom.VariableDeclarationExpression;

/** Questions about syntax trees. */
final class Nodes {
  private Nodes() {}

  static int end(ASTNode node) {
    return node.getStartPosition() + node.getLength();
  }

  /** The nodes of a type in a tree, its root included and its doc comments left out. */
  static <T> List<T> below(ASTNode root, Class<T> type) {
    List<T> found = new ArrayList<>();
    root.accept(
        new ASTVisitor() {
          @Override
          public void preVisit(ASTNode node) {
            if (type.isInstance(node)) {
              found.add(type.cast(node));
            }
          }
        });
    return found;
  }

  /** The nearest ancestor of a type, or null. */
  static <T> T above(ASTNode node, Class<T> type) {
    ASTNode parent = node.getParent();
    while (parent != null && !type.isInstance(parent)) {
      parent = parent.getParent();
    }
    return type.cast(parent);
  }

  /** Gives one of the library's raw lists its type. */
  static <T> List<T> list(List<?> nodes, Class<T> type) {
    return nodes.stream().map(type::cast).toList();
  }

  static boolean within(ASTNode node, ASTNode outer) {
    return node.getRoot() == outer.getRoot()
        && node.getStartPosition() >= outer.getStartPosition()
        && end(node) <= end(outer);
  }

  /** The lambda or member whose code a node is. */
  static ASTNode routine(ASTNode node) {
    ASTNode parent = node.getParent();
    while (parent != null
        && !(parent instanceof LambdaExpression || parent instanceof BodyDeclaration)) {
      parent = parent.getParent();
    }
    return parent;
  }

  /** The statement before which code for an expression can go, or null if there is none. */
  static Statement statement(Expression expression) {
    Statement statement = above(expression, Statement.class);
    return statement != null && routine(statement) == routine(expression) ? statement : null;
  }

  /** The classes that a node is or lies in, from the inside out. */
  static List<ITypeBinding> classesAround(ASTNode node) {
    List<ITypeBinding> classes = new ArrayList<>();
    for (ASTNode outer = node; outer != null; outer = outer.getParent()) {
      if (outer instanceof AbstractTypeDeclaration type) {
        classes.add(type.resolveBinding());
      } else if (outer instanceof AnonymousClassDeclaration type) {
        classes.add(type.resolveBinding());
      }
    }
    classes.removeIf(Objects::isNull);
    return classes;
  }

  /** What stands before the dot or the two colons in front of a name, or null. */
  static ASTNode qualifier(SimpleName name) {
    ASTNode parent = name.getParent();
    if (parent instanceof QualifiedName qualified && qualified.getName() == name) {
      return qualified.getQualifier();
    } else if (parent instanceof MethodInvocation call && call.getName() == name) {
      return call.getExpression();
    } else if (parent instanceof FieldAccess access && access.getName() == name) {
      return access.getExpression();
    } else if (parent instanceof ExpressionMethodReference reference
        && reference.getName() == name) {
      return reference.getExpression();
    } else if (parent instanceof TypeMethodReference reference && reference.getName() == name) {
      return reference.getType();
    } else if (parent instanceof NameQualifiedType type && type.getName() == name) {
      return type.getQualifier();
    } else if (parent instanceof QualifiedType type && type.getName() == name) {
      return type.getQualifier();
    }
    return null;
  }

  /** Whether a name is looked up in the scopes around it. */
  static boolean isBare(SimpleName name) {
    StructuralPropertyDescriptor role = name.getLocationInParent();
    boolean enumLabel =
        name.getParent() instanceof SwitchCase
            && name.resolveBinding() instanceof IVariableBinding variable
            && variable.isEnumConstant();
    return qualifier(name) == null
        && !name.isDeclaration()
        && !enumLabel
        && !name.isVar()
        && role != MethodDeclaration.NAME_PROPERTY
        && role != MemberValuePair.NAME_PROPERTY
        && role != SuperMethodInvocation.NAME_PROPERTY
        && role != SuperMethodReference.NAME_PROPERTY
        && role != SuperFieldAccess.NAME_PROPERTY;
  }

  static boolean isLocal(IBinding binding) {
    return binding instanceof IVariableBinding variable && !variable.isField();
  }

  static boolean isAssigned(Expression expression) {
    return expression.getLocationInParent() == Assignment.LEFT_HAND_SIDE_PROPERTY
        || expression.getParent() instanceof PostfixExpression
        || expression.getParent() instanceof PrefixExpression prefix
            && (prefix.getOperator() == PrefixExpression.Operator.INCREMENT
                || prefix.getOperator() == PrefixExpression.Operator.DECREMENT);
  }

  /** Whether an expression is a value that could be given a name, and has none yet. */
  static boolean isNameless(Expression expression) {
    ITypeBinding type = expression.resolveTypeBinding();
    return type != null
        && !type.isNullType()
        && !type.getName().equals("void")
        && !(expression instanceof Name
            || expression instanceof ThisExpression
            || expression instanceof Annotation
            || expression instanceof ParenthesizedExpression
            || expression instanceof VariableDeclarationExpression
            || expression instanceof ArrayInitializer
            || expression instanceof Pattern)
        && !(expression.getParent() instanceof ExpressionStatement
            || expression.getParent() instanceof SwitchCase)
        && expression.getLocationInParent() != ForStatement.UPDATERS_PROPERTY
        && above(expression, Annotation.class) == null
        && !isAssigned(expression);
  }

  /** Puts parentheses around the text of an expression, if it may need them in place of another. */
  static String fit(String text, Expression expression, ASTNode place) {
    StructuralPropertyDescriptor role = place.getLocationInParent();
    boolean whole =
        !(place.getParent() instanceof Expression)
            || role.getId().equals("arguments")
            || role == Assignment.RIGHT_HAND_SIDE_PROPERTY
            || place.getParent() instanceof ParenthesizedExpression;
    return whole ? text : operand(text, expression);
  }

  /** The same, for any operator. */
  static String operand(String text, Expression expression) {
    boolean loose =
        expression instanceof InfixExpression
            || expression instanceof ConditionalExpression
            || expression instanceof Assignment
            || expression instanceof CastExpression
            || expression instanceof InstanceofExpression
            || expression instanceof PatternInstanceofExpression
            || expression instanceof PrefixExpression
            || expression instanceof LambdaExpression
            || expression instanceof SwitchExpression
            || expression instanceof ArrayCreation;
    return loose ? "(" + text + ")" : text;
  }
}
