package winnow.recorder.junit;

import java.lang.annotation.Annotation;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import winnow.recorder.execution.Calls;

/** Reads and makes JUnit 4's descriptions, whose names have the form {@code test(shop.Class)}. */
final class Descriptions {
  private static final String IGNORE = "org.junit.Ignore";

  private Descriptions() {}

  static String name(Object description) throws ReflectiveOperationException {
    return (String) Calls.get(description, "getDisplayName");
  }

  static List<?> children(Object description) throws ReflectiveOperationException {
    return (List<?>) Calls.get(description, "getChildren");
  }

  /** Null unless the name is a test's. */
  static String testPart(String name) {
    int bracket = name.lastIndexOf('(');
    return bracket > 0 && name.endsWith(")") ? name.substring(0, bracket) : null;
  }

  static String classPart(String name) {
    String test = testPart(name);
    return test == null ? name : name.substring(test.length() + 1, name.length() - 1);
  }

  static boolean isIgnored(Object description) throws ReflectiveOperationException {
    for (Object annotation : Calls.all(description, "getAnnotations")) {
      if (((Annotation) annotation).annotationType().getName().equals(IGNORE)) {
        return true;
      }
    }
    return false;
  }

  /** An equal description with {@code @Ignore(reason)}, where reporters look; or else itself. */
  static Object withReason(Object description, String reason) throws ReflectiveOperationException {
    Class<?> type = Calls.supertype(description.getClass(), "org.junit.runner.Description");
    Class<?> ignore = Class.forName(IGNORE, false, type.getClassLoader());
    List<Object> annotations = new ArrayList<>(Calls.all(description, "getAnnotations"));
    annotations.add(
        Proxy.newProxyInstance(
            type.getClassLoader(), new Class<?>[] {ignore}, new Ignore(ignore, reason)));
    Object copy =
        type.getMethod("createSuiteDescription", String.class, Annotation[].class)
            .invoke(null, name(description), annotations.toArray(new Annotation[0]));
    return copy.equals(description) ? copy : description;
  }

  private static final class Ignore implements InvocationHandler {
    private final Class<?> type;
    private final String reason;

    Ignore(Class<?> type, String reason) {
      this.type = type;
      this.reason = reason;
    }

    @Override
    public Object invoke(Object proxy, Method method, Object[] arguments) {
      switch (method.getName()) {
        case "annotationType":
          return type;
        case "equals":
          return proxy == arguments[0];
        case "hashCode":
          return reason.hashCode();
        default:
          return reason;
      }
    }
  }
}
