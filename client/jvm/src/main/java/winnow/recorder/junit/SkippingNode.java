package winnow.recorder.junit;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;

/**
 * Stands in for a node of a hierarchical engine such as Jupiter, so that no instance is made and no
 * extension or set-up runs. A test is reported as skipped. A container only passes on to its
 * children, since reporters leave out the tests that lie deep in a skipped one.
 */
final class SkippingNode implements InvocationHandler {
  private static final String NODE = "org.junit.platform.engine.support.hierarchical.Node";

  private final Object real;
  private final String reason;

  private SkippingNode(Object real, String reason) {
    this.real = real;
    this.reason = reason;
  }

  /** {@code reason} is null for a container. */
  static Object inPlaceOf(Object real, String reason) throws ClassNotFoundException {
    Class<?> node = Class.forName(NODE, false, real.getClass().getClassLoader());
    return Proxy.newProxyInstance(
        node.getClassLoader(), new Class<?>[] {node}, new SkippingNode(real, reason));
  }

  @Override
  public Object invoke(Object proxy, Method method, Object[] arguments)
      throws ReflectiveOperationException {
    Class<?> result = method.getReturnType();
    switch (method.getName()) {
      case "shouldBeSkipped":
        return reason == null
            ? result.getMethod("doNotSkip").invoke(null)
            : result.getMethod("skip", String.class).invoke(null, reason);
      case "prepare":
      case "before":
      case "execute":
        return arguments[0];
      case "around":
        return method.getParameterTypes()[1].getMethods()[0].invoke(arguments[1], arguments[0]);
      default:
        // What is left asks about the node, or tells it of something that did not concern it.
        return result == void.class ? null : method.invoke(real, arguments);
    }
  }
}
