package winnow.recorder.gradle;

import java.lang.instrument.Instrumentation;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Optional;
import winnow.recorder.jvm.Guard;

/**
 * To JUnit, a parameterised test or a test factory is a container. Gradle neither reports nor
 * counts one that is skipped, and fails a task in which it counted no test. So it is shown a test
 * instead.
 */
public final class SkippedMethods implements InvocationHandler {
  private static final String ENGINE = "org.junit.platform.engine.";

  private final Object identifier;
  private final Object uniqueId;

  private SkippedMethods(Object identifier, Object uniqueId) {
    this.identifier = identifier;
    this.uniqueId = uniqueId;
  }

  static void install(Instrumentation instrumentation) {
    instrumentation.addTransformer(
        new ArgumentWeaver(
            instrumentation,
            "org/gradle/api/internal/tasks/testing/junitplatform/"
                + "JUnitPlatformTestExecutionListener",
            "executionSkipped(Lorg/junit/platform/launcher/TestIdentifier;Ljava/lang/String;)V",
            SkippedMethods.class));
  }

  /** Takes and returns a TestIdentifier. */
  public static Object replace(Object identifier, Object reason) {
    if (reason == null || !reason.toString().startsWith("winnow")) {
      return identifier;
    }
    Guard guard = Guard.enter();
    try {
      return isContainerMethod(identifier) ? asTest(identifier) : identifier;
    } catch (ReflectiveOperationException | RuntimeException anotherVersionOfJunit) {
      return identifier;
    } finally {
      Guard.leave(guard);
    }
  }

  private static boolean isContainerMethod(Object identifier) throws ReflectiveOperationException {
    Object source = ((Optional<?>) get(identifier, "getSource")).orElse(null);
    return !(Boolean) get(identifier, "isTest")
        && source != null
        && source.getClass().getName().endsWith(".MethodSource");
  }

  /** An identifier can be made only from a descriptor. */
  private static Object asTest(Object identifier) throws ReflectiveOperationException {
    Object descriptor = descriptor(identifier, get(identifier, "getUniqueId"));
    Class<?> type = descriptor.getClass().getInterfaces()[0];
    return identifier.getClass().getMethod("from", type).invoke(null, descriptor);
  }

  private static Object descriptor(Object identifier, Object id) throws ClassNotFoundException {
    Class<?> type =
        Class.forName(ENGINE + "TestDescriptor", false, identifier.getClass().getClassLoader());
    return Proxy.newProxyInstance(
        type.getClassLoader(), new Class<?>[] {type}, new SkippedMethods(identifier, id));
  }

  private static Object get(Object owner, String getter) throws ReflectiveOperationException {
    return owner.getClass().getMethod(getter).invoke(owner);
  }

  @Override
  public Object invoke(Object proxy, Method method, Object[] arguments)
      throws ReflectiveOperationException {
    switch (method.getName()) {
      case "getType":
        return method.getReturnType().getField("TEST").get(null);
      case "getUniqueId":
        return method.getReturnType().getMethod("parse", String.class).invoke(null, uniqueId);
      case "getParent":
        // Of the parent, only the id is asked for.
        Optional<?> parentId = (Optional<?>) get(identifier, "getParentId");
        return Optional.of(descriptor(identifier, parentId.get()));
      default:
        return get(identifier, method.getName());
    }
  }
}
