package winnow.recorder.junit;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;

/**
 * Stands in for a node of a hierarchical engine such as Jupiter. The engine reports it as skipped,
 * with the reason, and never prepares it: no instance is made, and no extension or set-up runs.
 */
final class SkippingNode implements InvocationHandler {
  private static final String NODE = "org.junit.platform.engine.support.hierarchical.Node";

  private final Object real;
  private final String reason;

  private SkippingNode(Object real, String reason) {
    this.real = real;
    this.reason = reason;
  }

  static Object inPlaceOf(Object real, String reason) throws ClassNotFoundException {
    Class<?> node = Class.forName(NODE, false, real.getClass().getClassLoader());
    return Proxy.newProxyInstance(
        node.getClassLoader(), new Class<?>[] {node}, new SkippingNode(real, reason));
  }

  @Override
  public Object invoke(Object proxy, Method method, Object[] arguments)
      throws ReflectiveOperationException {
    if ("shouldBeSkipped".equals(method.getName())) {
      return method.getReturnType().getMethod("skip", String.class).invoke(null, reason);
    }
    if ("prepare".equals(method.getName())) {
      return arguments[0];
    }
    // What is left either asks about the node, or tells it of something that did not concern it.
    return method.getReturnType() == void.class ? null : method.invoke(real, arguments);
  }
}
