package winnow.recorder.execution;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import winnow.recorder.hook.Hooks;

/**
 * Calls a framework's public API by name. The recorder is on the boot class path and cannot link
 * against the framework, which in return may be of any version and in any loader.
 */
public final class Calls {
  private static final Map<Class<?>, Map<String, Method>> METHODS = new ConcurrentHashMap<>();

  private Calls() {}

  /** Calls a method without parameters. An Optional result is unwrapped, to null if empty. */
  public static Object get(Object target, String name) throws ReflectiveOperationException {
    Object result = method(target, name, 0).invoke(target);
    return result instanceof Optional ? ((Optional<?>) result).orElse(null) : result;
  }

  /** The same for a method that returns an array or a collection. */
  public static Collection<?> all(Object target, String name) throws ReflectiveOperationException {
    Object result = get(target, name);
    return result instanceof Object[] ? Arrays.asList((Object[]) result) : (Collection<?>) result;
  }

  /** Calls a method that may run the project's code, and lets hooks hear what it does. */
  public static Object observed(Object target, String name, Object... arguments)
      throws ReflectiveOperationException {
    return Hooks.invokeHeard(method(target, name, arguments.length), target, arguments);
  }

  /** The class or interface of that name if {@code type} is it or lies below it, and else null. */
  public static Class<?> supertype(Class<?> type, String name) {
    if (type == null || type.getName().equals(name)) {
      return type;
    }
    Class<?> found = supertype(type.getSuperclass(), name);
    for (Class<?> implemented : type.getInterfaces()) {
      found = found == null ? supertype(implemented, name) : found;
    }
    return found;
  }

  public static boolean isInstance(Object object, String className) {
    return object != null && supertype(object.getClass(), className) != null;
  }

  private static Method method(Object target, String name, int parameters)
      throws NoSuchMethodException {
    METHODS.putIfAbsent(target.getClass(), new ConcurrentHashMap<>());
    Map<String, Method> methods = METHODS.get(target.getClass());
    if (!methods.containsKey(name)) {
      Method method = findPublic(target.getClass(), name, parameters);
      if (method == null) {
        throw new NoSuchMethodException(target.getClass().getName() + "." + name);
      }
      methods.put(name, method);
    }
    return methods.get(name);
  }

  /** Prefers the highest declaration, since an engine's own packages may not be exported. */
  private static Method findPublic(Class<?> type, String name, int parameters) {
    Class<?> parent = type.getSuperclass();
    Method found = parent == null ? null : findPublic(parent, name, parameters);
    for (Class<?> implemented : type.getInterfaces()) {
      found = found == null ? findPublic(implemented, name, parameters) : found;
    }
    if (found != null || !Modifier.isPublic(type.getModifiers())) {
      return found;
    }
    for (Method method : type.getMethods()) {
      if (method.getName().equals(name) && method.getParameterCount() == parameters) {
        return method;
      }
    }
    return null;
  }
}
