package winnow.recorder.execution;

import java.lang.invoke.MethodHandle;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import winnow.recorder.hook.Hooks;
import winnow.recorder.jvm.Members;

/**
 * Calls a framework's public API by name. The recorder is on the boot class path and cannot link
 * against the framework, which in return may be of any version and in any loader.
 */
public final class Calls {
  private static final Map<Class<?>, Map<String, Hooks.Callee>> METHODS = new ConcurrentHashMap<>();

  private Calls() {}

  /** Calls a method without parameters. An Optional result is unwrapped, to null if empty. */
  public static Object get(Object target, String name) throws ReflectiveOperationException {
    Object result = method(target, name, 0).call(target);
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

  private static Hooks.Callee method(Object target, String name, int parameters)
      throws ReflectiveOperationException {
    METHODS.putIfAbsent(target.getClass(), new ConcurrentHashMap<>());
    Map<String, Hooks.Callee> methods = METHODS.get(target.getClass());
    if (!methods.containsKey(name)) {
      Hooks.Callee method = findPublic(target.getClass(), name, parameters);
      if (method == null) {
        throw new NoSuchMethodException(target.getClass().getName() + "." + name);
      }
      methods.put(name, method);
    }
    return methods.get(name);
  }

  /** Prefers the highest declaration, since an engine's own packages may not be exported. */
  private static Hooks.Callee findPublic(Class<?> type, String name, int parameters)
      throws ReflectiveOperationException {
    Class<?> parent = type.getSuperclass();
    Hooks.Callee found = parent == null ? null : findPublic(parent, name, parameters);
    for (Class<?> implemented : type.getInterfaces()) {
      found = found == null ? findPublic(implemented, name, parameters) : found;
    }
    if (found != null || !Modifier.isPublic(type.getModifiers())) {
      return found;
    }
    try {
      for (Method method : type.getMethods()) {
        if (method.getName().equals(name) && method.getParameterCount() == parameters) {
          return new Reflected(method);
        }
      }
      return null;
    } catch (NoClassDefFoundError optionalLibrary) {
      MethodHandle handle = Members.method(type, name, parameters);
      return handle == null ? null : new Handled(handle);
    }
  }

  private static final class Reflected implements Hooks.Callee {
    private final Method method;

    Reflected(Method method) {
      this.method = method;
    }

    @Override
    public Object call(Object target, Object... arguments) throws ReflectiveOperationException {
      return method.invoke(target, arguments);
    }
  }

  private static final class Handled implements Hooks.Callee {
    private final MethodHandle handle;

    Handled(MethodHandle handle) {
      this.handle = handle;
    }

    @Override
    public Object call(Object target, Object... arguments) throws InvocationTargetException {
      try {
        return handle.bindTo(target).invokeWithArguments(arguments);
      } catch (Throwable e) {
        throw new InvocationTargetException(e);
      }
    }
  }
}
