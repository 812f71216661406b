package winnow.recorder.jvm;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds one member by its class file. Reflection links all members at once, and so fails for a
 * class that mentions an optional library, as TestNG's do Guice.
 */
public final class Members {
  private Members() {}

  /** The public instance method that {@code type} declares, or null. */
  public static MethodHandle method(Class<?> type, String name, int parameters)
      throws ReflectiveOperationException {
    for (MethodNode method : read(type).methods) {
      if (method.name.equals(name)
          && (method.access & (Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC)) == Opcodes.ACC_PUBLIC
          && Type.getArgumentCount(method.desc) == parameters) {
        return MethodHandles.lookup().findVirtual(type, name, typeOf(method.desc, type));
      }
    }
    return null;
  }

  /** The getter of the instance field of a reference type that {@code type} declares, or null. */
  static MethodHandle getter(MethodHandles.Lookup trusted, Class<?> type, String name)
      throws ReflectiveOperationException {
    for (FieldNode field : read(type).fields) {
      if (field.name.equals(name)
          && (field.access & Opcodes.ACC_STATIC) == 0
          && field.desc.length() > 1) {
        return trusted.findGetter(type, name, typeOf("()" + field.desc, type).returnType());
      }
    }
    return null;
  }

  private static MethodType typeOf(String descriptor, Class<?> owner) {
    return MethodType.fromMethodDescriptorString(descriptor, owner.getClassLoader());
  }

  private static ClassNode read(Class<?> type) throws ClassNotFoundException {
    InputStream in = type.getResourceAsStream("/" + Type.getInternalName(type) + ".class");
    if (in == null) {
      throw new ClassNotFoundException(type.getName() + " has no class file");
    }
    try {
      ClassNode node = new ClassNode();
      new ClassReader(Digests.readAll(in)).accept(node, ClassReader.SKIP_CODE);
      return node;
    } catch (IOException e) {
      throw new ClassNotFoundException(type.getName(), e);
    }
  }
}
