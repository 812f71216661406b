package winnow.recorder.junit;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Calls JUnit's public API by name. The recorder is on the boot class path and cannot link against
 * JUnit, which in return may be of any version and in any loader.
 */
final class Calls {
  private static final Map<Class<?>, Map<String, Method>> METHODS = new ConcurrentHashMap<>();

  private Calls() {}

  /** Calls a method without parameters. An Optional result is unwrapped, to null if empty. */
  static Object get(Object target, String name) throws ReflectiveOperationException {
    METHODS.putIfAbsent(target.getClass(), new ConcurrentHashMap<>());
    Map<String, Method> methods = METHODS.get(target.getClass());
    if (!methods.containsKey(name)) {
      Method method = findPublic(target.getClass(), name);
      if (method == null) {
        throw new NoSuchMethodException(target.getClass().getName() + "." + name);
      }
      methods.put(name, method);
    }
    Object result = methods.get(name).invoke(target);
    return result instanceof Optional ? ((Optional<?>) result).orElse(null) : result;
  }

  /** Prefers the highest declaration, since an engine's own packages may not be exported. */
  private static Method findPublic(Class<?> type, String name) {
    Method found = type.getSuperclass() == null ? null : findPublic(type.getSuperclass(), name);
    for (Class<?> implemented : type.getInterfaces()) {
      found = found == null ? findPublic(implemented, name) : found;
    }
    if (found != null || !Modifier.isPublic(type.getModifiers())) {
      return found;
    }
    try {
      return type.getMethod(name);
    } catch (NoSuchMethodException e) {
      return null;
    }
  }
}
