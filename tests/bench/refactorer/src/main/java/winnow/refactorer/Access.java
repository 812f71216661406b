package winnow.refactorer;

import java.util.HashSet;
import java.util.Set;
import org.eclipse.jdt.core.dom.ASTNode;
import org.eclipse.jdt.core.dom.BodyDeclaration;
import org.eclipse.jdt.core.dom.ClassInstanceCreation;
import org.eclipse.jdt.core.dom.IBinding;
import org.eclipse.jdt.core.dom.IMethodBinding;
import org.eclipse.jdt.core.dom.Modifier;
import org.eclipse.jdt.core.dom.SimpleName;
import org.eclipse.jdt.core.dom.SuperConstructorInvocation;
import org.eclipse.jdt.core.dom.VariableDeclarationFragment;

/** Widens the access of classes and members that moved code needs, as an IDE does. */
final class Access {
  /** From the narrowest to the widest. */
  enum Level {
    PRIVATE("private "),
    PACKAGE(""),
    PROTECTED("protected "),
    PUBLIC("public ");

    private final String keyword;

    Level(String keyword) {
      this.keyword = keyword;
    }

    static Level of(int modifiers) {
      if (Modifier.isPublic(modifiers)) {
        return PUBLIC;
      }
      return Modifier.isProtected(modifiers)
          ? PROTECTED
          : Modifier.isPrivate(modifiers) ? PRIVATE : PACKAGE;
    }

    /** What code at one place needs of a member of a class that it does not extend. */
    static Level between(ASTNode user, ASTNode owner) {
      Source from = Source.of(user);
      Source to = Source.of(owner);
      return from == to ? PRIVATE : from.packageName().equals(to.packageName()) ? PACKAGE : PUBLIC;
    }
  }

  private final Change change;
  private final Set<BodyDeclaration> widened = new HashSet<>();

  Access(Change change) {
    this.change = change;
  }

  /** The class, field, method or constructor that a node names or calls, or null. */
  static IBinding needed(ASTNode node) {
    IMethodBinding constructor = null;
    if (node instanceof ClassInstanceCreation creation) {
      constructor = creation.resolveConstructorBinding();
    } else if (node instanceof SuperConstructorInvocation call) {
      constructor = call.resolveConstructorBinding();
    } else if (node instanceof SimpleName name && !Nodes.isLocal(name.resolveBinding())) {
      return Project.meaning(name);
    }
    return constructor == null ? null : constructor.getMethodDeclaration();
  }

  static void set(Patch patch, BodyDeclaration declaration, Level level) {
    if (Level.of(declaration.getModifiers()).compareTo(level) >= 0) {
      return;
    }
    for (Object each : declaration.modifiers()) {
      if (each instanceof Modifier modifier && (modifier.isPrivate() || modifier.isProtected())) {
        patch.replace(modifier.getStartPosition(), Nodes.end(modifier) + 1, level.keyword);
        return;
      }
    }
    patch.insert(afterAnnotations(declaration), level.keyword);
  }

  /** Lets code at a place use a class or member. */
  void open(IBinding binding, ASTNode place) {
    ASTNode declaration = change.project().declaration(binding);
    if (declaration == null) {
      return;
    }
    boolean inherited =
        Modifier.isProtected(binding.getModifiers()) && Names.inherits(place, Names.owner(binding));
    if (!inherited) {
      widen(binding, Level.between(place, declaration));
    }
  }

  /** A method takes its overriders along. */
  void widen(IBinding binding, Level level) {
    for (IBinding each : change.project().family(binding)) {
      ASTNode node = change.project().declaration(each);
      ASTNode declaration = node instanceof VariableDeclarationFragment ? node.getParent() : node;
      if (declaration instanceof BodyDeclaration member
          && Level.of(each.getModifiers()).compareTo(level) < 0
          && widened.add(member)) {
        set(change.at(member), member, level);
      }
    }
  }

  private static int afterAnnotations(BodyDeclaration declaration) {
    ASTNode last = declaration.getJavadoc();
    for (Object each : declaration.modifiers()) {
      if (each instanceof Modifier modifier) {
        return modifier.getStartPosition();
      }
      last = (ASTNode) each;
    }
    int offset = last == null ? declaration.getStartPosition() : Nodes.end(last);
    while (Character.isWhitespace(Source.of(declaration).text().charAt(offset))) {
      offset++;
    }
    return offset;
  }
}
