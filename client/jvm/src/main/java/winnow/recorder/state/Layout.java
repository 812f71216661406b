package winnow.recorder.state;

import java.lang.ref.Reference;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Member;
import java.lang.reflect.Modifier;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import winnow.recorder.jvm.Habit;
import winnow.recorder.jvm.Jvm;
import winnow.recorder.jvm.Project;

/** How the instances of one class are walked. */
final class Layout {
  enum Shape {
    /** Immutable, and told apart by hashCode(). */
    VALUE,
    /** Holds nothing that a test could fill; told apart by identity. */
    SEALED_OFF,
    /** Keeps its state where no walk finds it. */
    HIDDEN,
    TEXT_BUFFER,
    REFERENCE,
    THREAD_LOCAL,
    ARRAY,
    FIELDS
  }

  private static final List<Class<?>> VALUES =
      Arrays.<Class<?>>asList(
          String.class,
          Boolean.class,
          Character.class,
          Byte.class,
          Short.class,
          Integer.class,
          Long.class,
          Float.class,
          Double.class,
          BigInteger.class,
          BigDecimal.class);

  private static final List<Class<?>> SEALED_OFF_TYPES =
      Arrays.<Class<?>>asList(
          Class.class,
          ClassLoader.class,
          Thread.class,
          ThreadGroup.class,
          Member.class,
          java.io.File.class,
          java.net.URI.class,
          java.net.URL.class,
          java.nio.charset.Charset.class,
          java.nio.file.Path.class,
          java.nio.file.FileSystem.class,
          java.util.Locale.class,
          java.util.regex.Pattern.class,
          java.lang.ref.ReferenceQueue.class,
          java.lang.annotation.Annotation.class,
          StackTraceElement.class);

  private static final String[] SEALED_OFF_PACKAGES = {
    "java.time.",
    "java.lang.invoke.",
    "java.lang.Module",
    "java.security.",
    "jdk.internal.",
    "sun.misc."
  };

  /** Fields in which the JDK keeps what it has derived from an object's real state. */
  private static final List<String> DERIVED_FIELDS =
      Arrays.asList("keySet", "entrySet", "values", "hash", "backtrace", "stackTrace");

  /** One instance field. */
  static final class Slot {
    final long offset;

    /** In bytes; 0 for a reference. */
    final int size;

    Slot(long offset, int size) {
      this.offset = offset;
      this.size = size;
    }
  }

  final Shape shape;
  final Slot[] slots;

  /** Whether an instance can change, apart from what it refers to. */
  final boolean mutable;

  /** Whether a walk from a bean ends here, since the rest is a framework's. */
  final boolean isWiring;

  /** The internal name if it is a project class, else null. */
  final String projectName;

  Layout(Class<?> type, Jvm jvm) throws ReflectiveOperationException {
    shape = shapeOf(type, jvm);
    projectName = jvm.project.has(type) ? Project.internalName(type.getName()) : null;
    isWiring =
        projectName == null
            && (InvocationHandler.class.isAssignableFrom(type)
                || jvm.libraries.inherits(type, Habit.WIRES_BEANS));
    List<Slot> found = new ArrayList<>();
    boolean changes = shape != Shape.VALUE && shape != Shape.SEALED_OFF && shape != Shape.FIELDS;
    for (Class<?> c = type; hasSlots(c); c = c.getSuperclass()) {
      for (Field field : c.getDeclaredFields()) {
        if (!Modifier.isStatic(field.getModifiers()) && !isDerived(field)) {
          found.add(new Slot(jvm.memory.offset(field), sizeOf(field.getType())));
          changes |= !Modifier.isFinal(field.getModifiers());
        }
      }
    }
    slots = found.toArray(new Slot[0]);
    mutable = changes;
  }

  /** A collection's counts and indexes tell nothing that its elements do not. */
  private static boolean isDerived(Field field) {
    Class<?> owner = field.getDeclaringClass();
    boolean counts = field.getType() == int.class && Collection.class.isAssignableFrom(owner);
    return owner.getClassLoader() == null && (counts || DERIVED_FIELDS.contains(field.getName()));
  }

  /** The collector's links in a Reference, and a ThreadLocal's key, are no state of the program. */
  private boolean hasSlots(Class<?> level) {
    boolean walked =
        shape == Shape.FIELDS || shape == Shape.REFERENCE || shape == Shape.THREAD_LOCAL;
    return walked
        && level != null
        && level != ThreadLocal.class
        && !level.getName().startsWith("java.lang.ref.");
  }

  static int sizeOf(Class<?> type) {
    if (type == long.class || type == double.class) {
      return 8;
    }
    if (type == int.class || type == float.class) {
      return 4;
    }
    if (type == short.class || type == char.class) {
      return 2;
    }
    return type.isPrimitive() ? 1 : 0;
  }

  private static Shape shapeOf(Class<?> type, Jvm jvm) {
    if (type.isArray()) {
      return Shape.ARRAY;
    }
    if (VALUES.contains(type)) {
      return Shape.VALUE;
    }
    if (type == StringBuilder.class || type == StringBuffer.class) {
      return Shape.TEXT_BUFFER;
    }
    if (ThreadLocal.class.isAssignableFrom(type)) {
      return Shape.THREAD_LOCAL;
    }
    if (ClassValue.class.isAssignableFrom(type)) {
      return Shape.HIDDEN;
    }
    if (Reference.class.isAssignableFrom(type)) {
      return Shape.REFERENCE;
    }
    return !jvm.project.has(type) && isSealedOff(type, jvm) ? Shape.SEALED_OFF : Shape.FIELDS;
  }

  private static boolean isSealedOff(Class<?> type, Jvm jvm) {
    for (Class<?> sealed : SEALED_OFF_TYPES) {
      if (sealed.isAssignableFrom(type)) {
        return true;
      }
    }
    for (String prefix : SEALED_OFF_PACKAGES) {
      if (type.getName().startsWith(prefix)) {
        return true;
      }
    }
    return jvm.libraries.has(type.getName(), Habit.LOGS);
  }
}
