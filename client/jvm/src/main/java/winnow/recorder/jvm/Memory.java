package winnow.recorder.jvm;

import java.lang.instrument.Instrumentation;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** Reads any field without running code, initialising a class or opening a module to the tests. */
public final class Memory {
  private final Object unsafe;
  private final Method instanceOffset;
  private final Method staticOffset;
  private final Method shouldBeInitialised;
  private final MethodHandle getReference;
  private final MethodHandle getByte;
  private final MethodHandle getInt;

  public Memory(Platform platform, Instrumentation instrumentation)
      throws ReflectiveOperationException {
    unsafe = platform.unsafe(instrumentation);
    Class<?> type = unsafe.getClass();
    instanceOffset = type.getMethod("objectFieldOffset", Field.class);
    staticOffset = type.getMethod("staticFieldOffset", Field.class);
    shouldBeInitialised = type.getMethod("shouldBeInitialized", Class.class);
    getByte = getter("getByte", byte.class);
    getInt = getter("getInt", int.class);
    getReference = referenceGetter();
  }

  /** A static field's offset is into its declaring Class object. */
  public long offset(Field field) throws ReflectiveOperationException {
    Method method = Modifier.isStatic(field.getModifiers()) ? staticOffset : instanceOffset;
    return (Long) method.invoke(unsafe, field);
  }

  public boolean isInitialised(Class<?> type) throws ReflectiveOperationException {
    return !(Boolean) shouldBeInitialised.invoke(unsafe, type);
  }

  public Object reference(Object base, long offset) {
    try {
      return (Object) getReference.invokeExact(base, offset);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  /** The bits of a primitive field of {@code size} bytes; 0 only if all are. */
  public long bits(Object base, long offset, int size) {
    try {
      long bits = 0;
      for (int i = 0; i < size && size < 4; i++) {
        bits = bits << 8 | (byte) getByte.invokeExact(base, offset + i) & 0xFF;
      }
      for (int i = 0; i < size && size >= 4; i += 4) {
        bits = bits << 32 | (int) getInt.invokeExact(base, offset + i) & 0xFFFFFFFFL;
      }
      return bits;
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  /** The value of an object's reference field, or null if it has none of that name. */
  public Object field(Object owner, String name) throws ReflectiveOperationException {
    for (Class<?> type = owner.getClass(); type != null; type = type.getSuperclass()) {
      try {
        for (Field field : type.getDeclaredFields()) {
          if (field.getName().equals(name)
              && !field.getType().isPrimitive()
              && !Modifier.isStatic(field.getModifiers())) {
            return reference(owner, offset(field));
          }
        }
      } catch (NoClassDefFoundError optionalLibrary) {
        MethodHandle getter = Members.getter(trustedLookup(), type, name);
        if (getter != null) {
          return get(getter, owner);
        }
      }
    }
    return null;
  }

  private MethodHandles.Lookup trustedLookup() throws ReflectiveOperationException {
    Class<?> type = MethodHandles.Lookup.class;
    return (MethodHandles.Lookup) reference(type, offset(type.getDeclaredField("IMPL_LOOKUP")));
  }

  private static Object get(MethodHandle getter, Object owner) {
    try {
      return getter.invoke(owner);
    } catch (Throwable e) {
      throw unchecked(e);
    }
  }

  private MethodHandle referenceGetter() throws ReflectiveOperationException {
    try {
      return getter("getReference", Object.class);
    } catch (NoSuchMethodException beforeJava12) {
      return getter("getObject", Object.class);
    }
  }

  private MethodHandle getter(String name, Class<?> result) throws ReflectiveOperationException {
    MethodType type = MethodType.methodType(result, Object.class, long.class);
    return MethodHandles.lookup().findVirtual(unsafe.getClass(), name, type).bindTo(unsafe);
  }

  private static RuntimeException unchecked(Throwable e) {
    if (e instanceof Error) {
      throw (Error) e;
    }
    return new IllegalStateException(e);
  }
}
