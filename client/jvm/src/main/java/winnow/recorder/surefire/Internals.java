package winnow.recorder.surefire;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.TreeMap;

/** Reaches Surefire's objects by name, since its types move and change between versions. */
final class Internals {
  private Internals() {}

  /** The values of all instance fields, by their names. */
  static Map<String, Object> fields(Object owner) throws IllegalAccessException {
    Map<String, Object> values = new TreeMap<>();
    for (Class<?> type = owner.getClass(); type != Object.class; type = type.getSuperclass()) {
      for (Field field : type.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers()) && !field.isSynthetic()) {
          field.setAccessible(true);
          String name = field.getName();
          values.put(values.containsKey(name) ? field.toString() : name, field.get(owner));
        }
      }
    }
    return values;
  }

  /** Follows a path of fields, such as {@code pluginPlatform.jdk}. */
  static Object field(Object owner, String path) throws ReflectiveOperationException {
    Object value = owner;
    for (String name : path.split("\\.")) {
      Map<String, Object> values = fields(value);
      if (!values.containsKey(name)) {
        throw new NoSuchFieldException(path);
      }
      value = values.get(name);
    }
    return value;
  }

  static Method method(Object target, String name, int parameters) throws NoSuchMethodException {
    for (Method method : target.getClass().getMethods()) {
      if (method.getName().equals(name) && method.getParameterCount() == parameters) {
        return method;
      }
    }
    throw new NoSuchMethodException(name);
  }

  static Object call(Object target, String name, Object... arguments)
      throws ReflectiveOperationException {
    return method(target, name, arguments.length).invoke(target, arguments);
  }
}
