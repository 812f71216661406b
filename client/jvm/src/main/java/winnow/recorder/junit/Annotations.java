package winnow.recorder.junit;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import winnow.recorder.execution.Outcome;
import winnow.recorder.execution.TestNode;

/** What JUnit's annotations say of a test, also as meta-annotations and on supertypes. */
final class Annotations {
  private static final List<String> ORDERING =
      Arrays.asList(
          "org.junit.jupiter.api.TestMethodOrder",
          "org.junit.jupiter.api.TestClassOrder",
          "org.junit.FixMethodOrder",
          "org.junit.runner.OrderWith");

  private static final List<String> DISABLING =
      Arrays.asList("org.junit.jupiter.api.Disabled", "org.junit.Ignore");

  private Annotations() {}

  static boolean ordersItsTests(Class<?> type) {
    return has(type, ORDERING, new HashSet<>());
  }

  /** The outcome of a test or container that JUnit itself skipped. */
  static Outcome whySkipped(TestNode node) {
    Class<?> type = node.nearestType();
    String method = node.method == null ? null : node.method.methodName();
    return type != null && disables(type, method) ? Outcome.DISABLED : Outcome.LEFT_OUT;
  }

  /** Whether the class, or else every method of that name in it, is disabled outright. */
  private static boolean disables(Class<?> type, String methodName) {
    boolean any = false;
    for (Class<?> level = type;
        methodName != null && level != null;
        level = level.getSuperclass()) {
      for (Method method : level.getDeclaredMethods()) {
        if (method.getName().equals(methodName)) {
          if (!hasDirectly(method, DISABLING)) {
            return false;
          }
          any = true;
        }
      }
    }
    return methodName == null ? hasDirectly(type, DISABLING) : any;
  }

  private static boolean hasDirectly(AnnotatedElement element, List<String> names) {
    for (Annotation annotation : element.getDeclaredAnnotations()) {
      if (names.contains(annotation.annotationType().getName())) {
        return true;
      }
    }
    return false;
  }

  private static boolean has(Class<?> type, List<String> names, Set<Class<?>> seen) {
    if (type == null || type.getClassLoader() == null || !seen.add(type)) {
      return false;
    }
    boolean found = hasDirectly(type, names) || has(type.getSuperclass(), names, seen);
    for (Annotation annotation : type.getDeclaredAnnotations()) {
      found |= has(annotation.annotationType(), names, seen);
    }
    for (Class<?> implemented : type.getInterfaces()) {
      found |= has(implemented, names, seen);
    }
    return found;
  }
}
