package winnow.refactorer;

import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.eclipse.jdt.core.dom.ASTNode;
import org.eclipse.jdt.core.dom.IBinding;
import org.eclipse.jdt.core.dom.IMethodBinding;
import org.eclipse.jdt.core.dom.ITypeBinding;
import org.eclipse.jdt.core.dom.IVariableBinding;
import org.eclipse.jdt.core.dom.Modifier;
import org.eclipse.jdt.core.dom.SimpleName;

/** Spells types, and code from elsewhere, for one place; it adds imports and widens access. */
record Names(Change change, ASTNode place) {
  /** The class that declares a member, or null for anything else. */
  static ITypeBinding owner(IBinding binding) {
    if (binding instanceof IMethodBinding method) {
      return method.getDeclaringClass();
    }
    if (binding instanceof ITypeBinding type) {
      return type.isMember() ? type.getDeclaringClass() : null;
    }
    return binding instanceof IVariableBinding variable ? variable.getDeclaringClass() : null;
  }

  /** Whether a class around a place is this one or extends it. */
  static boolean inherits(ASTNode place, ITypeBinding owner) {
    return owner != null
        && Nodes.classesAround(place).stream()
            .anyMatch(each -> each.getErasure().isSubTypeCompatible(owner.getErasure()));
  }

  /** The type, or the nearest supertype that a declaration can have. */
  String type(ITypeBinding type) {
    if (type == null) {
      throw new Unwritable("a type is unknown");
    } else if (type.isArray()) {
      return type(type.getElementType()) + "[]".repeat(type.getDimensions());
    } else if (type.isCapture() || type.isWildcardType()) {
      ITypeBinding wildcard = type.isCapture() ? type.getWildcard() : type;
      return type(
          wildcard != null && wildcard.getBound() != null && wildcard.isUpperbound()
              ? wildcard.getBound()
              : type.getErasure());
    } else if (type.isAnonymous()) {
      return type(type.getInterfaces().length > 0 ? type.getInterfaces()[0] : type.getSuperclass());
    } else if (type.isIntersectionType()) {
      return type(type.getTypeBounds()[0]);
    } else if (type.isPrimitive() || type.isTypeVariable()) {
      return type.getName();
    }
    ITypeBinding[] arguments =
        type.isGenericType() ? type.getTypeParameters() : type.getTypeArguments();
    String list = Arrays.stream(arguments).map(this::argument).collect(Collectors.joining(", "));
    return className(type) + (list.isEmpty() ? "" : "<" + list + ">");
  }

  String className(ITypeBinding type) {
    ITypeBinding declared = type.getTypeDeclaration();
    change.access().open(declared, place);
    if (declared.isMember() && !inherits(place, declared.getDeclaringClass())) {
      return className(declared.getDeclaringClass()) + "." + declared.getName();
    }
    if (declared.isTopLevel()
        && !List.of("java.lang", Source.of(place).packageName())
            .contains(declared.getPackage().getName())) {
      change.addImport(place, declared.getQualifiedName());
    }
    return declared.getName();
  }

  /** Edits after which the types and static members in some code mean the same at this place. */
  Patch adopt(ASTNode code) {
    Patch patch = new Patch(Source.of(code));
    for (ASTNode node : Nodes.below(code, ASTNode.class)) {
      IBinding binding = Access.needed(node);
      ASTNode declaration = change.project().declaration(binding);
      if (binding == null || declaration != null && Nodes.within(declaration, code)) {
        continue;
      }
      change.access().open(binding, place);
      if (node instanceof SimpleName name && Nodes.isBare(name)) {
        qualify(name, binding, patch);
      }
    }
    return patch;
  }

  private void qualify(SimpleName name, IBinding binding, Patch patch) {
    if (binding instanceof ITypeBinding type) {
      if (!type.isTypeVariable() && !className(type).equals(name.getIdentifier())) {
        patch.replace(name, className(type));
      }
    } else if (Modifier.isStatic(binding.getModifiers()) && !inherits(place, owner(binding))) {
      patch.replace(name, className(owner(binding)) + "." + name);
    }
  }

  private String argument(ITypeBinding type) {
    ITypeBinding wildcard = type.isCapture() ? type.getWildcard() : type;
    if (wildcard == null || !wildcard.isWildcardType()) {
      return type(type);
    }
    ITypeBinding bound = wildcard.getBound();
    return bound == null || bound.isCapture()
        ? "?"
        : (wildcard.isUpperbound() ? "? extends " : "? super ") + type(bound);
  }
}
