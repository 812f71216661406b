package winnow.recorder.testng;

import java.lang.reflect.Method;
import winnow.recorder.execution.Calls;

/** Reads TestNG's descriptions of methods and classes. */
final class Methods {
  private Methods() {}

  static Class<?> typeOf(Object testClass) throws ReflectiveOperationException {
    return (Class<?>) Calls.get(testClass, "getRealClass");
  }

  /** As {@code shop.CartTest#total}, after the class that runs it and may inherit it. */
  static String nameOf(Object method) throws ReflectiveOperationException {
    Class<?> type = typeOf(Calls.get(method, "getTestClass"));
    return type.getName() + "#" + Calls.get(method, "getMethodName");
  }

  static Method reflected(Object method) throws ReflectiveOperationException {
    return (Method) Calls.get(Calls.get(method, "getConstructorOrMethod"), "getMethod");
  }
}
